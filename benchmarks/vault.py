"""The store at 200 pages and at many: loading passages, BM25, opening, erasing and backing up.

The text is the evaluation kit's, repeated to size, so word frequencies are those of real prose.
"""

import argparse
import itertools
import json
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from hillock_desktop.domain.documents import Passage, PassageVectors, Stage, View
from hillock_desktop.domain.words import content_words
from hillock_desktop.engine.engine import Engine
from hillock_desktop.formats.text import text_blocks
from hillock_desktop.ingest.segment import segment
from hillock_desktop.store import documents, passages

WORDS_A_PAGE = 500
SUITES = ("wiki", "articles", "papers")


def fill(engine: Engine, texts: list[list[Passage]], pages: int) -> None:
    """Vectors are random bytes of the real size: they only have to take up room."""
    words = 0
    for number, text in enumerate(itertools.cycle(texts)):
        sizes = [len(passage.text.split()) for passage in text]
        with engine.vault.write() as db:
            document = documents.create(db, f"{number}.txt", stage=Stage.FACTS, scope="small" if number == 1 else "")
            ids = passages.insert(db, document, "", text)
            vectors = [PassageVectors(os.urandom(768), os.urandom(24 * size)) for size in sizes]
            passages.insert_vectors(db, dict(zip(ids, vectors, strict=True)))
        words += sum(sizes)
        if words >= pages * WORDS_A_PAGE:
            return


def milliseconds(jobs: Iterable[Callable[[], object]]) -> str:
    times = []
    for job in jobs:
        began = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - began))
    if len(times) < 20:
        return f"{statistics.median(times):,.0f} ms"
    return f"{statistics.median(times):.1f} ms (p95 {statistics.quantiles(times, n=20)[-1]:.1f})"


def measure(folder: Path, texts: list[list[Passage]], questions: list[str], pages: int) -> dict[str, str]:
    with Engine(folder / f"{pages}.hillock") as engine:
        fill(engine, texts, pages)
        vault, rng = engine.vault, random.Random(0)
        count = vault.db.execute("SELECT count(*) FROM passages").get
        samples = [rng.sample(range(1, count + 1), 100) for _ in range(100)]
        terms = [content_words(question) for question in questions]
        vault.sync()
        return {
            "Passages": f"{count:,}",
            "File": f"{vault.path.stat().st_size / 1e6:,.0f} MB",
            "Load 100 passages": milliseconds(lambda ids=ids: passages.load(vault, ids) for ids in samples),
            "BM25, best 50": milliseconds(lambda t=t: passages.search(vault, t, View(), 50) for t in terms),
            "Open": milliseconds([lambda: Engine(vault.path).close()] * 5),
            "Forget one document": milliseconds([lambda: engine.library.forget([1])]),
            "Back up": milliseconds([lambda: engine.keeping.backup(folder / f"{pages}.backup")]),
            "Encrypt": milliseconds([lambda: engine.keeping.set_passphrase("a long passphrase")]),
            "Forget one document, encrypted": milliseconds([lambda: engine.library.forget([2])]),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--full", action="store_true", help="20,000 pages instead of 2,000")
    args = parser.parse_args()
    suites = [json.loads((args.shared / f"eval/suites/{name}.json").read_text(encoding="utf-8")) for name in SUITES]
    texts = [segment(text_blocks(text)) for suite in suites for text in suite["documents"].values()]
    questions = [case["question"] for suite in suites for case in suite["questions"][:50]]
    sizes = (200, 20_000 if args.full else 2_000)
    with tempfile.TemporaryDirectory() as folder:
        columns = [measure(Path(folder), texts, questions, pages) for pages in sizes]
    print(f"| | {' | '.join(f'{pages:,} pages' for pages in sizes)} |\n|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main()
