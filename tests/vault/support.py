"""Shared by the tests of the vault and its ingest."""

import subprocess
import sys
from pathlib import Path

from hillock_desktop.domain.documents import View
from hillock_desktop.store import passages

ROOT = Path(__file__).parents[2]
EVERYTHING = View(all_scopes=True)
HILLOCK = [sys.executable, str(ROOT / "main.py")]

_CONTENT = {
    "documents": "SELECT path, name, scope, stage, title, pages, error FROM documents",
    "originals": "SELECT hash, size FROM originals",
    "chunks": "SELECT data FROM original_chunks",
    "lineages": "SELECT count(*) FROM lineages",
    "sentences": "SELECT path, scope, ordinal, text FROM sentences JOIN documents d ON d.id = document_id",
    "index": "SELECT text, title FROM passage_index",
    "terms": "SELECT term, count(*) FROM passage_terms GROUP BY term",
    "vectors": "SELECT embedding, words FROM passage_vectors",
    "facts": "SELECT path, scope, subject, predicate, object FROM facts JOIN documents d ON d.id = document_id",
    "entities": "SELECT id, name FROM entities",
}


def content(vault):
    """What a vault knows, without the ids and times that depend on how it came to know it."""
    return {name: sorted(vault.db.execute(sql), key=repr) for name, sql in _CONTENT.items()}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def found(engine, word, view=EVERYTHING):
    """The texts of the passages that hold the word."""
    hits = passages.search(engine.vault, [word], view, 50)
    return [passage.text for passage in passages.load(engine.vault, [number for number, _ in hits])]


def bytes_on_disk(path):
    """Of the vault and every file beside it. Read by a child, since closing a file drops this process's locks."""
    files = [str(file) for file in path.parent.glob(f"{path.name}*")]
    script = "import sys; [sys.stdout.buffer.write(open(name, 'rb').read()) for name in sys.argv[1:]]"
    return subprocess.check_output([sys.executable, "-S", "-c", script, *files]).lower()


def prose(topic, paragraphs):
    return "\n\n".join(
        f"The {topic} depot number {n} opened in {1900 + n % 120}. It stores timber, salt and rope for the northern "
        f"fleet, and employs {n + 3} people during the long winter season."
        for n in range(paragraphs)
    )
