"""Raised text. A footnote mark is taken out, so that "$5,000¹" can never be read as 50001."""

import re
from bisect import bisect_left

from hillock_desktop.formats.pdf.sheet import RAISED, Span, usual_size

_MARK = re.compile(r"(?:[(\[]?(?:\d{1,3}|[a-z]|[*†‡§]{1,3})[)\]]?[,–-]? ?)+")
_ORDINALS = frozenset(("st", "nd", "rd", "th"))
_UNIT = re.compile(r"(?:^|[\s\d(/])(?:[kcdmµμ]?m|ft|yd|mi|s|R|χ)$|\d ?in$")
_POWER_BASE = re.compile(r"(?:[×x·*] ?10|(?:^|[\s(])(?:10|2|[b-z]))$")
_POWER = re.compile(r"[-−–+]?\d+|[a-z]")


def settle_inside(span: Span) -> None:
    """Rewrites the raised stretches of a span. A mark that opens it stays, since that begins a footnote."""
    for match in reversed(list(re.finditer(rb"\x01+", span.having(RAISED)))):
        start, end = match.span()
        before, whole = span.text[:start], span.text[start:end]
        raised = whole.rstrip()
        after = whole[len(raised) :] + span.text[end:]
        if start == 0:
            written = raised if after.startswith(" ") else raised + " "
        elif raised in ("2", "3") and _UNIT.search(before):
            written = "²" if raised == "2" else "³"
        elif _POWER.fullmatch(raised) and (_POWER_BASE.search(before) or raised[0] in "-−–"):
            written = "^" + raised
        elif raised.isdigit() and after[:1] in ("/", "⁄"):
            written = " " * before[-1].isdigit() + raised
        elif _is_mark(raised):
            before, written = before.rstrip(), " " * after[:1].isalnum()
        elif raised.isalpha() and raised not in _ORDINALS and before[-1].isalpha():
            written = " " + raised
        else:
            continue
        style = span.styles[:1] if start == 0 else span.styles[start - 1 : start]
        span.styles = span.styles[: len(before)] + style * len(written) + span.styles[start + len(raised) :]
        span.text = before + written + after


def _is_mark(text: str) -> bool:
    return len(text) <= 16 and not re.search("[a-z]{2}", text) and _MARK.fullmatch(text) is not None


def settle_loose(spans: list[Span]) -> list[Span]:
    """Deals with marks that the file draws apart from their lines: those that open a line join it, the rest go."""
    small = 0.9 * usual_size(spans)
    marks = [span for span in spans if span.size < small and _is_mark(span.text)]
    if not marks:
        return spans
    by_base = sorted(spans, key=lambda span: span.base)
    bases = [span.base for span in by_base]
    settled = set()
    for mark in marks:
        near = by_base[
            bisect_left(bases, mark.base + 0.15 * mark.size) : bisect_left(bases, mark.base + 1.1 * mark.size)
        ]
        hosts = [span for span in near if mark.size < 0.9 * span.size]
        if any(host.left < mark.left < host.right + host.size for host in hosts):
            settled.add(mark)
        elif host := next((host for host in hosts if -1 < host.left - mark.right < 3 * host.size), None):
            host.text = f"{mark.text} {host.text}"
            host.styles = bytes([RAISED]) * (len(mark.text) + 1) + host.styles
            settled.add(mark)
    return [span for span in spans if span not in settled]
