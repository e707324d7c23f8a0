"""Hypervectors: 10,000 bipolar dimensions, one a bit, in 157 little-endian words whose last 48 bits are zero.

Every function works on the last axis, so it takes one hypervector or any stack of them.
"""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 10_000
WORDS = -(-DIMENSIONS // 64)

Hypervector = NDArray[np.uint64]


def pack(bits: NDArray[Any]) -> Hypervector:
    packed = np.packbits(bits, axis=-1, bitorder="little")
    words = np.zeros((*packed.shape[:-1], -(-packed.shape[-1] // 8)), dtype="<u8")
    words.view(np.uint8)[..., : packed.shape[-1]] = packed
    return words


def unpack(vectors: Hypervector, dimensions: int = DIMENSIONS) -> NDArray[np.uint8]:
    return np.unpackbits(np.ascontiguousarray(vectors).view(np.uint8), axis=-1, count=dimensions, bitorder="little")


def to_blob(vectors: Hypervector) -> bytes:
    return vectors.tobytes()


def from_blob(blob: bytes, words: int = WORDS) -> Hypervector:
    """The hypervectors of a BLOB, one a row."""
    return np.frombuffer(blob, dtype="<u8").reshape(-1, words)


def symbol(text: str) -> Hypervector:
    """A random hypervector that depends on the text alone, on every platform and version of NumPy."""
    return from_blob(hashlib.shake_256(text.encode()).digest(DIMENSIONS // 8).ljust(WORDS * 8, b"\0")).ravel()


def bind(first: Hypervector, second: Hypervector) -> Hypervector:
    """Its own inverse: binding the result with either operand gives the other."""
    return first ^ second


def bundle(vectors: Hypervector, weights: NDArray[Any] | None = None) -> Hypervector:
    """The weighted majority of the rows, which is similar to each of them. A fixed random vector breaks ties."""
    signs = unpack(vectors).astype(np.float32) * 2 - 1
    votes = signs.sum(axis=0) if weights is None else weights @ signs
    return pack(np.where(votes == 0, unpack(symbol("tie")), votes > 0))


def permute(vectors: Hypervector, places: int = 1) -> Hypervector:
    """A cyclic shift, which marks a position. A negative shift undoes it."""
    return pack(np.roll(unpack(vectors), places, axis=-1))


def similarity(first: Hypervector, second: Hypervector, dimensions: int = DIMENSIONS) -> NDArray[np.float64]:
    """The cosine of the bipolar vectors: 1 when equal, near 0 when unrelated. Broadcasts."""
    differing = np.bitwise_count(first ^ second).sum(axis=-1, dtype=np.int32)
    return np.asarray(1 - 2 * differing / dimensions)
