"""Facts from what something is said to be: "X is a French film", "his father, Y", "X (1914–1980)"."""

from collections.abc import Iterator
from itertools import takewhile

from hillock_desktop.domain import predicates
from hillock_desktop.domain.facts import EntityKind, Hop, Qualifier
from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import dates, lexicon, nominals, qualifiers
from hillock_desktop.extraction.ends import End
from hillock_desktop.extraction.phrases import Statement, is_date, is_time, text_of
from hillock_desktop.extraction.referents import Referent, gender_of
from hillock_desktop.extraction.router import KNOWN
from hillock_desktop.extraction.triples import Triples

_NOUNS = ("NN", "NNS", "NNP", "NNPS")
_STILL_THE_ROLE = lexicon.words("first second third fourth fifth eldest oldest youngest elder older younger only late")
_CHANGES_THE_ROLE = lexicon.words("step half grand great assistant deputy vice adoptive foster art music casting")
_WITHIN_AN_ADDRESS = lexicon.PLACE_NOUNS | lexicon.words(
    ", the located situated northern southern eastern western central north south east west part department"
)
_LIFELESS = lexicon.WORK_NOUNS | lexicon.words("war battle siege conflict campaign event festival tournament period")
_SHORTEST_UNSTATED_LIFE = 25
_ALSO_FIRMS = ("producer", "owner", "member", "tenant", "landlord")
_OF_PEOPLE = ("ologist", "ician", "grapher", "nist", "orian", "elist", "ysicist", "mist")
_SEATS = ("headquarters", "headquarter", "seat", "base")
_LIFE = {"born": (predicates.BORN_ON, predicates.BORN_IN), "died": (predicates.DIED_ON, predicates.DIED_IN)}


def is_equation(statement: Statement) -> bool:
    first = statement.arguments[0]
    modal = statement.qualifiers & (Qualifier.OBLIGED | Qualifier.FUTURE) or (
        statement.verb and any(kid.tag == "MD" for kid in statement.verb.kids)
    )
    is_direct = statement.verb is None or statement.verb.dep != "xcomp"
    return statement.key == "be" and not first.link and not modal and is_direct and first.head.dep != "advmod"


def add_equation(triples: Triples, statement: Statement) -> None:
    ends, left, right = triples.ends, statement.subject, statement.arguments[0].head
    flags = statement.qualifiers | qualifiers.of_noun(right)
    time = triples.time_of(next((a for a in statement.arguments[1:] if is_time(a.head)), None))
    subject = ends.of(left)
    if right.dep == "conj" and (right.is_name or right.text in lexicon.COUNTRY_OF) and not right.kid("det"):
        return  # the Croatia of "was King of Hungary and Croatia"
    if not subject.is_name and left.tag in _NOUNS and _add_property(triples, left, right, flags, time):
        return
    if not subject.referent:
        return
    is_named = right.is_name and right.lower.rpartition(" ")[2] not in lexicon.OFFICES
    rest = " ".join(ends.spelled(argument) for argument in statement.arguments[1:] if not is_time(argument.head))
    triples.add(
        subject,
        predicates.IS,
        ends.of(right) if is_named else ends.value(right, statement.own(right)),
        flags,
        time,
        rest,
    )
    if right.lower == "one" and (among := right.kid("prep")):
        right = among.kid("pobj") or right  # "one of the sons of X"
    if right.tag not in _NOUNS or is_named or not subject.is_name:
        return
    for link, owner in nominals.owners(right):
        _add_role(triples, subject, right, link, owner, flags, time)
    if not flags:
        _learn(subject, right)
        _add_attributes(triples, subject, right)


