"""Numbered clauses: their nesting, their full numbers, and the headings that run into their text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from hillock_desktop.domain.blocks import Block, Kind
from hillock_desktop.formats.blocks import cut
from hillock_desktop.formats.sentences import OPENERS

MARKER = re.compile(
    r"(?:(?P<bullet>[•◦▪▫■●○‣⁃∙·*–-])"
    r"|(?P<dotted>[1-9]\d?(?:\.\d{1,2}){1,5})(?:\.|(?=\s+[A-Z“\"(\[]))"
    r"|(?P<open>\()?(?P<label>\d{1,3}|[A-Za-z]|[ivxl]{2,6}|[IVXL]{2,6})(?P<close>(?(open)\)|[.)])))\s+"
)
_TITLE = re.compile(r"(.{2,90}?[^\s.][.:])\s+(?=[A-Z“\"(\[])|(.{2,90})$")
_MINOR_WORDS = frozenset({"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to"})
_MINOR_WORDS |= {"with", "upon", "under", "after", "per", "etc"}
_LABEL = re.compile(r"(?=.*[A-Za-z]{3})[A-Z\d].*[\w)]")
STATEMENT = re.compile(r"\d|\b(?:is|are|was|were|has|have|must|may|shall|will|can|not|no|never)\b", re.IGNORECASE)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


@dataclass(frozen=True, slots=True)
class _Open:
    """A clause that may still have sub-clauses or a next sibling."""

    style: str
    position: int
    number: str
    level: int  # as an item; 0 for a heading


def nest(blocks: Iterable[Block]) -> list[Block]:
    """Turn paragraphs that open with a marker into nested items, and split off run-in headings.

    An item that already has a level keeps it. The text is never changed, only cut.
    """
    return list(_with_headings(list(_numbered(list(blocks)))))


def is_within(number: str, outer: str) -> bool:
    """Whether the clause `number` is `outer` or one of its sub-clauses."""
    return number == outer or number.startswith((f"{outer}.", f"{outer}("))


def is_title(text: str) -> bool:
    words = re.findall(r"[^\W\d_][\w’'-]*", text)
    return 0 < len(words) <= 10 and words[0][0].isupper() and all(w[0].isupper() or w in _MINOR_WORDS for w in words)


def _numbered(blocks: list[Block]) -> Iterator[Block]:
    stack: list[_Open] = []
    part = ""
    for block in blocks:
        if block.part != part:
            part, stack = block.part, []
        if block.kind not in (Kind.HEADING, Kind.PARAGRAPH, Kind.ITEM):
            yield block
            continue
        marker = MARKER.match(block.text)
        if block.kind is Kind.HEADING:
            if marker and not marker["bullet"]:
                _enter(stack, marker, 0)
                block = replace(block, number=block.number or stack[-1].number)
            else:
                stack.clear()
        elif block.kind is Kind.ITEM and block.level:
            if marker and not marker["bullet"]:
                _enter(stack, marker, block.level)
                block = replace(block, number=block.number or stack[-1].number)
        elif marker and _is_plausible(stack, marker):
            _enter(stack, marker, None)
            number = "" if marker["bullet"] else stack[-1].number
            block = replace(block, kind=Kind.ITEM, level=stack[-1].level, number=number)
        elif stack and stack[-1].style.startswith("bullet"):
            stack.pop()
        yield block


def _readings(marker: re.Match[str]) -> list[tuple[str, int]]:
    """Each style and position that a marker may stand for: "(i)" is the ninth letter or the first numeral."""
    if marker["bullet"]:
        return [(f"bullet{marker['bullet']}", 1)]
    if marker["dotted"]:
        return [(f"dotted{marker['dotted'].count('.')}", int(marker["dotted"].rpartition(".")[2]))]
    label, shape = marker["label"], (marker["open"] or "") + marker["close"]
    if label.isdigit():
        return [(f"1{shape}", int(label))]
    case, label = ("A" if label.isupper() else "a"), label.lower()
    readings = [(f"{case}{shape}", ord(label) - ord("a") + 1)] if len(label) == 1 else []
    if all(letter in _ROMAN for letter in label):
        values = [_ROMAN[letter] for letter in label]
        value = sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
        readings.append((f"roman{case}{shape}", value))
    return sorted(readings, key=lambda reading: reading[1])


def _continued(stack: list[_Open], marker: re.Match[str]) -> tuple[int, str, int] | None:
    """The depth, style and position of the innermost open list whose next item this is."""
    readings = _readings(marker)
    for depth in reversed(range(len(stack))):
        if (stack[depth].style, stack[depth].position + 1) in readings:
            return depth, stack[depth].style, stack[depth].position + 1
    return None


def _is_plausible(stack: list[_Open], marker: re.Match[str]) -> bool:
    """ "J. Smith wrote" opens with an initial, not with the tenth item of a list."""
    is_initial = marker["close"] == "." and len(marker["label"]) == 1 and marker["label"].isupper()
    return not is_initial or marker["label"] in "AI" or _continued(stack, marker) is not None


def _enter(stack: list[_Open], marker: re.Match[str], level: int | None) -> None:
    """Open a clause. Without a level from the format, its marker decides where it belongs."""
    if level == 0:
        stack[:] = [clause for clause in stack if not clause.level]
    if continued := _continued(stack, marker):
        depth, style, position = continued
    else:
        style, position = _readings(marker)[0]
        # A list that starts at one under the heading "3. Fees" is inside it, though their styles are alike.
        is_inside = level != 0 and position == 1
        alike = (d for d, clause in enumerate(stack) if clause.style == style and (clause.level or not is_inside))
        depth = next(alike, len(stack))
    if marker["dotted"]:
        depth = sum(marker["dotted"].startswith(f"{c.number}.") and "bullet" not in c.style for c in stack)
    if level:
        depth = sum(clause.level < level for clause in stack)
    elif level is None:
        level = (stack[depth - 1].level if depth else 0) + 1
    del stack[depth:]
    outer, label = (stack[-1].number if stack else ""), marker["label"]
    if not label:
        number = marker["dotted"] or outer
    elif marker["close"] == "." and (not outer or label.isdigit()):
        number = f"{outer}.{label}".lstrip(".")
    else:
        number = f"{outer}({label})"
    stack.append(_Open(style, position, number, level))


def _with_headings(blocks: list[Block]) -> Iterator[Block]:
    ends = _heading_ends(blocks)
    base = 0  # the level of the last heading that stood on its own
    titled: list[int] = []  # the levels of the open items that became headings
    for index, block in enumerate(blocks):
        if block.kind is Kind.HEADING:
            base = block.level
            titled.clear()
        while block.kind is Kind.ITEM and titled and titled[-1] >= block.level:
            titled.pop()
        end = ends.get(index)
        if not end:
            yield block
            continue
        level = base + len(titled) + 1
        if block.kind is Kind.ITEM:
            titled.append(block.level)
        yield replace(cut(block, 0, end), kind=Kind.HEADING, level=level)
        if rest := block.text[end:].lstrip():
            yield replace(cut(block, len(block.text) - len(rest), len(block.text)), kind=Kind.PARAGRAPH, level=0)


def _heading_ends(blocks: list[Block]) -> dict[int, int]:
    """Where the heading ends, in each block that opens with one.

    Capitals alone are weak evidence ("1. Open Settings. Then ..."), so most of a clause's siblings must agree.
    """
    ends = _unpunctuated_ends(blocks)
    siblings: defaultdict[tuple[int, int, str], list[tuple[int, int]]] = defaultdict(list)
    section = 0
    for index, block in enumerate(blocks):
        section += block.kind is Kind.HEADING
        is_clause = block.kind is Kind.ITEM and bool(block.number)
        if not is_clause and not (block.kind is Kind.PARAGRAPH and block.bold):
            continue
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        if end := _bold_end(block, following):
            ends[index] = end
        if is_clause:
            outer = re.sub(r"(\(\w+\)|\w+)$", "", block.number)
            siblings[section, block.level, outer].append((index, end or _title_end(block, following)))
    for group in siblings.values():
        found = {index: end for index, end in group if end}
        if 2 * len(found) > len(group):
            ends |= found
    return ends


def _unpunctuated_ends(blocks: list[Block]) -> dict[int, int]:
    """Headings that only their weight sets off, as in "**Leases** We determine ...".

    "**Acme** Holdings pays" looks the same, so a word such as "We" has to vouch for one, or three for the document.
    """
    ends: dict[int, int] = {}
    sure: list[int] = []
    for index, block in enumerate(blocks):
        title, rest = block.text[: block.bold].rstrip(), block.text[block.bold :].split(maxsplit=5)
        is_label = bool(_LABEL.fullmatch(title)) and title.count(" ") < 8 and block.text.startswith(" ", len(title))
        if block.kind is Kind.PARAGRAPH and is_label and len(rest) > 5 and rest[0][0].isupper():
            ends[index] = len(title)
            sure += [index] * (rest[0] in OPENERS)
    return ends if len(sure) >= 3 else {index: ends[index] for index in sure}


def _has_body(block: Block, following: Block | None) -> bool:
    """A title alone on its line heads what follows, unless that is merely the next entry of the same list."""
    if following is None or following.kind is Kind.HEADING:
        return False
    return following.kind is not Kind.ITEM or following.level > block.level


def _bold_end(block: Block, following: Block | None) -> int:
    end = len(block.text[: block.bold].rstrip())
    end += block.text.startswith((".", ":"), end)
    marker = MARKER.match(block.text)
    title, rest = block.text[marker.end() if marker else 0 : end], block.text[end:]
    if not title[:1].isupper() or len(title.split()) > 14:
        return 0
    if not rest:
        # A bold sentence is stressed text, and a bold label with its value is a statement.
        is_heading = is_title(title) or not title.endswith((".", "!", ",", ";"))
        return end if is_heading and ": " not in title and _has_body(block, following) else 0
    is_label = title.endswith(":") and (not block.number or len(rest.split()) < 8)
    is_phrase = is_title(title) or title.endswith("?") or not STATEMENT.search(title)
    is_run_in = title.endswith((".", ":", "?")) and is_phrase and not is_label
    return end if is_run_in and rest[0] == " " and not rest[1:2].islower() else 0


def _title_end(block: Block, following: Block | None) -> int:
    marker = MARKER.match(block.text)
    title = _TITLE.match(block.text, marker.end() if marker else 0)
    if title is None or not is_title(title[0]):
        return 0
    if title[1]:
        return title.end(1) if len(block.text[title.end() :].split()) >= 5 else 0
    is_leader = following is not None and (following.kind is Kind.ITEM or len(block.text) < len(following.text))
    return title.end(2) if is_leader and _has_body(block, following) else 0
