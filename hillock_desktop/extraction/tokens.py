"""Cutting a sentence into words for the parser.

A name, a quoted title or a date becomes one word with a plain stand-in, and parentheses are set aside. That leaves
the parser a quarter fewer words and none of the ones that mislead it, and needs no name finder.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import dates, first_names, lexicon
from hillock_desktop.extraction.repairs import repair
from hillock_desktop.models.parser import Parser

_CLITIC = r"['’](?:s|re|ve|ll|d|m)\b"
_ABBREVIATION = r"(?:Mrs?|Ms|Dr|Prof|Rev|Hon|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Gen|Col|Lt|Capt|Sen|Gov|No|vs?|etc)\."
# As a line break leaves it, "well- known", but not "short- and long-term".
_BROKEN_HYPHEN = r"(?<=[^\W\d])(?:-[ ](?!(?:and|or|to)\b)|[ ]-)(?=[^\W\d])"
_TOKEN = re.compile(
    rf"""can(?=not\b)|[a-z]+(?=,|[ ](?!-))
    |(?P<date>{dates.FULL_DATE.replace(" ", "[ ]")})
    |(?:https?://|www\.)\S*[\w/]|[\w.+-]{{1,64}}@\w[\w.-]*\w
    |(?:[^\W\d]+-)?(?:[^\W\d_]\.){{2,}}|[A-Z]\.(?=[ ]\w)|{_ABBREVIATION}
    |\d+(?:[.,:]\d+)+\w*
    |\w+(?=n['’]t\b)|n['’]t\b|{_CLITIC}
    |\w+(?:(?:[-‑&/]|(?!{_CLITIC})['’]|{_BROKEN_HYPHEN})\w+)*(?:\+\+|\#)?
    |--+|\S""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_QUOTED = re.compile(r"""["“] ?([A-Z\d][^"“”]{0,90}?)[,.]? ?["”]""")
CODE = re.compile(r"(?=[^a-z]*[A-Z])(?=\D*\d)[A-Z\d]+(?:[-‑/][A-Z\d]+)*")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_PREFIXED = re.compile(r"(?:co|re)-(?=[a-z]{3})")
_QUOTES = frozenset('"“”‘`«»')
_STAND_INS = {"’s": "'s", "’": "'", "n't": "not", "n’t": "not", "ca": "can", "wo": "will", "–": "-", "—": "--"}
_LOCATIVES = ("in", "at", "near", "from")
_NAME, _ADJECTIVE, _YEAR = "Johnson", "American", "1995"

Span = tuple[int, int]


def cut(text: str, parser: Parser, titles: Sequence[Span] = ()) -> list[Word]:
    """`titles` are stretches that are known to be one name each."""
    words = _raw_words(text, titles)
    letters = [word.text for word in words if word.text[0].isalpha() and not word.form]
    if len(letters) > 6 and sum(word.isupper() for word in letters) > 0.7 * len(letters):
        for word in words:  # a disclaimer in capitals has no names to find, and parses only in lower case
            word.stand_in = word.stand_in.lower()
        return words
    words = _with_places(_with_names(text, words, parser))
    if len(words) > 2 and words[0].form is Form.NAME and words[1].text.endswith("ed") and words[2].lower != "by":
        words[0].stand_in = "He"  # "Johnson married actress X" would be read as one noun phrase
    return words


def parse(parser: Parser, sentences: Sequence[list[Word]]) -> None:
    parser.annotate(sentences)
    for words in sentences:
        repair(words, parser)


def _raw_words(text: str, titles: Sequence[Span]) -> list[Word]:
    fixed = [(start, end, Word(text[start:end], start, end, Form.NAME, _NAME)) for start, end in titles]
    special: list[tuple[int, int, Word | None]] = [*fixed]
    if "(" in text or "[" in text:
        special += [(*found.span(), None) for found in _ASIDE.finditer(text)]
    if '"' in text or "“" in text:
        for found in _QUOTED.finditer(text):
            if _is_title(found[1]) and not text[max(0, found.start() - 2) : found.start()].istitle():
                special.append((*found.span(), Word(found[1], *found.span(1), Form.TITLE, _NAME)))
    words: list[Word] = []
    position = 0
    for start, end, word in [*sorted(special, key=lambda item: item[0]), (len(text), len(text), None)]:
        if start < position:
            continue
        for found in _TOKEN.finditer(text, position, start):
            token = found[0]
            if " " in token and not found.lastgroup:
                token = token.replace(" ", "")
            if found.lastgroup:
                words.append(Word(token, *found.span(), Form.DATE, _YEAR))
            elif token not in _QUOTES:
                stand_in = token[3:] if token[2:3] == "-" and _PREFIXED.match(token) else _STAND_INS.get(token, token)
                words.append(Word(token, *found.span(), Form.PLAIN, stand_in))
        if word:
            words.append(word)
            if text[word.end : word.end + 1] == "," and word.end < end:
                words.append(Word(",", word.end, word.end + 1))
        elif words and end > start:
            words[-1].asides += (text[start + 1 : end - 1].strip(),)
        position = end
    return words


def _is_title(quoted: str) -> bool:
    parts = quoted.split()
    return len(parts) <= 10 and all(not part.islower() or len(part) < 5 for part in parts)


def _is_capitalised(word: Word) -> bool:
    text = word.text
    return (
        not word.form
        and (text[0].isupper() or (text[0].isdigit() and bool(CODE.fullmatch(text))))
        and text != "I"
        and text not in _STRESSED
    )


def _with_names(text: str, words: list[Word], parser: Parser) -> list[Word]:
    joined: list[Word] = []
    index = 0
    while index < len(words):
        word = words[index]
        if word.text in _STRESSED:
            word.stand_in = word.lower
        if word.stand_in[0].islower() or not _is_capitalised(word):
            joined.append(word)
            index += 1
            continue
        opens = not joined or joined[-1].text in (":", "•") or (len(joined) < 3 and not joined[0].text[0].isalpha())
        is_opener = _is_opener(word, parser) if opens else word.lower in _DETERMINERS
        end = index + 1 if is_opener else _end_of_name(words, index, parser)
        is_acronym = len(word.text) > 1 and word.text.isupper()
        if end == index + 1 and (word.lower in lexicon.OPENERS or opens) and not is_acronym:
            joined.append(word)  # whether it is a name is for the tagger to say
        else:
            parts = words[index:end]
            if len(parts) == 1 and CODE.fullmatch(word.text) and _ends_with_label(joined):
                parts.insert(0, joined.pop())
            joined += _closed(_name(text, parts), words[end : end + 1])
        index = end
    return joined


def _closed(name: Word, ahead: list[Word]) -> list[Word]:
    """The full stop of "Acme Ltd." may also end the sentence, which the sentence splitter cannot tell."""
    if not name.lower.endswith(_FINAL) or name.asides or (ahead and not ahead[0].text[0].isupper()):
        return [name]
    shorter = Word(name.text[:-1], name.start, name.end - 1, name.form, name.stand_in)
    return [shorter, Word(".", shorter.end, name.end, stand_in=";" if ahead else ".")]


def _ends_with_label(words: list[Word]) -> bool:
    """The "kiln" of "for kiln RX-210", which is "Kiln RX-210" at the start of a sentence."""
    if len(words) < 2 or words[-2].lower not in _BEFORE_LABEL or words[-1].form or words[-1].asides:
        return False
    label = words[-1].text
    return label.isalpha() and label.islower() and label not in lexicon.OPENERS and not label.endswith(("ing", "ed"))


def _is_opener(word: Word, parser: Parser) -> bool:
    lower = word.lower
    if lower.endswith(("ing", "ed")) and len(lower) > 4 and lower != "united":
        return parser.lemma(lower, "verb") != lower
    return lower in lexicon.OPENERS or (lower.endswith("ly") and parser.knows(lower, "adv"))


def _end_of_name(words: list[Word], start: int, parser: Parser) -> int:
    end = start + 1
    while end < len(words) and not words[end - 1].asides and words[end - 1].lower not in _FINAL:
        last, word = words[end - 1], words[end]
        if word.text == "I":  # a numeral, unless a verb follows
            after = words[end + 1].text if end + 1 < len(words) else "."
            step = int(bool(word.asides) or after in _AFTER_NUMERAL or after.istitle() or last.lower in _NUMBERED)
        elif word.text == "and":
            step = int(_is_inner_and(words, start, end, parser))
        elif not _is_capitalised(word):
            step = _bridge(last, words[end : end + 4])
        elif last.lower in lexicon.OFFICES:  # "President Bush" is a title and a name
            is_name = (
                last.lower not in _ALSO_ADJECTIVES
                or word.lower in first_names.ALL
                or not parser.is_everyday(word.lower)
            )
            step = int(word.lower in _AFTER_OFFICE or not is_name)
        else:
            step = int(last.text not in lexicon.COUNTRY_OF or word.lower not in _TITLES)
        if not step:
            break
        end += step
    return end


_DETERMINERS = lexicon.words("each any this these either neither such")
_ALSO_ADJECTIVES = lexicon.words("general chief head member chair manager officer justice editor representative")
_BEFORE_LABEL = lexicon.PREPOSITIONS - {"to"}
_FINAL = ("inc.", "corp.", "ltd.")
_STRESSED = ("NOT", "NO", "NEVER", "MUST", "SHALL", "SHOULD", "MAY", "AND", "OR", "IF", "DO", "ALL", "THE")
_TITLES = lexicon.OFFICES | lexicon.NOBLE_TITLES
_AFTER_NUMERAL = lexicon.PREPOSITIONS | {",", ".", "and", "'s", "’s", "is"}
_AFTER_OFFICE = lexicon.OFFICES | lexicon.ORGANISATION_NOUNS | {"executive", "financial", "operating", "assembly"}


def _is_inner_and(words: list[Word], start: int, at: int, parser: Parser) -> bool:
    """ "The Securities and Exchange Commission" is one body; "the Company and Acme Ltd" are two."""
    after = list(takewhile(_is_capitalised, words[at + 1 : at + 6]))
    last = words[at - 1].lower
    if not (start and after and words[start - 1].lower == "the") or last in lexicon.ORGANISATION_NOUNS:
        return False
    is_body = len(after) > 1 and (after[-1].lower in lexicon.ORGANISATION_NOUNS or after[-1].lower == "act")
    is_body = is_body or any(
        noun.lower in lexicon.ORGANISATION_NOUNS and link.lower == "of" for noun, link in pairwise(words[start:at])
    )
    return is_body and parser.is_everyday(last) and parser.is_everyday(after[0].lower)


def _bridge(last: Word, ahead: list[Word]) -> int:
    """How many of the words ahead continue a name that so far ends with `last`."""
    texts = [word.text for word in ahead] + [""] * 3
    capitals = [_is_capitalised(word) for word in ahead] + [False] * 3
    if texts[0] == ",":
        after = texts[1].lower().rstrip(".")
        if capitals[1] and (after in lexicon.COMPANY_SUFFIXES or after in ("jr", "sr")):
            return 2
        rank = 2 if _ORDINAL.fullmatch(texts[1]) else 1
        return (
            rank + 1
            if capitals[rank] and texts[rank].lower() in lexicon.NOBLE_TITLES and (rank == 2 or texts[2] == "of")
            else 0
        )
    if texts[0] == "of":
        if last.lower in lexicon.OFFICES or last.text in lexicon.COUNTRY_OF or dates.MONTH.fullmatch(last.text):
            return 0
        return 2 if capitals[1] else 3 * (texts[1] == "the" and capitals[2] and last.lower in _TAKES_THE)
    if texts[0] in ("'s", "’s"):  # St Mary's College
        return 2 * (capitals[1] and texts[1].lower() in _NAMED_FOR_SOMEBODY)
    if texts[0] == "the":  # Peter the Great
        return 2 * (
            capitals[1] and not capitals[2] and last.lower in first_names.ALL and texts[1] not in lexicon.COUNTRY_OF
        )
    if texts[0] in lexicon.PARTICLES or texts[0] == "&":
        return 2 if capitals[1] else 3 * (texts[1] in lexicon.PARTICLES and capitals[2])
    if texts[0][:3] in ("al-", "el-") or (texts[0][:2] in ("d'", "d’") and texts[0][2:3].isupper()):
        return 1
    is_label = (
        texts[0][0].isdigit() and not ahead[0].form and not dates.YEAR.fullmatch(texts[0]) and "," not in texts[0]
    )
    counts = texts[1] in lexicon.QUANTITY_NOUNS or (texts[1].islower() and texts[1] not in lexicon.OPENERS)
    return int(is_label and texts[0].replace(".", "").isdigit() and (not counts or last.lower in _NUMBERED))


_TAKES_THE = lexicon.ORGANISATION_NOUNS | lexicon.NOBLE_TITLES | lexicon.PLACE_NOUNS
_NAMED_FOR_SOMEBODY = lexicon.words("college university school hospital church cathedral republic park square bay")
_NUMBERED = lexicon.words(
    "unit section article room building figure table chapter part form no. route phase item note war"
)


def _name(text: str, parts: list[Word]) -> Word:
    start, end = parts[0].start, parts[-1].end
    last = parts[-1]
    name = " ".join(text[start:end].split()).replace("- ", "-").replace(" -", "-")
    head = last.text.rpartition("-")[2]
    if (
        (name in lexicon.COUNTRY_OF and name.lower() not in lexicon.COUNTRIES)
        or head in lexicon.COUNTRY_OF
        or (head.islower() and head.isalpha() and len(head) > 3)
    ):
        word = Word(name, start, end, Form.PLAIN, _ADJECTIVE)
    elif len(parts) == 1 and (dates.MONTH.fullmatch(name) or last.lower in lexicon.TIME_NOUNS):
        word = Word(name, start, end, Form.DATE)
    else:
        word = Word(name, start, end, Form.NAME, last.text if last.lower in lexicon.OFFICES else _NAME)
    word.asides = last.asides
    return word


def _with_places(words: list[Word]) -> list[Word]:
    """Folds "in Leeds, West Yorkshire, England" into its first name, which the parser would take for a list."""
    folded: list[Word] = []
    index = 0
    while index < len(words):
        word = words[index]
        folded.append(word)
        index += 1
        if word.form is not Form.NAME or index < 4 or words[index - 2].lower not in _LOCATIVES:
            continue
        end = index
        while end + 1 < len(words) and words[end].text == "," and words[end + 1].form is Form.NAME:
            end += 2
        after = [word.lower for word in words[end : end + 3]] + ["."]
        is_list = ("and" in after[:2] or "or" in after[:2]) and any(word.is_name for word in words[end + 1 : end + 3])
        if end > index and not is_list and after[0] in _AFTER_PLACE:
            word.within = tuple(words[index + 1 : end : 2])
            index = end
    return folded


_AFTER_PLACE = lexicon.PREPOSITIONS | {".", ",", ";", "and", "where", "but", "that", "which"}
