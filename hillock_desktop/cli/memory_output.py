"""Memories on a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hillock_desktop.cli.common import show, show_json, tell

if TYPE_CHECKING:
    from hillock_desktop.domain.memories import Contradiction, Memory, Recalled


def show_recalled(found: Sequence[Recalled], as_json: bool, otherwise: str = "") -> None:
    if not found and otherwise:
        tell(otherwise)
    for one in found:
        if as_json:
            show_json(one.to_json())
        else:
            show_memory(one.memory, f"score {one.score:.2f}", "" if one.memory.sources else one.why)


def show_memory(memory: Memory, *remarks: str) -> None:
    show("  ".join(filter(None, (f"{memory.id!s:<6}", *memory.details, *remarks))))
    for line in memory.text.splitlines():
        show(f"        {line}")


def show_contradiction(found: Contradiction) -> None:
    show(f"Contradiction {found.id}")
    for name, side in (("first", found.first), ("second", found.second)):
        show(f"  {name:<6}  {side.quote}  ({', '.join((str(side.memory.id), *side.memory.details))})")
