"""What a Word paragraph inherits from its style, and the list numbers that Word counts as it displays them."""

import re
from dataclasses import dataclass, replace
from functools import cache

from lxml import etree

from hillock_desktop.formats.numerals import numeral

Element = etree._Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}


@cache
def _qualified(path: str) -> list[str]:
    return [W + step for step in path.split("/")]


def child(element: Element | None, path: str) -> Element | None:
    for tag in _qualified(path):
        if element is not None:
            element = next(element.iterchildren(tag), None)
    return element


def value(element: Element | None, path: str) -> str | None:
    """The value of a property. One that is present without a value is a switch that is on."""
    found = child(element, path)
    return None if found is None else found.get(f"{W}val", "1")


def switch(element: Element | None, path: str, inherited: bool = False) -> bool:
    state = value(element, path)
    return inherited if state is None else state not in ("0", "false", "off")


@dataclass(frozen=True, slots=True)
class Format:
    name: str = ""
    heading: int = 0
    list_id: str = "0"
    list_level: int = 0
    bold: bool = False

    def under(self, properties: Element | None) -> "Format":
        """This format, overridden by a paragraph's or a style's own properties."""
        outline = value(properties, "outlineLvl")
        return replace(
            self,
            heading=self.heading if outline is None else (int(outline) + 1) % 10,  # the tenth level is body text
            list_id=value(properties, "numPr/numId") or self.list_id,
            list_level=int(value(properties, "numPr/ilvl") or self.list_level),
        )


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {style.get(f"{W}styleId"): style for style in root.iterchildren(f"{W}style")}
        self._formats: dict[str | None, Format] = {None: Format()}

    def get(self, style_id: str | None) -> Format:
        if style_id not in self._formats:
            self._formats[style_id] = Format()  # ends a loop of styles that are based on one another
            style = self._elements.get(style_id)
            name = (value(style, "name") or "").lower()
            base = self.get(value(style, "basedOn")).under(child(style, "pPr"))
            heading = int(name[-1]) if re.fullmatch(r"heading \d", name) else base.heading
            self._formats[style_id] = replace(base, name=name, heading=heading, bold=switch(style, "rPr/b", base.bold))
        return self._formats[style_id]


class Numbering:
    def __init__(self, root: Element) -> None:
        self._lists = {entry.get(f"{W}numId"): entry for entry in root.iterchildren(f"{W}num")}
        definitions = {entry.get(f"{W}abstractNumId"): entry for entry in root.iterchildren(f"{W}abstractNum")}
        linked = {value(entry, "styleLink") or "": entry for entry in definitions.values()}
        self._definitions = {
            key: linked.get(value(d, "numStyleLink") or key or "", d) for key, d in definitions.items()
        }
        self._counts: dict[Element, dict[int, int]] = {}  # lists with one definition count together
        self._begun: set[tuple[str, int]] = set()

    def advance(self, list_id: str, depth: int) -> str | None:
        """Count one paragraph and return its number: empty for a bullet, None if it is in no list."""
        entry = self._lists.get(list_id)
        definition = self._definitions.get(value(entry, "abstractNumId"))
        if entry is None or definition is None:
            return None

        def override(at: int) -> Element | None:
            return entry.find(f"{W}lvlOverride[@{W}ilvl='{at}']")

        def level(at: int) -> Element | None:
            own = child(override(at), "lvl")
            return definition.find(f"{W}lvl[@{W}ilvl='{at}']") if own is None else own

        def start(at: int) -> int:
            return int(value(override(at), "startOverride") or value(level(at), "start") or 1)

        def shown(slot: re.Match[str]) -> str:
            at = int(slot[1]) - 1
            style = "" if switch(level(depth), "isLgl") else value(level(at), "numFmt") or ""
            return numeral(counts.setdefault(at, start(at)), _NUMERALS.get(style, "1"))

        counts = self._counts.setdefault(definition, {})
        restarts = (list_id, depth) not in self._begun and value(override(depth), "startOverride") is not None
        self._begun.add((list_id, depth))
        counts[depth] = counts[depth] + 1 if depth in counts and not restarts else start(depth)
        for deeper in [at for at in counts if at > depth and value(level(at), "lvlRestart") != "0"]:
            del counts[deeper]
        if value(level(depth), "numFmt") == "bullet":
            return ""
        return re.sub(r"%(\d)", shown, value(level(depth), "lvlText") or "").strip()
