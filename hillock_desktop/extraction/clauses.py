"""Statements from a sentence's verbs."""

from collections.abc import Iterator

from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction import lexicon, qualifiers
from hillock_desktop.extraction.phrases import Argument, Statement, conjuncts, is_time

_NOT_A_CLAUSE = frozenset(("aux", "auxpass", "amod", "compound", "prep", "pcomp", "xcomp", "acomp", "nmod", "csubj"))
_RELATIVE = frozenset(("WDT", "WP"))
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_OBJECTS = ("dobj", "attr", "acomp", "oprd", "dative")
_CONNECTIVES = frozenset(
    ("also", "then", "however", "so", "thus", "therefore", "where", "when", "why", "how", "both", "instead", "moreover")
)
_INTRANSITIVE = lexicon.words("die live move work study serve leave grow graduate settle play return retire remain")
# After a comma these speak of the whole clause before them, not of its subject.
_OUTCOMES = lexicon.words("result lead cause mean")
_MOST_ITEMS = 24


def statements(words: list[Word]) -> Iterator[Statement]:
    for verb in words:
        if (
            verb.tag.startswith("V")
            and verb.dep not in _NOT_A_CLAUSE
            and not _is_infinitive(verb)
            and (subject := subject_of(verb))
        ):
            yield from _of_verb(verb, subject, _wording(verb))


def _is_infinitive(verb: Word) -> bool:
    return any(kid.tag == "TO" and kid.dep == "aux" for kid in verb.kids)


def subject_of(verb: Word) -> Word | None:
    head, dep = verb.head, verb.dep
    if own := verb.kid(*_SUBJECTS):
        if own.tag in _RELATIVE or (own.lower == "that" and dep == "relcl"):
            return antecedent(verb)
        return own
    if verb.kid("expl"):
        return verb.kid("attr")
    if dep == "conj" and head.tag.startswith("V"):
        return None if head.dep in ("pcomp", "xcomp") else subject_of(head)
    if verb.tag == "VB":
        return None
    if dep in ("acl", "relcl", "conj"):
        return _described(head) if head.tag.startswith(("N", "CD", "JJ")) else None
    if dep in ("advcl", "dep") and head.tag.startswith("V") and verb.lemma not in _OUTCOMES:
        return subject_of(head)
    return None


def antecedent(verb: Word) -> Word | None:
    while verb.dep == "conj":
        verb = verb.head
    if verb.dep != "relcl" or verb.head.tag.startswith("V"):
        return None
    # ", which the company denied" is about all that went before.
    is_reported = verb.lemma in qualifiers.REPORTING and any(kid.lower == "which" for kid in verb.each("dobj"))
    return None if is_reported else _described(verb.head)


def _described(noun: Word) -> Word:
    """What is said of "a film" in "X is a film directed by Y" is said of X."""
    first = noun
    while first.dep == "conj" and not first.is_name and first.head.tag.startswith("N"):
        first = first.head
    if first.is_name:
        return noun
    if first.dep == "appos" and first.head.is_name:
        return first.head
    if first.dep == "attr" and first.head.lemma == "be" and not first.head.kid("expl"):
        return subject_of(first.head) or noun
    return noun


def is_passive(verb: Word) -> bool:
    if verb.kid("auxpass", "agent") or verb.lower == "born":
        return True
    if verb.tag not in ("VBN", "VBD") or verb.kid("aux", "dobj", *_SUBJECTS):
        return False
    if verb.dep == "conj":
        follows_passive = (is_passive(verb.head) and verb.head.lower != "born") or verb.head.lemma == "be"
        return verb.tag == "VBN" and verb.lemma not in _INTRANSITIVE and follows_passive
    return verb.dep in ("acl", "advcl")


def _wording(verb: Word) -> list[str]:
    """The verb with its auxiliaries, negation, particle and the adverbs among them."""
    helpers = verb.each("aux", "auxpass", "neg")
    source = verb
    while not helpers and source.dep == "conj" and source.tag == source.head.tag and not source.kid(*_SUBJECTS):
        source = source.head
        helpers = source.each("aux", "auxpass", "neg")
    if source is not verb and not qualifiers.of_clause(verb) & qualifiers.NEGATED:
        helpers = [helper for helper in helpers if helper.dep != "neg"]
    first = min(helpers[0].index if helpers and source is verb else verb.index, verb.index - 1)
    adverbs = [kid for kid in verb.each("advmod") if first <= kid.index < verb.index and kid.lower not in _CONNECTIVES]
    adverbs += [kid for adverb in adverbs for kid in adverb.each("neg")]
    parts = sorted([*helpers, *adverbs, verb, *verb.each("prt")], key=lambda word: word.index)
    texts = [word.stand_in.lower() if word.dep in ("neg", "aux") else word.lower for word in parts]
    if not helpers and is_passive(verb):
        texts.insert(0, "was")
    return texts


