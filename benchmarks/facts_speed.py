"""The facts stage's throughput, and the graph's reads at 100,000 facts (5,000 without --full)."""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.domain.facts import FactQuery, Hop
from hillock_desktop.engine.engine import Engine
from hillock_desktop.ingest.facts import extract_facts
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval import chains
from hillock_desktop.store import documents, passages

_BATCH = 200  # documents, as the pipeline hands them over


def throughput(models: Models, folder: Path, name: str, source: Path) -> None:
    with Engine(folder / f"{name}.hillock", models=models) as engine:
        engine.library.ingest([source], until=Stage.TEXT)
        listed = documents.listed(engine.vault, View())
        found = passages.of_documents(engine.vault, [document.id for document in listed])
        prose = sum(s.kind in (Kind.PARAGRAPH, Kind.ITEM, Kind.ASIDE) for passage in found for s in passage.sentences)
        wall, cpu = time.perf_counter(), time.process_time()
        for start in range(0, len(listed), _BATCH):
            extract_facts(engine.vault, models, listed[start : start + _BATCH])
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        facts = engine.vault.db.execute("SELECT count(*) FROM facts").get
        print(f"| {name} | {prose:,} | {facts:,} | {wall:.2f} | {cpu:.2f} | {prose / wall:,.0f} |")


def reads(models: Models, folder: Path, size: int) -> None:
    chance = random.Random(1)
    people = [f"Anna {''.join(chance.choices('aeioubdgklmnrst', k=9)).title()}" for _ in range(size // 4)]
    rows = (
        f"{who},{chance.choice(people)},Town T{number % 300},Firm F{number % 900},{number}"
        for number, who in enumerate(people)
    )
    (folder / "people.csv").write_text("\n".join(["Name,Father,Birthplace,Employer,Badge", *rows]), encoding="utf-8")
    with Engine(folder / "reads.hillock", models=models) as engine:
        engine.library.ingest([folder / "people.csv"], until=Stage.TEXT)
        extract_facts(engine.vault, models, listed := documents.listed(engine.vault, View()))
        with engine.vault.write() as db:  # publishes the facts without waiting for the vectors
            documents.update(db, [document.id for document in listed], facts_written=1)
        graph, view, hops = engine.graph, View(), [Hop("father"), Hop("born in")]
        start = graph.inspect(people[0], view).entity.id
        orders = iter(("subject", "object", "predicate", "document", "page"))
        words = iter(people)
        work: dict[str, Callable[[], object]] = {
            "sort the table anew": lambda: graph.facts(view, FactQuery(order=next(orders))),
            "filter it": lambda: graph.facts(view, FactQuery(next(words))),
            "a further page": lambda: graph.facts(view, FactQuery(), size // 2),
            "names in a question": lambda: graph.read(view).named_in(f"Who is the father of {people[1]}?"),
            "a misspelt name": lambda: graph.read(view).named_in(f"Who is the father of {people[1]}x?"),
            "chains from path vectors": lambda: chains.propose(graph.read(view), start, hops),
            "chains by walking": lambda: chains.walk(graph.read(view), start, hops),
            "inspect": lambda: graph.inspect(start, view),
            "neighbourhood": lambda: graph.neighbourhood([start], view, 2),
            "overview": lambda: graph.overview(view),
        }
        print(f"\n| Read, at {graph.facts(view)[0]:,} facts | Median ms | CPU ms |\n|---|---|---|")
        for name, run in work.items():
            times = []
            for _ in range(5):
                wall, cpu = time.perf_counter(), time.process_time()
                run()
                times.append((time.perf_counter() - wall, time.process_time() - cpu))
            print(
                f"| {name} | {' | '.join(f'{1000 * statistics.median(one):.1f}' for one in zip(*times, strict=True))} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--full", action="store_true")
    args = parser.parse_args()
    models = Models()
    began = time.perf_counter()
    models.parser.knows("load", "verb")
    print(f"Loading the parser took {time.perf_counter() - began:.2f} s, which the table leaves out.\n")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "leads").mkdir()
        articles = json.loads((args.shared / "eval/suites/2wiki.json").read_bytes())["documents"]
        for number, text in enumerate(list(articles.values())[: None if args.full else 200]):
            (folder / "leads" / f"{number}.md").write_text(text, encoding="utf-8")
        print("| Input | Sentences of prose | Facts | Seconds | CPU seconds | Sentences/s |\n|---|---|---|---|---|---|")
        throughput(models, folder, "encyclopedia leads", folder / "leads")
        for name in ("cloud-service-agreement.md", "annual-report.pdf")[: 1 + args.full]:
            throughput(models, folder, name, args.shared / "eval/documents" / name)
        reads(models, folder, 100_000 if args.full else 5_000)


if __name__ == "__main__":
    main()
