"""What code can see about an answer and no model does: missing names and numbers, the answer's type, negation."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Sentence
from hillock_desktop.domain.numbers import NUMBER_WORDS, in_digits
from hillock_desktop.domain.questions import NEGATION, YEAR, Question, Wants
from hillock_desktop.domain.words import WORD, content_matches, content_words
from hillock_desktop.store.terms import key, keys
from hillock_desktop.verification.reading import Reading

Signals = dict[str, float]

_CALENDAR = re.compile(
    r"(?i)\d|\b(?:january|february|march|april|may|june|july|august|september|october|november|december|\w+day"
    r"|century|spring|summer|autumn|fall|winter|noon|midnight)\b"
)
_TIME_UNIT = re.compile(r"(?i)\b(?:second|minute|hour|day|week|month|year|decade|centurie|century)s?\b")
_MONEY_ASKED = re.compile(r"(?i)\b(?:dollars?|euros?|pounds|costs?|price|pay|paid|owe|fees?|salary|spend|spent)\b")
_MONEY = re.compile(r"(?i)[$£€¥]|\b(?:dollars?|euros?|pounds?|cents?|usd|eur|gbp)\b")
_SHARE_ASKED = re.compile(
    r"(?i)%|\b(?:percent\w*|share|rate|margin|proportion|portion|fraction|stake|how (?:much|big))\b"
)
_TOPIC = re.compile(r"(?i)\bwhat(?:'s| is| was| are| were) (?:[\w'&-]+ ){0,4}?(\w+)(?: (?:of|for|in|at|on|under)\b|\?)")
_VERB = re.compile(r"\b(?:[Ww]ho (?P<active>[a-z]+)|(?P<last>[a-z]{3,}ed)\b)")
_NEGATING_PREFIXES = ("a", "un", "in", "im", "non", "dis", "de", "ir", "il", "anti")
_HEDGE = re.compile(r"(?i)\b(?:may|might|could|would|if|unless|claim\w*|alleg\w+|reportedly|propos\w+)\b")


@dataclass(frozen=True, slots=True)
class Word:
    """A content word of the question."""

    text: str
    key: str
    weight: float
    is_known: bool  # some document in the view holds it
    closeness: float  # of the passage's closest word
    is_strange: bool  # neither known nor everyday English: a name, a drug, a term of art


def has_number(text: str) -> bool:
    return any(word in NUMBER_WORDS or any(map(str.isdigit, word)) for word in WORD.findall(text.lower()))


def fits_type(question: Question, answer: str) -> bool:
    match question.wants:
        case Wants.NUMBER:
            return has_number(answer)
        case Wants.DURATION:
            return has_number(answer) or bool(_TIME_UNIT.search(answer))
        case Wants.DATE:
            return bool(_CALENDAR.search(answer) or _TIME_UNIT.search(answer))
        case Wants.PERSON | Wants.PLACE:
            return any(word[0][0].isupper() for word in content_matches(answer))
    return True


def whole_text(reading: Reading) -> str:
    """All that says what the passage is about, whether or not the models read it."""
    passage = reading.passage
    frame = (sentence.text for sentence in passage.context if sentence.kind is not Kind.HEADER)
    return " ".join((reading.text, reading.document.name, reading.document.title, *passage.headings, *frame))


def missing_numbers(question: Question, reading: Reading) -> list[str]:
    """The question's years, codes and ordinals that the passage lacks. A small count is often put another way."""
    exact = [number for number in question.numbers if not (number.isdigit() and in_digits(number))]
    exact = [number for number in exact if not number.endswith("00s")]  # a century has many names
    exact += re.findall(r"\b[IVX]{2,}\b", question.ask)
    if not exact or question.wants is Wants.YES_NO:  # another number may be the very reason for a "no"
        return []
    held = keys(whole_text(reading))
    return [number for number in exact if key(number) not in held]