def _key(verb: Word) -> str:
    stem = verb.stand_in.lower() if is_passive(verb) else verb.lemma
    return " ".join((stem, *(particle.lower for particle in verb.each("prt"))))


def _of_verb(verb: Word, subject: Word, wording: list[str]) -> Iterator[Statement]:
    complement = verb.kid("xcomp")
    if complement and complement.tag.startswith("V") and not verb.kid(*_OBJECTS) and not complement.kid(*_SUBJECTS):
        chained = [complement]
        for item in chained:
            chained += [kid for kid in item.each("conj") if kid.tag.startswith("V") and not kid.kid(*_SUBJECTS)]
        for item in chained:
            yield from _of_verb(item, subject, wording + _wording(item))
        return
    arguments = _arguments(verb, subject)
    if not arguments:
        return
    found = qualifiers.of_clause(verb)
    first, *rest = arguments
    key = _key(verb)
    if (
        first.head.dep == "acomp"
        and not first.head.kid("conj")
        and (inner := _arguments(first.head, subject))
        and inner[0].link
    ):
        # "is responsible for X" relates the subject to X.
        found |= qualifiers.of_noun(first.head)
        before = [kid.lower for kid in first.head.each("advmod", "neg") if kid.index < first.head.index]
        wording, key = [*wording, *before, first.head.lower], first.head.lower
        first, *rest = inner + rest
    subjects = conjuncts(subject) if subject.dep in _SUBJECTS and subject.is_name else [subject]
    for one in subjects[:_MOST_ITEMS]:
        for item in conjuncts(first.head)[: _MOST_ITEMS * 4 // len(subjects)]:
            denied = qualifiers.of_argument(one) | qualifiers.of_argument(item)
            yield Statement(one, " ".join(wording), key, [Argument(item, first.link), *rest], found | denied, verb)


def _arguments(verb: Word, subject: Word) -> list[Argument]:
    """The object first, then the other phrases in the sentence's order, those before the verb last."""
    objects: list[Argument] = []
    phrases: list[Argument] = []
    fronted: list[Argument] = []
    for kid in verb.kids:
        dep = kid.dep
        if kid is subject:
            continue
        if dep in ("prep", "agent") or (dep == "dative" and kid.tag == "IN"):
            (phrases if kid.index > verb.index else fronted).extend(_prepositional(kid))
        elif dep in _OBJECTS:
            relative = kid.tag in _RELATIVE or (kid.lower == "that" and verb.dep == "relcl")
            if head := (antecedent(verb) if relative else kid):
                objects.append(Argument(head))
        elif dep == "npadvmod" or (dep == "advmod" and kid.index > verb.index and kid.lower not in _CONNECTIVES):
            (phrases if kid.index > verb.index else fronted).append(Argument(kid))
        elif (
            dep == "xcomp"
            or (dep == "ccomp" and (kid.index > verb.index or verb.lemma in qualifiers.REPORTING))
            or (
                dep == "advcl"
                and kid.index > verb.index
                and (kid.kid("mark", "aux", "advmod") or not phrases + objects)
            )
        ):
            phrases.append(Argument(kid))
    if not objects and verb.dep == "relcl" and not is_passive(verb) and not phrases and verb.kid(*_SUBJECTS) is subject:
        objects.append(Argument(verb.head))  # "the company Quillon acquired"
    if not objects and (shared := _shared_arguments(verb, subject, bool(phrases))):
        return shared + phrases + fronted
    if not objects:
        phrases.sort(
            key=lambda one: (one.head.head.dep != "agent", one.head.dep in ("advcl", "advmod"), is_time(one.head))
        )
    return objects + phrases + fronted


def _shared_arguments(verb: Word, subject: Word, has_own: bool) -> list[Argument]:
    """In "written and directed by X" the first verb has its arguments on the second."""
    partner = verb.kid("conj")
    if has_own or not partner or partner.index - verb.index > 3 or not partner.tag.startswith("V"):
        return []
    return _arguments(partner, subject)


def _prepositional(preposition: Word) -> Iterator[Argument]:
    link = preposition.lower
    if preposition.kid("pobj") is None and (inner := preposition.kid("prep")):
        preposition, link = inner, f"{link} {inner.lower}"
    elif (of := preposition.kid("pcomp")) and of.tag == "IN":
        preposition, link = of if of.kid("pobj") else preposition, f"{link} {of.lower}"  # because of, due to
    head = preposition.kid("pobj") or preposition.kid("pcomp")
    if head and head.tag not in _RELATIVE:
        yield Argument(head, link)
    for other in preposition.each("conj", "prep"):
        if other.tag in ("IN", "TO"):
            yield from _prepositional(other)
