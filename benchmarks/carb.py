"""Open extraction on CaRB's development set (Bhardwaj, Aggarwal and Mausam; crowd-labelled).

It scores the extractor's statements as the sentence words them, before names are linked and predicates routed.
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

from hillock_desktop.extraction import clauses, nominals, tokens
from hillock_desktop.models.parser import Parser

Tuple = tuple[str, str, str]


def labelled(shared: Path) -> dict[str, list[Tuple]]:
    tuples = defaultdict(list)
    for line in (shared / "eval/extraction/carb-dev.tsv").read_text(encoding="utf-8").splitlines():
        sentence, predicate, subject, *rest = (part.strip() for part in line.split("\t"))
        tuples[sentence].append((subject, predicate, " ".join(part for part in rest if not part.startswith("C: "))))
    return tuples


def as_typed(sentence: str) -> str:
    """CaRB's sentences have spaces around their punctuation, which no document has."""
    text = sentence.replace("`` ", '"').replace(" ''", '"').replace(" - ", "-").replace("\\/", "/")
    return re.sub(r"(?<=[($]) | (?=[,.;:%)?!](?!\d)|'s\b|n't\b|' )", "", text)


def predicted(sentences: list[str]) -> list[list[Tuple]]:
    parser = Parser()
    cut = [tokens.cut(as_typed(sentence), parser) for sentence in sentences]
    tokens.parse(parser, cut)
    found = ((*clauses.statements(words), *nominals.statements(words)) for words in cut)
    return [list(dict.fromkeys(statement.as_tuple() for statement in statements)) for statements in found]


def match(label: Tuple, guess: Tuple) -> tuple[float, float]:
    """Precision and recall over the words that each slot shares. With none shared in the predicate, both are 0."""
    wanted, given = ([Counter(re.findall(r"\w+", slot.lower())) for slot in one] for one in (label, guess))
    shared = [(first & second).total() for first, second in zip(wanted, given, strict=True)]
    if not shared[1]:
        return 0, 0
    return sum(shared) / sum(map(Counter.total, given)), sum(shared) / sum(map(Counter.total, wanted))


def score(labels: list[list[Tuple]], guesses: list[list[Tuple]]) -> tuple[float, float, float]:
    precise = recalled = 0.0
    for wanted, given in zip(labels, guesses, strict=True):
        table = {(i, j): match(label, guess) for i, label in enumerate(wanted) for j, guess in enumerate(given)}
        recalled += sum(max((table[i, j][1] for j in range(len(given))), default=0) for i in range(len(wanted)))
        while table:
            best = max(table, key=lambda pair: table[pair][0])
            precise += table[best][0]
            table = {pair: value for pair, value in table.items() if pair[0] != best[0] and pair[1] != best[1]}
    precision, recall = precise / sum(map(len, guesses)), recalled / sum(map(len, labels))
    return precision, recall, 2 * precision * recall / (precision + recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    labels = labelled(parser.parse_args().shared)
    wanted, given = list(labels.values()), predicted(list(labels))
    middle = len(wanted) // 2
    print("| CaRB | Sentences | Precision | Recall | F1 |\n|---|---|---|---|---|")
    for name, half in (("first half (tuned on)", slice(middle)), ("second half (held out)", slice(middle, None))):
        figures = " | ".join(f"{figure:.3f}" for figure in score(wanted[half], given[half]))
        print(f"| {name} | {len(wanted[half])} | {figures} |")


if __name__ == "__main__":
    main()
