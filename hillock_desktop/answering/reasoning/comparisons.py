"""Answering a comparison: each side's value is found as a question of its own, and code compares them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from hillock_desktop.answering.reasoning import english, links, values
from hillock_desktop.answering.reasoning.comparing import Comparison, Each, Ranking, Sameness, Scale
from hillock_desktop.answering.reasoning.grammar import Term
from hillock_desktop.answering.reasoning.links import Link, Wanted
from hillock_desktop.answering.reasoning.telling import Node, answered, told
from hillock_desktop.answering.reasoning.walker import Gap, Walker
from hillock_desktop.domain.facts import EntityKind
from hillock_desktop.domain.replies import Reply, refusal

Range = tuple[float, float]


def compare(walker: Walker, asked: Comparison) -> Reply:
    sides = []
    for option in asked.options:
        if isinstance(reached := walker.follow(option), Gap):
            return reached.refusal
        sides.append(reached)
    if isinstance(asked, Each):
        return _each(walker, asked, [side[0] for side in sides])
    return _rank(walker, asked, sides) if isinstance(asked, Ranking) else _same(walker, asked, sides)


def _measured(walker: Walker, sides: Sequence[list[Node]], measures: Sequence[Link]) -> list[list[Node]] | Gap:
    """Every side's values for one of the measures. The reader is asked only for the likeliest measure."""
    by_facts = [[[far for node in side for far in walker.by_facts(node, link)] for side in sides] for link in measures]
    is_person = any(node.entity and node.entity.kind is EntityKind.PERSON for side in sides for node in side)
    best = max(range(len(measures)), key=lambda at: (sum(map(bool, by_facts[at])), is_person == (at == 0)))
    found = []
    for side, known in zip(sides, by_facts[best], strict=True):
        if not (known := known or walker.by_reader(side[0], measures[best])):
            return Gap(side[0], measures[best].ask(side[0].text))
        found.append(known)
    return found


def _rank(walker: Walker, asked: Ranking, sides: Sequence[list[Node]]) -> Reply:
    rounds = [(link,) for link in asked.measures] if asked.scale is Scale.LIFESPAN else [asked.measures]
    found = []
    for measures in rounds:
        if isinstance(measured := _measured(walker, sides, measures), Gap):
            return measured.refusal
        found.append(measured)
    evidence = [node for measured in found for side in measured for node in side]
    ranges = _amounts(found[0]) if asked.scale is Scale.AMOUNT else _dates(found[0])
    if asked.scale is Scale.LIFESPAN:
        deaths = _dates(found[1])
        ranges = [(d[0] - b[1], d[1] - b[0]) for b, d in zip(ranges, deaths, strict=True)] if ranges and deaths else []
    ranges = [span if asked.highest else (-span[1], -span[0]) for span in ranges]
    beats_all = [all(mine[0] > other[1] for other in ranges if other is not mine) for mine in ranges]
    if not any(beats_all):
        return _undecided(evidence)
    winner = beats_all.index(True)
    if asked.is_yes_no:
        return answered("no" if winner else "yes", evidence)
    return answered(_name(asked.options[winner]), [*found[0][winner], *evidence])


def _name(option: Term) -> str:
    """With the documents' own capitals, where the question differs in nothing else."""
    typed = option.name.text
    return next((each.name for each in option.name.entities if each.name.casefold() == typed.casefold()), typed)


def _dates(sides: Sequence[list[Node]]) -> list[Range]:
    """In days. Where a side has several values, the range covers them all."""
    periods = [[period for node in side if (period := values.period(node.text))] for side in sides]
    if not all(periods):
        return []
    return [(min(p.start for p in side).toordinal(), max(p.end for p in side).toordinal() - 1) for side in periods]


def _amounts(sides: Sequence[list[Node]]) -> list[Range]:
    amounts = [[amount for node in side if (amount := values.amount(node.text))] for side in sides]
    if not all(amounts) or (len({amount.unit for side in amounts for amount in side}) > 1 and not _are_counts(amounts)):
        return []
    return [(min(amount.size for amount in side), max(amount.size for amount in side)) for side in amounts]


