"""What the wording of a question says about the answer that it wants."""

import re
from dataclasses import dataclass
from enum import StrEnum

from hillock_desktop.domain.errors import BadRequest, LimitExceeded
from hillock_desktop.domain.limits import MAX_QUESTION_CHARACTERS
from hillock_desktop.domain.words import WORD, content_matches


class Wants(StrEnum):
    YES_NO = "yes or no"
    DATE = "date"
    DURATION = "duration"
    NUMBER = "number"
    PERSON = "person"
    PLACE = "place"
    REASON = "reason"
    THING = "thing"


AUXILIARY = r"(?:am|is|are|was|were|do|does|did|has|have|had|can|could|may|might|must|shall|should|will|would)"
INTERROGATIVE = r"(?:what|which|who|whom|whose|when|where|why|how)"
NEGATION = re.compile(r"(?i)\b(?:not|no|never|neither|nor|none|nothing|without|cannot)\b|n't\b")
YEAR = re.compile(r"(?<![\d.,$-])(?:1[5-9]|20)\d\d(?![\d-]|[.,]\d)")

_YES_NO = re.compile(rf"(?i)(?:^|, ){AUXILIARY}(?:n't|not)? (?=\S+ \S)")
_OPEN = re.compile(rf"(?i)(?:^|, )(?:\w+ )?{INTERROGATIVE}\b|\b{INTERROGATIVE}\W*$")
_ANY_INTERROGATIVE = re.compile(rf"(?i)\b{INTERROGATIVE}\b")
_WHICH = r"\b(?:what|which)(?:'s| is| was| are| were)?(?: the)? (?:[\w'-]+ ){0,2}?"
_WANTS = (
    (Wants.DURATION, r"\bhow (?:long|soon|quickly|old)\b|\bhow many (?:\w+ )?(?:day|week|month|year|hour|minute)s\b"),
    (Wants.NUMBER, r"\bhow (?:many|much|big|large|high|far|tall|wide|deep|heavy)\b|\bnumber of\b"),
    (Wants.DATE, rf"(?:^|, )(?:\w+ )?when {AUXILIARY}\b|\bwhen\W*$|{_WHICH}(?:year|date|day|month|century|deadline)\b"),
    (Wants.NUMBER, rf"{_WHICH}(?:percent|percentage|amount|price|cost|rate|total|salary|population|size)\b"),
    (Wants.PERSON, r"(?:^|, )(?:\w+ )?who(?:m|se)?\b|\bwhom?\W*$"),
    (Wants.PLACE, r"(?:^|, )(?:\w+ )?where\b|\bwhere\W*$"),
    (Wants.REASON, r"(?:^|, )why\b"),
)
_INVERTED = re.compile(
    rf"\b(?i:(?:do|does|did)|(?P<verb>{AUXILIARY})) (?P<subject>(?:(?:the|an?|my|our|your) )?\S+(?: [A-Z\d]\S*)*) "
)
_COURTESY = re.compile(
    r"(?i)^(?:(?:hi|hey|hello|ok|okay|so|please|thanks)\b[,.! ]+)*"
    rf"(?:(?:(?:can|could|would) you )?(?:please )?(?:tell|remind|show) me,? "
    rf"|do you know (?={INTERROGATIVE}|if|whether))?"
    r"|,? please(?=\W*$)"
)
_SENTENCE_END = re.compile(r"(?<=[a-z\d)]{2}[.!]) +(?=[A-Z])|(?<=[A-Z]{2}[.!]) +(?=[A-Z])|(?<=-\d[.!]) +(?=[A-Z])")
_TYPOGRAPHY = str.maketrans("‘’“”？", "''\"\"?")


@dataclass(frozen=True, slots=True)
class Question:
    text: str  # with any background
    ask: str  # the sentence that asks
    wants: Wants
    is_keywords: bool

    @property
    def names(self) -> list[str]:
        """The capitalised words and codes of the asking sentence."""
        matches = [match for match in content_matches(self.ask) if len(match[0]) > 1]
        if self.ask.isupper():
            return []
        return [m[0] for m in matches if m[0][0].isupper() and (m.start() or not m[0].istitle() or self.is_keywords)]

    @property
    def numbers(self) -> list[str]:
        return [word for word in WORD.findall(self.ask) if any(map(str.isdigit, word))]

    @property
    def years(self) -> list[str]:
        return YEAR.findall(self.ask)

    @property
    def for_models(self) -> str:
        """They were trained on whole questions, with a capital and a question mark."""
        text = self.text.rstrip("?.! ")
        if self.is_keywords:
            text = f"What is the {text.removeprefix('the ')}"
        return f"{text[:1].upper()}{text[1:]}?"

    @property
    def as_statement(self) -> str:
        """What "yes" would claim, in rough English, which is good enough to be compared with evidence."""
        return _INVERTED.sub(r"\g<subject> \g<verb> ", self.ask.rstrip("?.! "), count=1) + "."


def tidied(typed: str) -> str:
    """One line of plain characters. Raises for a question that is empty or too long."""
    if len(typed) > MAX_QUESTION_CHARACTERS:
        raise LimitExceeded(f"The question is longer than {MAX_QUESTION_CHARACTERS:,} characters. Shorten it.")
    text = " ".join("".join(char for char in typed if char.isprintable() or char.isspace()).split())
    if not text:
        raise BadRequest("The question is empty. Type what you want to know.")
    return text.translate(_TYPOGRAPHY)


def parse(text: str) -> Question:
    text = _COURTESY.sub("", text) or text
    sentences = _SENTENCE_END.split(text)
    asking = [sentence for sentence in sentences if _OPEN.match(sentence) or _YES_NO.match(sentence)]
    ask = asking[-1] if asking and not text.startswith(asking[-1]) else text
    ask = text[text.rindex(ask) :]
    if _is_yes_no(ask):
        return Question(text, ask, Wants.YES_NO, False)
    wants = next((wants for wants, pattern in _WANTS if re.search(pattern, ask, re.IGNORECASE)), Wants.THING)
    is_keywords = not _ANY_INTERROGATIVE.search(ask) and not _YES_NO.match(ask) and len(ask.split()) <= 9
    return Question(text, ask, wants, is_keywords)


def _is_yes_no(ask: str) -> bool:
    opening = _YES_NO.search(ask)
    if not opening or (opening.start() and _ANY_INTERROGATIVE.search(ask)) or _OPEN.search(ask):
        return False
    # "Is it paid monthly or yearly?" asks for a choice, and "Can I smoke or vape there?" does not.
    is_choice = re.search(r"(?i)^(?:is|are|was|were|do|does|did)\b.* or (?!not\b)(?:\w+ ){0,2}[\w-]+\?$", ask)
    return not is_choice or bool(re.search(r"(?i)\b(?:any|ever|allowed|permitted|cover\w*|includ\w+)\b", ask))