def _add_property(triples: Triples, noun: Word, value: Word, flags: Qualifier, time: str) -> bool:
    """ "The notice period for Unit 12 is 30 days" is a fact about Unit 12, and "her father was Y" one about her."""
    ends = triples.ends
    named = [(link, owner) for link, owner in nominals.owners(noun) if link in ("of", "for") and ends.of(owner).is_name]
    other = ends.of(value)
    if value.dep == "acomp" or not named:
        return False
    for link, owner in named:
        if other.is_name and triples.add_routed(other, _role(noun, link), ends.of(owner), flags, time):
            continue
        own_words = [kid for kid in noun.each("compound", "amod") if kid.index < noun.index]
        is_measure = other.is_date or value.tag == "CD" or value.kid("nummod")
        if not other.is_name and not is_measure and noun.lower in lexicon.PERSON_NOUNS:
            return False
        hop = _role(noun, link)
        if not (hop and other.is_date and triples.add_routed(ends.of(owner), Hop(hop.predicate), other, flags)):
            predicate = _in_lower_case([*own_words, noun])
            triples.add(ends.of(owner), predicate, other if other.is_name else ends.value(value), flags, time)
    return True


def _in_lower_case(words: list[Word]) -> str:
    return " ".join(part if part.isupper() else part.lower() for part in text_of(words).split())


def _role(noun: Word, link: str) -> Hop | None:
    if any(kid.lower in _CHANGES_THE_ROLE for kid in noun.kids):
        return None
    return KNOWN.get(f"{noun.lemma.removeprefix('co-')} {link}")


def _add_role(triples: Triples, subject: End, noun: Word, link: str, owner: Word, flags: Qualifier, time: str) -> None:
    other = triples.ends.of(owner)
    if not other.is_name or triples.add_routed(subject, _role(noun, link), other, flags, time):
        return
    if link in ("of", "to", "for", "at", "from", "by") and noun.lemma not in lexicon.PLACE_NOUNS:
        own_words = [kid for kid in noun.each("compound", "amod") if kid.index < noun.index and not kid.is_name]
        kept = [word for word in own_words if word.text not in lexicon.COUNTRY_OF and word.lower not in _STILL_THE_ROLE]
        triples.add(subject, f"{_in_lower_case([*kept[-2:], noun])} {link}", other, flags, time)


def _learn(subject: End, noun: Word) -> None:
    if referent := subject.referent:
        lemma = noun.lemma.rpartition(" ")[2]
        referent.nouns.add(lemma)
        if (lemma in lexicon.PERSON_NOUNS and lemma not in _ALSO_FIRMS) or lemma.endswith(_OF_PEOPLE):
            referent.learn(EntityKind.PERSON)
            referent.gender = referent.gender or gender_of(lemma)
        elif lemma in lexicon.PLACE_NOUNS:
            referent.learn(EntityKind.PLACE)
        elif lemma in lexicon.ORGANISATION_NOUNS:
            referent.learn(EntityKind.ORGANISATION)


def _add_attributes(triples: Triples, subject: End, noun: Word) -> None:
    """Nationality, year and whereabouts, from the words around the noun."""
    words = triples.ends.reading.words
    article = noun.kid("det")
    start = article.index if article else noun.index
    while start and not article and words[start - 1].head.index >= start and words[start - 1].head.index <= noun.index:
        start -= 1
    is_person = bool(subject.referent and subject.referent.kind is EntityKind.PERSON)
    for word in words[start : noun.index + 1]:
        after = words[word.index + 1].lower if word.index + 1 < len(words) else ""
        if after not in ("language", "football", "studies", "literature", "history") and (
            word is not noun or is_person
        ):
            for nationality in _nationalities(word):
                triples.add(subject, predicates.NATIONALITY, End(nationality))
        if is_date(word) and word is not noun and noun.lemma in lexicon.WORK_NOUNS:
            triples.add(subject, predicates.RELEASED_ON, End(word.text))
    if is_person or noun.lemma in lexicon.WORK_NOUNS or noun.lemma in lexicon.PERSON_NOUNS:
        return
    for place in _places(noun, words):
        triples.add_routed(subject, Hop(predicates.LOCATED_IN), triples.ends.of(place), Qualifier.NONE)


def _nationalities(word: Word) -> list[str]:
    """ "Irish-born American" is American, "French-Italian" is both, and "Indian Tamil" is Indian."""
    if word.text[0].islower() or word.form is Form.TITLE or word.dep == "poss":
        return []
    if word.text in lexicon.COUNTRY_OF:
        return [word.text]
    if word.form and word.lower.rpartition(" ")[2] in lexicon.ORGANISATION_NOUNS | lexicon.PLACE_NOUNS | {"war"}:
        return []
    parts = [part for part in word.text.split() if not part.endswith(("-born", "-language", "-speaking", "-based"))]
    return list(takewhile(lexicon.COUNTRY_OF.__contains__, "-".join(parts).split("-")))


