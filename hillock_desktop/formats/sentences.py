"""Sentence boundaries by rule. It needs no model, so a document can be asked as soon as it is read."""

import re
from collections.abc import Iterator

from hillock_desktop.domain.limits import MAX_SENTENCE_WORDS

Span = tuple[int, int]

_MAX_CHARACTERS = 3_000  # for text without spaces


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These lead into the next word, whatever it is.
_LEADING = _words(
    "Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Rt Gen Col Maj Capt Cmdr Lt Lieut Sgt Cpl Pvt Adm Brig Gov "
    "Sen Rep Pres Supt Insp Mt Ft Ste e.g E.g i.e I.e cf Cf viz vs Vs v approx incl excl esp Pub Attn"
)
# These lead into a number, and are ordinary words otherwise.
_NUMBERING = _words(
    "no nos nr art arts sec secs sect fig figs eq eqs vol vols p pp para paras par ch chap cl pt ref refs tab op ex "
    "rev reg regs stat proc rul app ann ed ver ext tel est c ca b d r fl pop max min sch "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
# These may end a sentence or not; the next word decides.
_TRAILING = _words(
    "inc ltd co corp plc llc llp bros jr sr esq st ave rd blvd dept univ assn govt etc al fed cir ct supp rev civ "
    "treas seq ibid ed eds sp spp var lit mon tue tues thu thurs fri"
)
OPENERS = _words(
    "A An The This That These Those It Its He His She Her They Their We Our You Your I There Here In On At As By For "
    "From To With Without If When Where While After Before During Since Although Though However But And Also Thus "
    "Therefore Each Every Any All Some Many Most Both Such Other Another What Who Which How Why Please Under Because "
    "Despite Unless Neither Either Do See Today Later Then According Following Originally"
)

_STOP = re.compile(r"""(?<![.!?…])([.!?…]++)["'”’)\]]*+(?:\[[\w ,–-]{1,20}\])*+(?=\s)|[。！？]""")
_NEXT_WORD = re.compile(r"""\s*+(["'“‘`(\[¿¡]*+)\s?(\w*+)(\.?)""")
_LAST_WORD = re.compile(r"[\w.]*$")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")
_LABEL = re.compile(r"(?:(?:[A-Z][A-Za-z]+|§+) )?\(?(?:\d{1,3}[A-Za-z]?(?:\.\d+)*|[IVXLC]+|[ivx]+|[A-Za-z])\)?")
_INLINE_ITEM = re.compile(r"[:;] (?:\d{1,2}|[a-z])$")
_CITED = re.compile(r"\b[A-Z][a-z]{0,4}\. [A-Z][a-z]{1,5}$")  # between two abbreviations, as in "R. Bankr. P."
_COMPANY = _words("inc ltd corp plc llc llp")
_VERB = r"(?:is|are|was|were|has|have|had|will|[a-z]{3,}ed)"
_CLAUSE = re.compile(rf"\b{_VERB}\b(?!.*\b(?:that|when|while|because|if|and|but)\b)")
_NAME_AND_VERB = re.compile(rf"\s+(?:[A-Z][a-z]+ ){{1,2}}(?:{_VERB}|[a-z]{{3,}}s)\b")
_PAUSES = tuple(
    re.compile(pattern)
    for pattern in (r"[;•](?=\s)", r"[.:](?=\s)|\s(?=\(\w{1,4}\)\s)|\s[—–](?=\s)", r",(?=\s)", r"\s", r".")
)
_WORD = re.compile(r"\w+")


def split(text: str) -> list[Span]:
    """The (start, end) of each sentence. Together they hold everything but the white space between them."""
    spans: list[Span] = []
    start = 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop):
            spans.extend(bounded(text, start, stop.end()))
            start = stop.end()
    spans.extend(bounded(text, start, len(text)))
    return spans


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    if stop[1] is None:
        return True
    following = _NEXT_WORD.match(text, stop.end())
    assert following is not None
    opening, word, dot = following.groups()
    if not word:
        return stop[1] == "." and text[following.end() : following.end() + 1] in ("$", "£", "€", "•") and not dot
    # "mRNA" and "iPhone" open sentences; so does the "(b)" of a clause.
    if word.islower() and not (opening == "(" and text.startswith(") ", following.end()) and len(word) <= 3):
        return False
    opens = word in OPENERS and not (dot and len(word) == 1)
    if stop[1] != "." or text[stop.end() - 1] in "\"'”’":
        return opens or (not opening and not word[0].isdigit()) or stop[1] == "."
    if stop.start() - start < 24 and _LABEL.fullmatch(text[start : stop.start()].strip()):
        return False
    before = text[max(start, stop.start() - 24) : stop.start()]
    last = before[_LAST_WORD.search(before).start() :]  # type: ignore[union-attr]
    if last in _LEADING or _INLINE_ITEM.search(before):
        return False
    if dot and len(word) <= 6 and _CITED.search(before):
        return False
    if last.lower() in _NUMBERING and (any(map(str.isdigit, word)) or word.isupper()) and not opens:
        return False
    # "... founded Norvik Ltd. Sara Penn lives ...": a subject and a verb stand on each side.
    if last.lower() in _COMPANY and _NAME_AND_VERB.match(text, stop.end()):
        return opens or _CLAUSE.search(text, max(start, stop.start() - 200), stop.start()) is not None
    if (len(last) == 1 and last.isupper()) or last.lower() in _TRAILING or _DOTTED.fullmatch(last):
        return opens and not opening
    return True


def bounded(text: str, start: int, end: int) -> Iterator[Span]:
    """The stretch without its outer spaces, cut at its strongest pauses if it is too long to quote."""
    while True:
        while start < end and text[start].isspace():
            start += 1
        while start < end and text[end - 1].isspace():
            end -= 1
        if start == end:
            return
        reach = _reach(text, start, end)
        if reach == end:
            yield start, end
            return
        pause = _pause(text, start, reach)
        yield start, start + len(text[start:pause].rstrip())
        start = pause


def _reach(text: str, start: int, end: int) -> int:
    """How far a sentence that opens at `start` may run."""
    end = min(end, start + _MAX_CHARACTERS)
    if end - start > 2 * MAX_SENTENCE_WORDS:
        for count, word in enumerate(_WORD.finditer(text, start, end)):
            if count == MAX_SENTENCE_WORDS:
                return word.start()
    return end


def _pause(text: str, start: int, reach: int) -> int:
    """The pause nearest the middle, so that neither side is a scrap."""
    margin, middle = (reach - start) // 8, (start + reach) // 2
    found = ([match.end() for match in pause.finditer(text, start + margin, reach)] for pause in _PAUSES)
    return min(next(filter(None, found), [reach]), key=lambda position: abs(position - middle))
