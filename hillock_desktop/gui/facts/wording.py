"""A fact in words."""

from hillock_desktop.domain.facts import Fact, Qualifier, Standing

_MODALS = {
    **dict.fromkeys(("must", "shall", "should"), Qualifier.OBLIGED),
    **dict.fromkeys(("may", "might", "can", "could", "would"), Qualifier.HEDGED),
    "will": Qualifier.FUTURE,
}


def statement(fact: Fact) -> str:
    return " · ".join(filter(None, (fact.subject, fact.label, fact.object)))


def doubts(fact: Fact) -> str:
    """The qualifiers that the predicate does not show by itself."""
    shown = Qualifier.NEGATED | _MODALS.get(fact.predicate.partition(" ")[0], Qualifier.NONE)
    return ", ".join((fact.qualifiers & ~shown).labels)


def notes(fact: Fact) -> str:
    standing = "" if fact.standing is Standing.EXTRACTED else fact.standing.name.lower()
    return ", ".join(filter(None, (standing, doubts(fact), fact.time)))
