"""Latency, recall and memory of the memory operations as one vault grows. Times leave out the embedding.

    python -m benchmarks.memory_scale           # to 100,000 notes
    python -m benchmarks.memory_scale --full    # to a million; needs 3 GB of disk

Vectors are clustered like real ones. A story is a blend of two real sentence embeddings, and each memory and each cue
scatters around a story with the covariance of the real embeddings.
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.memories import Strategy, Weights
from hillock_desktop.engine.engine import Engine
from hillock_desktop.formats.sentences import split
from hillock_desktop.models.encoders import Embedder
from hillock_desktop.models.network import Floats
from hillock_desktop.models.runtime import Models
from hillock_desktop.store.memory_notes import ticks
from hillock_desktop.store.rows import insert_rows

REAL_SENTENCES = 1500
STORIES = 20_000
BATCH = 20_000
FIRST_DAY, DAYS = datetime(2015, 1, 1), 3650
SMALL_SCOPE_EVERY = 1000

# Notes ?1 to ?2 as `remember` and the indexer leave them; ids are equal in all tables. Half stand in causal chains.
_FILL = """
    INSERT INTO lineages SELECT id FROM fresh;
    INSERT INTO documents (id, lineage_id, scope, stage, valid_from, is_note, name, added_at, facts_written)
        SELECT id, id, iif(id % {small} = 0, 'small', ''), 3, {now}, 1, 'Note n' || id, {now}, 1 FROM fresh;
    INSERT INTO passages (id, document_id, headings, context, part) SELECT id, id, '[]', '[]', '' FROM fresh;
    INSERT INTO sentences (id, document_id, passage_id, ordinal, block, kind, marks, place, text)
        SELECT id, id, id, 0, 0, 'paragraph', 0, '', text FROM fresh;
    INSERT INTO passage_index (rowid, text, title) SELECT id, text, '' FROM fresh;
    INSERT INTO passage_vectors SELECT id, embedding, zeroblob(8 * 48) FROM fresh;
    INSERT INTO notes SELECT id, id, text, 0.5, '[]', starts, starts + 86400, 1 FROM fresh;
    INSERT INTO events SELECT starts, id, starts + 86400, id, NULL FROM fresh ORDER BY starts;
    INSERT INTO causal_edges SELECT id, id * 7919 % (id - 1) / 2 + 1 FROM fresh WHERE id > 2 AND id % 4 = 0;
    INSERT INTO causal_edges SELECT id, id - 1 FROM fresh WHERE id > 2 AND id % 4 = 1;
    INSERT INTO note_links SELECT id, 'caused_by', id - 1, NULL FROM fresh WHERE id % 4 = 2;
    INSERT INTO indexed_documents SELECT id FROM fresh;
    INSERT OR REPLACE INTO vault_settings SELECT 'memory_indexed', max(serial) FROM document_changes;
    DELETE FROM fresh;
"""


class KnownEmbeddings(Embedder):
    """Answers from memory, so that no time goes on embedding."""

    def __init__(self) -> None:
        super().__init__()
        self.cues: dict[str, Floats] = {}
        self.embed_tokens = cache(self.embed_tokens)  # type: ignore[method-assign]

    def embed(self, texts: Any) -> Floats:
        return self.cues[texts[0]][None] if texts[0] in self.cues else super().embed(texts)


class Clusters:
    def __init__(self, real: Floats) -> None:
        self.random = np.random.default_rng(0)
        variances, axes = np.linalg.eigh(np.cov(real.T))
        self._scatter = (axes * np.sqrt(variances.clip(0))).T.astype(np.float32)
        first, second = (real[self.random.integers(len(real), size=STORIES)] for _ in range(2))
        self._stories = 0.6 * first + 0.35 * second + 0.3 * self._noise(STORIES)

    def draw(self, count: int) -> Floats:
        # Some stories are far more common than others.
        vectors = self._stories[(STORIES * self.random.random(count) ** 2).astype(int)] + 0.7 * self._noise(count)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _noise(self, count: int) -> Floats:
        return self.random.standard_normal((count, len(self._scatter)), np.float32) @ self._scatter


class GrowingVault:
    """Also keeps each cue's true ten nearest notes of the shared scope."""

    def __init__(self, path: Path, texts: list[str], clusters: Clusters, cues: Floats) -> None:
        self.path, self._texts, self._clusters, self._cues = path, texts, clusters, cues
        self.size = 0
        self.nearest = np.zeros((len(cues), 10), np.int64)
        self.cosines = np.full((len(cues), 10), -1, np.float32)

    def grow(self, size: int) -> None:
        with Engine(self.path) as engine:
            db = engine.vault.db
            db.execute("PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA journal_mode = OFF").fetchall()
            db.execute("CREATE TEMP TABLE fresh (id INTEGER PRIMARY KEY, text, starts, embedding)")
            first = int(db.execute("SELECT coalesce(max(id), 0) + 1 FROM passages").get)
            for start in range(self.size, size, BATCH):
                ids = np.arange(start, min(size, start + BATCH)) + first - self.size
                vectors = self._clusters.draw(len(ids)).astype("<f2")
                self._keep_nearest(ids, vectors.astype(np.float32))
                starts = ticks(FIRST_DAY) + 86_400 * self._clusters.random.integers(DAYS, size=len(ids))
                texts = (self._texts[number % len(self._texts)] for number in ids.tolist())
                with engine.vault.write():
                    insert_rows(
                        db, "fresh", list(zip(ids.tolist(), texts, starts.tolist(), map(bytes, vectors), strict=True))
                    )
                    db.execute(_FILL.format(small=SMALL_SCOPE_EVERY, now=time.time()))
            db.pragma("journal_mode", "wal")
        self.size = size

    def _keep_nearest(self, ids: Any, vectors: Floats) -> None:
        shared = ids % SMALL_SCOPE_EVERY != 0
        cosines = np.hstack([self.cosines, self._cues @ vectors[shared].T])
        best = np.argpartition(-cosines, 10)[:, :10]
        earlier = np.take_along_axis(self.nearest, best.clip(max=9), 1)
        self.nearest = np.where(best < 10, earlier, ids[shared][(best - 10).clip(0)])
        self.cosines = np.take_along_axis(cosines, best, 1)


