"""From embeddings to hypervectors, and the compact form in which a word's hypervector is stored."""

import functools
import hashlib

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.hdc.algebra import DIMENSIONS, Hypervector, pack, unpack

COMPACT_BITS = 384  # the embedder's width
COMPACT_WORDS = COMPACT_BITS // 64


def simhash(embeddings: NDArray[np.float32], start: int = 0, stop: int = DIMENSIONS) -> Hypervector:
    """Which side of each fixed random plane an embedding lies on. Close embeddings agree on most."""
    return pack(embeddings @ _planes()[start:stop].T > 0)


def compact(embeddings: NDArray[np.float32]) -> Hypervector:
    """The signs alone: 48 bytes a word, where its hypervector takes 1,250."""
    return pack(embeddings > 0)


def signs(codes: Hypervector) -> NDArray[np.float32]:
    """What `simhash` takes to expand compact codes."""
    return _bipolar(unpack(codes, COMPACT_BITS))


@functools.cache
def _planes() -> NDArray[np.float32]:
    # A hash, since NumPy does not promise the same random numbers in every version.
    noise = hashlib.shake_256(b"hillock planes").digest(DIMENSIONS * COMPACT_BITS // 8)
    return _bipolar(np.unpackbits(np.frombuffer(noise, dtype=np.uint8))).reshape(DIMENSIONS, COMPACT_BITS)


def _bipolar(bits: NDArray[np.uint8]) -> NDArray[np.float32]:
    return (bits.view(np.int8) * 2 - 1).astype(np.float32)