def _places(noun: Word, words: list[Word]) -> Iterator[Word]:
    """The names in "a village in A, in the district of B, C", up to whatever ends such a run."""
    is_place = noun.lemma in lexicon.PLACE_NOUNS
    inside = False
    for word in words[noun.index + 1 :]:
        if word.lower == "in" or (word.lower == "of" and (inside or is_place)):
            inside = True
        elif word.form is Form.NAME and inside:
            if word.dep != "poss":
                yield word
        elif word.lower not in _WITHIN_AN_ADDRESS and word.text not in lexicon.COUNTRY_OF:
            return


def add_capacities(triples: Triples, statement: Statement) -> None:
    """Roles in "as the wife of X, she ...", "is known as the founder of X" and "has its headquarters in X"."""
    subject = triples.ends.of(statement.subject)
    first, *rest = statement.arguments
    if statement.key == "have" and first.head.lemma in _SEATS and subject.is_name:
        for link, place in nominals.objects(first.head) + [(other.link, other.head) for other in rest]:
            if link in ("in", "at"):
                triples.add_routed(subject, Hop(predicates.BASED_IN), triples.ends.of(place), statement.qualifiers)
    for argument in statement.arguments:
        if argument.link == "as" and subject.is_name and not statement.qualifiers:
            for link, owner in nominals.owners(argument.head):
                flags = qualifiers.of_noun(argument.head)
                triples.add_routed(subject, _role(argument.head, link), triples.ends.of(owner), flags)


def add_credit(triples: Triples, noun: Word) -> None:
    """ "With music by X", in a document about a work."""
    if (work := triples.ends.work()) and not qualifiers.of_noun(noun):
        for link, owner in nominals.owners(noun):
            if link == "by":
                triples.add_routed(work, KNOWN.get(f"{noun.lemma} by"), triples.ends.of(owner), Qualifier.NONE)


def add_asides(triples: Triples, word: Word) -> None:
    """Life dates and a work's year in parentheses after a name, and the larger places after a place."""
    subject = triples.ends.of(word)
    if not subject.is_name or not subject.referent:
        return
    for larger in word.within:
        place = triples.ends.cast.named(larger.text, triples.ends.reading.sentence.id, may_shorten=False)
        place.learn(EntityKind.PLACE)
        triples.add(subject._replace(text=subject.referent.name), predicates.LOCATED_IN, End(place.name, place))
    for aside in word.asides:
        if word.form is Form.TITLE and dates.YEAR.fullmatch(aside):
            triples.add(subject, predicates.RELEASED_ON, End(aside))
        for event, date, place_name in _life(word, subject.referent, aside):
            subject.referent.kind = EntityKind.PERSON
            triples.add(subject, _LIFE[event][0], End(date))
            if place_name and len(place_name) < 80:
                place = triples.ends.cast.place(place_name.split(", "), triples.ends.reading.sentence.id)
                triples.add(subject, _LIFE[event][1], End(place_name, place))


def _life(word: Word, referent: Referent, aside: str) -> list[tuple[str, str, str]]:
    """Two years after a name are also a war, a term of office or a series, so a bare span needs a person."""
    if word.form is Form.TITLE or referent.nouns & _LIFELESS or not (events := dates.life_events(aside)):
        return []
    if "born" in aside or "died" in aside:
        return events
    is_introduced = word.index == 0 and (referent.is_topic or bool(dates.MONTH.search(aside)))
    if referent.kind is not EntityKind.PERSON and not (is_introduced and referent.kind is EntityKind.NAME):
        return []
    years = dates.year_of(events[-1][1]) - dates.year_of(events[0][1])
    is_evident = is_introduced and referent.kind is EntityKind.PERSON
    return events if is_evident or years >= _SHORTEST_UNSTATED_LIFE or (is_introduced and len(events) == 1) else []
