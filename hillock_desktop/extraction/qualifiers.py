"""Whether a clause asserts what it says, or denies, obliges, hedges, reports or supposes it."""

from hillock_desktop.domain.facts import REFUSING, Qualifier
from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction.lexicon import words

NONE, NEGATED, OBLIGED, HEDGED = Qualifier.NONE, Qualifier.NEGATED, Qualifier.OBLIGED, Qualifier.HEDGED
ATTRIBUTED, CONDITIONAL, FUTURE = Qualifier.ATTRIBUTED, Qualifier.CONDITIONAL, Qualifier.FUTURE

_MODALS = dict.fromkeys(("must", "shall", "should", "ought"), OBLIGED) | dict.fromkeys(("will", "wo", "'ll"), FUTURE)
_HEDGES = words(
    """allegedly reportedly supposedly purportedly possibly probably perhaps maybe apparently presumably likely unlikely
    potentially arguably seemingly almost nearly falsely wrongly mistakenly erroneously incorrectly hardly rarely"""
)
_DOUBTED = words("alleged supposed purported possible probable potential putative proposed would-be presumed rumoured")
_CONDITIONS = words("if unless whether provided assuming suppose supposing lest except")
_NOBODY = words("no neither none nobody nothing")
# What follows these is as true as the sentence itself.
_FACTIVE = words("know reveal confirm acknowledge note show demonstrate discover find realize realise learn prove mean")
_IMPLICATIVE = words("begin start continue manage go come use happen proceed help")
_OBLIGING = words("have require need oblige obligate agree undertake")
REPORTING = words(
    """say claim report allege state argue believe think suggest tell write add explain announce insist deny estimate
    predict expect warn assert contend maintain recall testify"""
)
_PASSED_DOWN = ATTRIBUTED | CONDITIONAL


def of_clause(verb: Word) -> Qualifier:
    return _own(verb) | _inherited(verb)


def of_noun(noun: Word) -> Qualifier:
    """For what an apposition or a possessive implies."""
    found = HEDGED if any(kid.lower in _DOUBTED or kid.lower in _HEDGES for kid in noun.kids) else NONE
    if any(kid.dep == "neg" for kid in noun.kids):
        found |= NEGATED
    return found


def of_argument(head: Word) -> Qualifier:
    """ "No tenant may sublet" and "sold neither A nor B" deny through their nouns."""
    while head.dep == "conj" and not head.head.tag.startswith("V") and not head.kid("neg", "det"):
        head = head.head
    for word in (head, *head.kids):
        if word.lower in _NOBODY or (word.dep == "neg" and not head.tag.startswith("V") and not head.kid("nummod")):
            return NEGATED
    return NEGATED if head.dep == "pobj" and head.head.kid("neg") else NONE


def _own(verb: Word) -> Qualifier:
    found = NONE
    for kid in verb.kids:
        dep, lower = kid.dep, kid.lower
        if dep == "punct":
            continue
        if dep == "neg" or lower in ("never", "neither") or (lower == "longer" and kid.kids):
            if not any(other.lower == "only" and other.index == kid.index + 1 for other in (*verb.kids, *kid.kids)):
                found |= NEGATED
        elif kid.tag == "MD" and dep == "aux":
            found |= _MODALS.get(lower, HEDGED)
        elif lower in _HEDGES:
            found |= HEDGED
        elif (dep in ("mark", "advmod") and lower in _CONDITIONS) or (dep in ("advcl", "prep") and _is_condition(kid)):
            found |= CONDITIONAL
        elif lower == "according" or (dep == "parataxis" and kid.lemma in REPORTING):
            found |= ATTRIBUTED
    return found


def _is_condition(clause: Word) -> bool:
    if clause.lower in _CONDITIONS or any(kid.lower in _CONDITIONS for kid in clause.kids):
        return True
    first = clause.kids[0] if clause.kids else clause
    is_inverted = first.dep in ("aux", "auxpass") and first.lower in ("had", "should", "were") and clause.dep == "advcl"
    return is_inverted or (clause.lower == "in" and first.lower in ("event", "case")) or first.lower == "extent"


def _inherited(verb: Word) -> Qualifier:
    head, dep = verb.head, verb.dep
    if head is verb:
        return NONE
    if dep == "conj" and head.tag.startswith("V"):
        above = of_clause(head)
        joiner = head.kid("cc")
        if joiner and joiner.lower == "nor":
            return above | NEGATED
        if verb.kid("nsubj", "nsubjpass", "aux", "auxpass") or verb.tag in ("VBD", "VBZ"):
            above &= _PASSED_DOWN
        elif joiner and joiner.lower == "but":
            above &= ~NEGATED
        return above | (HEDGED if joiner and joiner.lower == "or" and not above else NONE)
    if dep == "xcomp":
        return _under(head)
    if dep in ("ccomp", "csubj", "csubjpass", "pcomp"):
        if verb.index < head.index and dep == "ccomp" and head.lemma not in REPORTING:
            return NONE  # two sentences joined by a semicolon or a comma
        above = of_clause(head)
        return NONE if head.lemma in _FACTIVE and not above else ATTRIBUTED | (above & CONDITIONAL)
    if dep in ("acl", "relcl") and (mark := verb.kid("mark")) and mark.lower == "that":
        return NONE if head.lemma == "fact" else ATTRIBUTED  # "the rumour that ..."
    if dep == "acl" and verb.tag == "VB":
        return HEDGED
    while head.head is not head and not head.tag.startswith("V"):
        head = head.head
    if not head.tag.startswith("V"):
        return NONE
    above = of_clause(head)
    if dep == "advcl":
        opener = verb.kid("mark", "advmod")
        if opener and opener.lower in ("when", "whenever", "until", "once", "before", "after", "where", "so") and above:
            return CONDITIONAL
        return above & (_PASSED_DOWN if verb.kid("nsubj", "nsubjpass") else ~NEGATED)
    describes_a_kind = not verb.head.is_name and not any(kid.text == "," for kid in verb.head.kids)
    if describes_a_kind and verb.head.dep == "attr":
        return above  # "is not a film directed by X" does not say that X directed it
    return CONDITIONAL if above and describes_a_kind else above & _PASSED_DOWN


def _under(verb: Word) -> Qualifier:
    """What "plans to", "failed to" or "began to" makes of the verb after it."""
    above = of_clause(verb)
    if verb.lemma in _IMPLICATIVE:
        return above
    if REFUSING.match(f"{verb.lemma} to"):
        return above | (HEDGED if above & NEGATED else NEGATED)
    return above | (OBLIGED if verb.lemma in _OBLIGING else HEDGED)
