"""Names that a document gives in parentheses, acronyms and defined terms, and the topic that its title gives."""

import re
from collections.abc import Iterator

from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import dates, lexicon

_TERM = re.compile(r"""["“‘]([A-Za-z][\w .&-]{0,40}?)[,.]?["”’]""")
_ACRONYM = re.compile(r"(?:[A-Z][a-z&]?\.?){2,8}")
_DEFINING = re.compile(r"""(?:(?:here\w+|collectively|together|each|referred to|as|the|an?|this|or)[ ,]+)*["“‘]""")
_PARTY = re.compile(r".*(?:er|or|ee|ant|ent|lord|company|party|bank|firm|corporation)|we|us|our")
_QUALIFIED_TITLE = re.compile(r"\s*\([^()]*\)$")
_COPULA = re.compile(r"\b(?:is|was|are|were)\b")
_AFTER_TOPIC = re.compile(rf"""( or [^(),"“]{{1,60}}?)?["”]? *(?:[(,]|{_COPULA.pattern})""")
_LEAD = re.compile(r"""["“]? ?(.{1,120}?)[,"” ]*(?:(?=[(\[])|\b(?:is|was|are|were|born)\b)""")


def defined(words: list[Word]) -> Iterator[tuple[Word, str, bool]]:
    """Each name with a term that stands for it from here on, and whether that term is its acronym."""
    for word in words:
        for aside in word.asides:
            quoted = _TERM.findall(aside) if _DEFINING.match(aside) else []
            for term in quoted or ([aside] if _ACRONYM.fullmatch(aside) else []):
                if word.form is Form.NAME and _abbreviates(term, word.text):
                    yield word, term, True
                elif quoted and (name := _defined_name(words, word, term)):
                    yield name, term, False


def introduced(words: list[Word]) -> Iterator[str]:
    """Terms that the sentence gives a meaning of the document's own."""
    for word in words:
        if word.form is Form.TITLE and word.head.lemma in ("mean", "refer") and word.dep == "nsubj":
            yield word.text
        for aside in word.asides:
            if _DEFINING.match(aside):
                yield from _TERM.findall(aside)


def _abbreviates(term: str, name: str) -> bool:
    letters = [letter for letter in term if letter.isupper()]
    remaining = iter(name.upper())
    is_short = len(letters) > 1 and bool(_ACRONYM.fullmatch(term)) and " " in name
    return is_short and letters[0] == name.removeprefix("The ")[0] and all(letter in remaining for letter in letters)


def _defined_name(words: list[Word], last: Word, term: str) -> Word | None:
    """In `Acme Ltd, a company with offices in Dover ("Supplier")` the term is Acme's, not Dover's."""
    start = last.index
    while start and not any(_DEFINING.match(aside) for aside in words[start - 1].asides):
        start -= 1
    for index in range(start, last.index - 1):
        opens_description = words[index + 2].lower in ("a", "an", "together", "of", "whose", "with", "having")
        if words[index].form is Form.NAME and words[index + 1].text == "," and opens_description:
            return words[index] if _suits(term, words[index]) else None
    before = words[last.index - 1].lower if last.index else ""
    if last.form is not Form.NAME or before in ("in", "at", "of"):
        return None
    return last if _suits(term, last) or (before in ("this", "these") and last.index < 3) else None


def _suits(term: str, name: Word) -> bool:
    """`information disclosed by Acme ("Confidential Information")` does not rename Acme."""
    key = name_key(term)
    return bool(_PARTY.fullmatch(key)) or set(key.split()) <= set(name_key(name.text).split())


def bare_title(title: str) -> str:
    """ "Move (1970 film)" is called "Move"."""
    return _QUALIFIED_TITLE.sub("", title) or title


def topic_span(title: str, sentence: str) -> tuple[int, int] | None:
    """Where the opening sentence names what the title does, if the document is about one named thing."""
    bare = bare_title(title)
    start = len(sentence) - len(sentence.lstrip('"“ '))
    for article in ("", "The "):
        end = start + len(article + bare)
        if sentence[start:end].lower() == (article + bare).lower() and (after := _AFTER_TOPIC.match(sentence, end)):
            return start, max(end, after.end(1))
    if not (lead := _LEAD.match(sentence)) or lead[1].count(" ") > 12:
        return None
    # "Charles Holley (1936–1959), known as Buddy Holly, was"
    rest = _COPULA.split(sentence[lead.end() :], maxsplit=1)[0]
    if f"as {name_key(bare)} " in f"{name_key(rest)} ".replace("as the ", "as ") and "," not in lead[1]:
        return lead.span(1)
    parts = re.sub(" ?- ?", "-", lead[1]).replace(",", " ").split()
    if any(part.islower() and part not in lexicon.PARTICLES and part not in ("of", "the") for part in parts):
        return None
    said = name_key(lead[1]).split()
    wanted = name_key(re.split(", " if " of " in lead[1] else ", | of ", bare)[0]).split()
    matched = [any(word == part or (len(part) == 1 and word[0] == part) for word in said) for part in wanted]
    has_life = rest.startswith("(") and bool(dates.life_events(rest[1:].partition(")")[0].strip()))
    return lead.span(1) if matched and (all(matched) or (has_life and any(matched))) else None