def timed(work: Callable[[Any], object], inputs: Iterable[Any], clock: Callable[[], float]) -> str:
    times = []
    for one in inputs:
        start = clock()
        work(one)
        times.append(1000 * (clock() - start))
    return f"{np.percentile(times, 50):.2f} / {np.percentile(times, 99):.2f}"


def measure(
    vault: GrowingVault, models: Models, cues: list[str], texts: list[str], clock: Callable[[], float]
) -> dict[str, str]:
    chance, view, small = random.Random(0), View(), View(frozenset({"small"}))
    months = [f"{FIRST_DAY + timedelta(chance.randrange(DAYS)):%B %Y}" for _ in cues]
    ids = [f"n{number}" for number in vault.nearest[:, 0]]
    before = psutil.Process().memory_info().rss
    with Engine(vault.path, models=models) as engine:
        memory = engine.memory

        def recall(strategy: Strategy, inputs: list[str], seen: View = view) -> str:
            memory.recall(inputs[-1], seen, strategy)
            return timed(lambda cue: memory.recall(cue, seen, strategy), inputs, clock)

        started = time.perf_counter()
        memory.recall(cues[0], view)
        answered = time.perf_counter()
        engine.vectors.warm_up(view)
        row = {"first recall, s": f"{answered - started:.2f}", "index ready, s": f"{time.perf_counter() - started:.1f}"}
        row["similarity"] = recall(Strategy.SIMILARITY, cues)
        row["added memory, MB"] = f"{(psutil.Process().memory_info().rss - before) / 1e6:.0f}"
        by_relevance = (memory.recall(cue, view, weights=Weights(1, 0, 0, 0)) for cue in cues)
        hits = [
            len({one.memory.passage_id for one in found} & set(true))
            for found, true in zip(by_relevance, vault.nearest.tolist(), strict=True)
        ]
        row["recall@10"] = f"{np.mean(hits) / 10:.3f}"
        row["cosine of the 1st / 10th"] = f"{vault.cosines.max(1).mean():.2f} / {vault.cosines.min(1).mean():.2f}"
        row["similarity, with a scope"] = recall(Strategy.SIMILARITY, cues, small)
        row["temporal: a month"] = recall(Strategy.TEMPORAL, [f"what happened in {month}" for month in months])
        row["temporal: a subject"] = recall(Strategy.TEMPORAL, cues)
        row["temporal: both"] = recall(
            Strategy.TEMPORAL, [f"{cue} in {month}" for cue, month in zip(cues, months, strict=True)]
        )
        row["causal: from an id"] = recall(Strategy.CAUSAL, ids)
        row["causal: from text"] = recall(Strategy.CAUSAL, cues)
        row["remember"] = timed(lambda text: memory.remember(text, "new"), texts[: len(cues)], clock)
    return row | {"vault, MB": f"{vault.path.stat().st_size / 1e6:.0f}"}


def real_sentences(shared: Path) -> list[str]:
    """About as long as notes."""
    suites = (shared / "eval" / "suites" / f"{name}.json" for name in ("wiki", "articles", "hotpot", "papers"))
    texts = [text[:20_000] for suite in suites for text in json.loads(suite.read_bytes())["documents"].values()]
    found = [text[start:end] for text in texts for start, end in split(text) if 50 < end - start < 110]
    return random.Random(0).sample([one for one in found if one.endswith(".") and "\n" not in one], REAL_SENTENCES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+", help="instead of the usual ones")
    parser.add_argument("--cues", type=int, default=1000)
    parser.add_argument("--cpu", action="store_true", help="the calling thread's CPU time, for a busy machine")
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    args = parser.parse_args()
    sizes = args.sizes or [10_000, 100_000, *[300_000, 1_000_000] * args.full]
    models, texts = Models(), real_sentences(args.shared)
    models.embedder = embedder = KnownEmbeddings()
    clusters = Clusters(embedder.embed(texts))
    vectors = clusters.draw(args.cues)
    embedder.cues = {f"subject x{number}": vector for number, vector in enumerate(vectors)}
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        vault = GrowingVault(Path(folder, "vault.hillock"), texts, clusters, vectors)
        for size in sizes:
            vault.grow(size)
            columns.append(
                measure(vault, models, list(embedder.cues), texts, time.thread_time if args.cpu else time.perf_counter)
            )
    print("| Notes (times in ms, p50 / p99) |", " | ".join(f"{size:,}" for size in sizes), "|")
    print("|---" * (len(sizes) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(column[name] for column in columns), "|")


if __name__ == "__main__":
    main()
