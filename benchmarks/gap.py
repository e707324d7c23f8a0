"""Pronoun resolution on GAP's development set (Webster, Recasens, Axelrod and Baldridge), from the snippet alone.

The resolver is not told the two candidate names. `--fit` fits its weights on the first half and saves them.
"""

import argparse
import csv
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Document, Passage, Sentence
from hillock_desktop.domain.locations import resources
from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction import pronouns
from hillock_desktop.extraction.extractor import extract
from hillock_desktop.extraction.reading import Reading
from hillock_desktop.extraction.referents import Cast, Referent
from hillock_desktop.formats.sentences import split
from hillock_desktop.models.runtime import Models

_PENALTY = 1.5


@dataclass
class Case:
    row: dict[str, str]
    spans: list[tuple[int, int]]
    named: dict[str, set[Referent]] = field(default_factory=lambda: {"A": set(), "B": set()})
    candidates: list[pronouns.Candidate] = field(default_factory=list)
    chosen: Referent | None = None

    def covers(self, column: str, reading: Reading, word: Word) -> bool:
        start = int(self.row[f"{column}-offset"]) - self.spans[reading.sentence.ordinal][0]
        return word.start < start + len(self.row[column]) and start < word.end

    def is_right(self, referent: Referent | None) -> bool:
        return all((referent in self.named[c]) == (self.row[f"{c}-coref"] == "TRUE") for c in "AB")


class Watched(pronouns.BuiltInResolver):
    def __init__(self, cast: Cast, case: Case) -> None:
        super().__init__(cast)
        self._case = case

    def resolve(self, reading: Reading) -> None:
        for column, named in self._case.named.items():
            found = [
                r for word, r in reading.referents.items() if word.is_name and self._case.covers(column, reading, word)
            ]
            named.update(found[-1:])
        super().resolve(reading)

    def choose(self, reading: Reading, pronoun: Word) -> Referent | None:
        chosen = super().choose(reading, pronoun)
        if self._case.covers("Pronoun", reading, pronoun):
            self._case.candidates, self._case.chosen = list(self.candidates(reading, pronoun)), chosen
        return chosen


def run(models: Models, rows: list[dict[str, str]]) -> list[Case]:
    cases = [Case(row, split(row["Text"])) for row in rows]
    documents = []
    for number, case in enumerate(cases):
        # Two backticks and two apostrophes stand for quotation marks; padding keeps the offsets.
        text = case.row["Text"].replace("``", ' "').replace("''", '" ')
        sentences = [Sentence(i, 0, Kind.PARAGRAPH, text[slice(*span)], id=i + 1) for i, span in enumerate(case.spans)]
        documents.append((Document(number, "snippet"), [Passage(tuple(sentences))]))
    waiting = iter(cases)
    watch: Callable[[Cast], Watched] = lambda cast: Watched(cast, next(waiting))  # noqa: E731
    for _ in extract(models, documents, resolver=watch):
        pass
    return cases


def score(cases: list[Case]) -> tuple[float, float, float]:
    pairs = [(case.chosen in case.named[c], case.row[f"{c}-coref"] == "TRUE") for case in cases for c in "AB"]
    right = sum(given and wanted for given, wanted in pairs)
    precision, recall = right / sum(given for given, _ in pairs), right / sum(wanted for _, wanted in pairs)
    return precision, recall, 2 * precision * recall / (precision + recall)


def fit(cases: list[Case]) -> dict[str, float]:
    """Maximises the probability of all the right candidates together, with a penalty on large weights."""
    usable = [case for case in cases if any(case.is_right(one.referent) for one in case.candidates)]
    flat = [(number, case, one) for number, case in enumerate(usable) for one in case.candidates]
    names = sorted({name for _, _, one in flat for name in one.features})
    features = np.array([[one.features.get(name, 0) for name in names] for _, _, one in flat])
    owner = np.array([number for number, _, _ in flat])
    right = np.array([case.is_right(one.referent) for _, case, one in flat])
    weights, squares = np.zeros(len(names)), np.full(len(names), 1e-8)
    for _ in range(600):
        odds = np.exp(features @ weights)
        wanted, given = (part / np.bincount(owner, part)[owner] for part in (odds * right, odds))
        gradient = (wanted - given) @ features - _PENALTY * weights
        squares += gradient**2
        weights += 0.5 * gradient / np.sqrt(squares)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    with (args.shared / "eval/extraction/gap-development.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    models, middle = Models(), len(rows) // 2
    if args.fit:
        fitted = json.dumps(fit(run(models, rows[:middle])), indent=1)
        (resources() / "pronoun_weights.json").write_text(fitted + "\n", encoding="utf-8")
        pronouns.weights.cache_clear()
    print("| GAP | Pronouns | Precision | Recall | F1 |\n|---|---|---|---|---|")
    for name, half in (("first half (fitted on)", rows[:middle]), ("second half (held out)", rows[middle:])):
        print(f"| {name} | {len(half)} | {' | '.join(f'{figure:.3f}' for figure in score(run(models, half)))} |")


if __name__ == "__main__":
    main()
