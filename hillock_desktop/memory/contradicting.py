"""Which two statements could contradict each other.

The entailment model takes any two sentences for accounts of one event, so it calls "Ann lives in Rome" and "Bo lives
in Oslo" a contradiction. It is asked only about pairs that speak of the same thing and cannot both simply be true.
"""

from collections.abc import Callable

from hillock_desktop.domain.predicates import PREDICATES
from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction.router import KNOWN
from hillock_desktop.memory.statements import Statement, is_name, is_number, is_time, terms, under


def could_contradict(one: Statement, other: Statement) -> bool:
    if not (one.subject and other.subject):
        return False
    names, numbers, times = (_differing(one, other, kind) for kind in (is_name, is_number, is_time))
    if not _same_thing(one.subject, other.subject):
        return not (numbers or times) and _one_holder(one, other)
    if one.is_negated != other.is_negated:
        return not (names or numbers or times) and _same_objects(one, other)
    if one.is_negated or (names and (numbers or times)):
        return False
    is_lasting = _is_lasting(one) and _is_lasting(other)
    if times:  # a day and its hour may both differ, but another figure at another time is no contradiction
        return is_lasting and (not numbers or all(":" in word.text for word in numbers))
    if numbers:
        is_one_occasion = any(map(is_time, one.words)) and any(map(is_time, other.words))
        return (is_lasting or is_one_occasion or one.is_copular) and _same_objects(one, other)
    if names:  # "uses Redis" and "uses Kafka" are a list; "is based in Leeds" and "is based in York" are not
        return is_lasting and not any(word.dep == "dobj" and word.head.lemma != "have" for word in names)
    return _same_objects(one, other)


def with_value_of(one: Statement, other: Statement) -> str | None:
    """The first sentence with the other's figure or date for its own, where the two have different verbs.

    If that still contradicts the other, they tell of different things: "opens at nine" and "closes at six".
    """
    values = _differing(one, other, is_number) or _differing(one, other, is_time)
    if len(values) != 2 or one.root.lemma == other.root.lemma:
        return None
    own, theirs = values
    return one.sentence.text[: own.start] + theirs.text + one.sentence.text[own.end :]


def _differing(one: Statement, other: Statement, is_kind: Callable[[Word], bool]) -> list[Word]:
    """The words of a kind that only one statement has, if each has some."""
    mine, theirs = (
        [word for word in own.words if is_kind(word) and not _is_in(word, rival)]
        for own, rival in ((one, other), (other, one))
    )
    return mine + theirs if mine and theirs else []


def _is_in(word: Word, statement: Statement) -> bool:
    if is_name(word):
        return terms([word]) <= statement.terms
    return any(word.lemma.replace(",", "") == rival.lemma.replace(",", "") for rival in statement.words)


def _same_thing(one: Word, other: Word) -> bool:
    """One phrase may say more than the other, but neither may say something else."""
    mine, theirs = (terms(under(word)) or {word.lower} for word in (one, other))
    return (mine <= theirs or theirs <= mine) and bool((terms([one]) or mine) & (terms([other]) or theirs))


def _same_objects(one: Statement, other: Statement) -> bool:
    """Whether one names no thing that the other lacks. What is said of the things is the model's to judge."""
    mine, theirs = (terms([word for word in own.words if _names_a_thing(word)]) for own in (one, other))
    return mine <= other.terms or theirs <= one.terms


def _names_a_thing(word: Word) -> bool:
    return (
        (word.tag.startswith("NN") or word.dep in ("compound", "amod")) and not is_time(word) and word.head is not word
    )


def _one_holder(one: Statement, other: Statement) -> bool:
    """As in "Ann is the treasurer" and "Bo is the treasurer"."""
    roles = [own.root.kid("attr") for own in (one, other) if own.is_copular and not own.is_negated and _is_lasting(own)]
    definite = [role for role in roles if role and any(kid.lower == "the" or kid.dep == "poss" for kid in role.kids)]
    return len(definite) == 2 and terms(under(definite[0])) == terms(under(definite[1]))


def _is_lasting(statement: Statement) -> bool:
    """A state, a plan, or what happens once in a life. Other past events can happen again, differently."""
    root = statement.root
    is_past = statement.verb.tag == "VBD" or (root.tag == "VBN" and statement.verb.lemma == "have")
    hops = (KNOWN.get(wording) for wording in (root.lower, f"{root.lower} on", f"{root.lower} in"))
    return not is_past or any(hop and PREDICATES[hop.predicate].single for hop in hops)
