"""A path of hops as one hypervector: each hop's symbol, shifted by its position, and all of them bound together."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from hillock_desktop.domain.facts import Hop
from hillock_desktop.domain.predicates import PREDICATES
from hillock_desktop.hdc.algebra import Hypervector, bind, permute, symbol

# Binding works bit by bit, so a prefix is a valid smaller hypervector. Unrelated paths score 0 ± 0.03 on this one.
WORDS = 16
DIMENSIONS = 64 * WORDS


def encode(hops: Sequence[Hop]) -> Hypervector:
    return reduce(bind, (_placed(hop, position) for position, hop in enumerate(hops, 1)))


@lru_cache(maxsize=1024)
def _placed(hop: Hop, position: int) -> Hypervector:
    known = PREDICATES.get(hop.predicate)
    backward = hop.backward and not (known and known.symmetric)
    return permute(symbol(f"{'<' if backward else '>'}{hop.predicate}"), position)[:WORDS]