def _are_counts(amounts: Sequence[list[values.Amount]]) -> bool:
    """ "85 people" compares with a bare "140", but "$85" and "85 kg" do not."""
    return all(amount.is_count for side in amounts for amount in side)


def _undecided(evidence: Sequence[Node]) -> Reply:
    text, citations = told(evidence)
    return refusal(f"{text} That does not settle the comparison.", citations[:3])


def _same(walker: Walker, asked: Sameness, sides: Sequence[list[Node]]) -> Reply:
    is_country = asked.measure.wanted is Wanted.COUNTRY
    found = _measured(walker, sides, [links.COUNTRY if is_country else asked.measure])
    if isinstance(found, Gap):
        return found.refusal
    evidence = [node for side in found for node in side]
    verdicts = {_is_same(asked, first, second) for first, second in combinations(found, 2)}
    if None in verdicts or any(node.disputed for node in evidence):
        return _undecided(evidence)
    return answered("yes" if all(verdicts) else "no", evidence)


def _is_same(asked: Sameness, first: list[Node], second: list[Node]) -> bool | None:
    """None where the values are too coarse to tell."""
    one, other = (", ".join(node.text for node in side) for side in (first, second))
    if asked.measure.wanted is Wanted.COUNTRY or asked.noun == "country":
        mine, theirs = set(values.countries(one)), set(values.countries(other))
        return bool(mine & theirs) if mine and theirs else None
    if asked.measure.wanted is Wanted.TIME:
        if not (early := values.period(one)) or not (late := values.period(other)):
            return None
        if asked.noun in ("year", "age"):
            return early.start.year == late.start.year
        return None if values.agree(one, other, Wanted.TIME) and early != late else early == late
    if asked.noun == "state":
        mine, theirs = ({state for state in values.STATES if state in text} for text in (one, other))
        if mine and theirs:
            return bool(mine & theirs)
    if values.is_country(one) or values.is_country(other):
        return None
    if any(values.agree(a.text, b.text, Wanted.THING) for a in first for b in second):
        return True
    if (size := values.amount(one)) and (other_size := values.amount(other)):
        return size == other_size if size.unit == other_size.unit else None
    # Two descriptions may mean the same; two names, or two places of one rank, do not.
    are_names = all(node.entity and node.entity.kind is not EntityKind.CONCEPT for node in first + second)
    return False if are_names and asked.noun not in ("state", "region", "county", "province", "continent") else None


def _each(walker: Walker, asked: Each, sides: Sequence[Node]) -> Reply:
    verdicts: list[Node | None] = []
    for side in sides:
        verdict = _by_description(walker, side, asked.description)
        question = asked.question.replace("{}", side.text)
        verdicts.append(verdict or next((n for n in walker.read(side, question) if n.text in ("yes", "no")), None))
    said = [verdict.text if verdict else None for verdict in verdicts]
    evidence = [verdict for verdict in verdicts if verdict]
    if asked.is_choice and said.count("yes") == 1:
        chosen = said.index("yes")
        return answered(_name(asked.options[chosen]), sorted(evidence, key=lambda node: node.text != "yes"))
    if not asked.is_choice and ("no" in said or None not in said):
        return answered("no" if "no" in said else "yes", evidence)
    if None not in said:
        return _undecided(evidence)
    side = sides[said.index(None)]
    return Gap(side, asked.question.replace("{}", side.text)).refusal


def _by_description(walker: Walker, side: Node, description: str) -> Node | None:
    """Yes where it is described in those very words. No only where it is of another country."""
    if not side.entity or not description or re.search(r"\b(?:not|no|never)\b", description):
        return None
    facts = walker.descriptions(side.entity)
    wanted = english.roots(description)
    telling = [fact for fact in facts if wanted & english.roots(fact.object)]
    if telling and wanted <= english.roots(" ".join(fact.object for fact in telling)):
        return walker.stating(side, telling, "yes")
    if (countries := values.countries(description)) and values.is_country(description.removeprefix("from ").split()[0]):
        known = walker.by_facts(side, links.CITIZENSHIP)
        if known and set(countries).isdisjoint(country for node in known for country in values.countries(node.text)):
            return replace(known[0], text="no")
    return None
