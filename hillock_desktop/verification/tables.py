"""Which cells of a row a question can mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hillock_desktop.domain.blocks import Cell
from hillock_desktop.domain.questions import YEAR, Question
from hillock_desktop.domain.words import content_words
from hillock_desktop.store.terms import key

COLUMNS_READ = 6
PERIOD = re.compile(r"(?i)(?:for the |fiscal )*years? end(?:ed|ing)(?: \w+ \d+,?)?")


@dataclass(frozen=True, slots=True)
class Choice:
    columns: tuple[int, ...]  # worth reading, after the row's label
    best: int | None  # where the question's words single one out


def choose(question: Question, cells: Sequence[Cell]) -> Choice | None:
    """None where the row is about other years than the question's."""
    columns = list(range(1, len(cells)))
    years = {index: set(YEAR.findall(cells[index].column)) for index in columns}
    if any(years.values()):
        wanted = set(question.years) - set(YEAR.findall(cells[0].text)) or {max(set().union(*years.values()))}
        if not any(wanted & own for own in years.values()):
            return None
        columns = [index for index in columns if wanted & years[index] or not years[index]]

    asked = _stems(question.ask)
    # A cell whose text the question gives picks the row, and is not what is asked for.
    given = [index for index, cell in enumerate(cells) if (own := _stems(cell.text)) and own <= asked]
    asked_of_columns = asked.difference(*(_stems(cells[index].text) for index in given))
    fit = {index: _fit(_stems(cells[index].column), asked_of_columns) for index in columns if index not in given}
    if given and 0 not in given:
        fit[0] = _fit(_stems(cells[0].column), asked_of_columns)
    ranked = sorted(fit, key=lambda index: -fit[index])
    stands_out = len(ranked) == 1 or (len(ranked) > 1 and fit[ranked[0]] > max(fit[ranked[1]], 0))
    kept = [index for index in ranked if fit[index] > 0][:2] if stands_out and len(cells) > 4 else []
    read = {*(kept or ranked[:COLUMNS_READ]), *given} - {0}
    return Choice(tuple(sorted(read)), ranked[0] if stands_out else None)


def _stems(text: str) -> set[str]:
    return set(map(key, content_words(text)))


def _fit(column: set[str], asked: set[str]) -> float:
    """Shared words count, and among equals the column with the fewest others."""
    return len(column & asked) - 0.01 * len(column - asked) if column & asked else 0.0
