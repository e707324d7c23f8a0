"""Plain text: bytes to characters, and wrapped lines to paragraphs."""

import re
from collections.abc import Iterator
from itertools import pairwise

import chardet

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Block, Kind, Parsed
from hillock_desktop.domain.errors import UnreadableFile
from hillock_desktop.formats.blocks import tidy
from hillock_desktop.formats.clauses import MARKER, STATEMENT, is_title
from hillock_desktop.formats.front_matter import front_matter
from hillock_desktop.formats.sentences import OPENERS

# Unicode and what Windows saves. Left to choose among all encodings, a detector reads "Fee £30" as Greek.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1251", "cp932", "cp949", "gb18030"]
_FIELD = re.compile(r"(?:[A-Z][\w/.-]*(?: [\w/.-]+){0,3}|[a-z][\w-]*):\s")
_OPENING = re.compile(r"([A-Z][a-z]+),? [a-z\d]")
_UNFINISHED = re.compile(r"(?:[,(&-]|\b(?:a|an|the|of|in|on|at|to|by|for|from|with|and|or|is|was|are|were))$")
_UNDERLINED = re.compile(r"^(\S.*)\n(?:(=){3,}|-{3,})[ \t]*$", re.MULTILINE)


def decode(data: bytes) -> str:
    """The file's characters, with every line ending in a line feed."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise UnreadableFile("The file does not hold text. Save it as UTF-8 and add it again.")
    text = data.decode(encoding, "replace")
    limits.check_count(len(text), limits.MAX_TEXT_CHARACTERS, "characters")
    return text.lstrip("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(data: bytes) -> Parsed:
    text = decode(data)
    front = front_matter(text)
    # Without a scope, fields between two rules are as likely to be a memo's heading, which is content.
    body = text[front.end :] if front.scope else text
    return Parsed(tuple(text_blocks(body)), title=front.title, scope=front.scope)


def text_blocks(text: str) -> Iterator[Block]:
    stretches = [stretch.strip() for stretch in re.split(r"\n\s*\n|\f", text) if stretch.strip()]
    pairs = list(pairwise([*stretches, ""]))
    # "Course in hospital" could be a jotting, unless the file heads its paragraphs in that way again and again.
    has_labels = sum(_labels(*pair) for pair in pairs) > 1
    for stretch, following in pairs:
        if underlined := _UNDERLINED.match(stretch):
            yield Block(Kind.HEADING, tidy(underlined[1]), level=1 if underlined[2] else 2)
            stretch = stretch[underlined.end() :]
        elif (following and _is_heading(stretch)) or (has_labels and _labels(stretch, following)):
            yield Block(Kind.HEADING, tidy(stretch), level=1 if stretch.isupper() else 2)
            continue
        yield from (Block(Kind.PARAGRAPH, paragraph) for paragraph in unwrap(stretch))


def _is_heading(stretch: str) -> bool:
    is_line = len(stretch) < 80 and "\n" not in stretch and stretch[-1] not in ".,;:!?"
    return is_line and is_title(stretch) and not MARKER.match(stretch) and not re.search(r"[:,=]|\d{3}", stretch)


def _labels(stretch: str, following: str) -> bool:
    """Whether this is a few words, perhaps numbered, that state nothing and stand above prose."""
    marker = MARKER.match(stretch)
    label = stretch[marker.end() :] if marker and not marker["bullet"] else stretch
    is_phrase = label[0].isupper() and re.fullmatch(r"[\w’'&/-]+(?:,? [\w’'&/-]+){0,5}", label) is not None
    is_prose = len(following) > 2 * len(stretch) and ("." in following[3:] or following.endswith(":"))
    return is_phrase and is_prose and not STATEMENT.search(label)


def unwrap(text: str) -> list[str]:
    """Join the lines that were wrapped to fit a margin, and keep apart those that their writer ended."""
    lines = [line for line in map(tidy, text.split("\n")) if line]
    width = max(map(len, lines), default=0)
    paragraphs = [lines[:1]] if lines else []
    for line, following in pairwise(lines):
        if _is_ended(line, following, width, in_list=bool(MARKER.match(paragraphs[-1][0]))):
            paragraphs.append([])
        paragraphs[-1].append(following)
    return [" ".join(paragraph) for paragraph in paragraphs]


def _is_ended(line: str, following: str, width: int, in_list: bool) -> bool:
    had_room = width < 45 or width > 200 or len(line) + len(following.partition(" ")[0]) < 0.7 * width
    if marker := MARKER.match(following):
        if line.endswith((":", ";", ".", "; and", "; or")) or (in_list and marker["bullet"]):
            return True
        return (had_room or in_list) and not _UNFINISHED.search(line)
    if _UNFINISHED.search(line):
        return False
    if _FIELD.match(line) and _FIELD.match(following):
        return True
    if not (following[0].isupper() or following[0].isdigit()):
        return False
    # A full line with no full stop, such as a title, has still ended if a field or a sentence opens below it.
    opening = _OPENING.match(following)
    is_fresh = _FIELD.match(following) or (opening and opening[1] in OPENERS)
    return had_room or bool(is_fresh and (line[-1].isalnum() or line[-1] == ")"))