def of_passage(question: Question, words: Sequence[Word], reading: Reading) -> Signals:
    held = keys(whole_text(reading)) | _abbreviations(words, reading.text)
    absent = [word for word in words if word.key not in held]
    asked = {word.key for word in words}
    return {
        "covered": _covered(words, held),
        "absent": math.log1p(len(absent)),
        "rarest_absent": max((word.weight for word in absent), default=0.0),
        "unknown_words": min(2, sum(not word.is_known for word in absent)),
        "farthest_absent": max((word.weight * (1 - word.closeness) for word in absent), default=0.0),
        "absent_distance": sum(word.weight * (1 - word.closeness) for word in absent),
        "names_absent": min(2, len((set(map(key, question.names)) & asked) - held)),
        "numbers_absent": min(1, len((set(map(key, question.numbers)) & asked) - held)),
        "is_keywords": question.is_keywords,
        "is_personal": bool(re.search(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|us|[Yy]ou)\b", question.text)),
        "is_row": reading.passage.is_row,
    }


def of_sentence(question: Question, words: Sequence[Word], reading: Reading, sentence: Sentence) -> Signals:
    text = reading.around(sentence)
    own = keys(text) | _abbreviations(words, text)
    near = own | keys(" ".join((reading.text[: reading.skip], reading.document.title, *reading.passage.headings)))
    swapped = [word for word in words if word.key not in near]
    action = _VERB.search(question.ask)
    verb = next((word for word in words if action and word.text == (action["active"] or action["last"]).lower()), None)
    years, asked_years = set(YEAR.findall(text)), set(question.years)
    negated, asked_negated = bool(NEGATION.search(text)), bool(NEGATION.search(question.ask))
    return {
        "sentence_covered": _covered(words, own),
        "near_covered": _covered(words, near),
        "names_elsewhere": min(2, len((set(map(key, question.names)) & {word.key for word in words}) - near)),
        "other_year": bool(asked_years and years and not asked_years & years),
        "negation_asked": asked_negated and not negated,
        "negation_stated": negated and not asked_negated,
        "verb_absent": verb is not None and verb.key not in own,
        "verb_distance": 1 - verb.closeness if verb else 0.4,
        "one_word_swapped": len(swapped) == 1 and len(words) > 2,
        "opposite_prefix": any(_is_opposite(word.text, other) for word in swapped for other in content_words(text)),
        "is_heading": sentence.kind is Kind.HEADING,
        "hedged": bool(_HEDGE.search(text)),
        "sentence_length": math.log(len(text) + 1),
    }


def of_answer(question: Question, words: Sequence[Word], reading: Reading, start: int, end: int) -> Signals:
    answer = reading.text[start:end]
    asked = {word.key for word in words}
    own = {key(word[0]) for word in content_matches(answer)}
    beside = WORD.findall(reading.text[:start])[-8:] + WORD.findall(reading.text[end:])[:6]
    is_row = reading.passage.is_row
    label = (
        {key(word[0]) for word in content_matches(reading.passage.sentences[-1].cells[0].text)}
        if reading.cell
        else set()
    )
    counted = re.search(r"(?i)\bhow many (?:[A-Z]\S+ )*(\w+)", question.ask)
    topic = _TOPIC.search(question.for_models)
    head = next((word for word in words if topic and word.text == topic[1].lower()), None)
    wants_figure = question.wants in (Wants.NUMBER, Wants.DURATION)
    return {
        "type_mismatch": not fits_type(question, answer) and question.wants not in (Wants.PERSON, Wants.PLACE),
        "lower_case_name": not fits_type(question, answer) and question.wants in (Wants.PERSON, Wants.PLACE),
        "wants_figure": wants_figure,
        "wants_date": question.wants is Wants.DATE,
        "wants_name": question.wants in (Wants.PERSON, Wants.PLACE),
        "wants_reason": question.wants is Wants.REASON,
        "has_number": has_number(answer),
        "money_mismatch": wants_figure
        and not is_row
        and bool(_MONEY_ASKED.search(question.ask)) != bool(_MONEY.search(answer)),
        "percent_mismatch": "%" in answer and not _SHARE_ASKED.search(question.ask),
        "head_absent": head is not None and head.key not in keys(whole_text(reading)),
        "head_distance": 1 - head.closeness if head else 0.4,
        "counted_absent": counted is not None and key(counted[1]) not in keys(" ".join([answer, *beside])),
        "echo": len(own & asked) / len(own) if own else 1.0,
        "answer_length": math.log(len(answer.split()) or 1),
        "beside_covered": _covered(words, set(map(key, beside))),
        "is_picked_cell": reading.cell is not None and reading.cell[0] < end and start < reading.cell[1],
        "label_asked": len(label & asked) / len(label) if label else 0.0,
    }


def _is_opposite(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return len(short) > 4 and long.endswith(short) and long[: -len(short)] in _NEGATING_PREFIXES


def _abbreviations(words: Sequence[Word], text: str) -> set[str]:
    """The question's words that are the initials of words in the text, as "CFO" is."""
    initials = "".join(word[0][0] for word in content_matches(text)).lower()
    return {word.key for word in words if len(word.key) == 3 and word.key in initials}


def _covered(words: Sequence[Word], held: set[str]) -> float:
    return sum(word.weight for word in words if word.key in held) / (sum(word.weight for word in words) or 1)
