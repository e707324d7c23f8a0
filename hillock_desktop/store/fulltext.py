"""BM25 search over passages."""

import unicodedata
from collections.abc import Iterable

from hillock_desktop.domain.documents import View
from hillock_desktop.store import views
from hillock_desktop.store.rows import select_rows
from hillock_desktop.store.vault import Vault


def normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def quoted(term: str) -> str:
    """Whatever a user types is a phrase to look for, never FTS5 syntax."""
    return '"' + normalised(term).replace('"', '""').replace("\0", " ") + '"'


def search(vault: Vault, terms: Iterable[str], view: View, limit: int) -> list[tuple[int, float]]:
    """Passages that hold any of the terms, best first, each with its BM25 score (higher is better)."""
    return matching(vault, " OR ".join(dict.fromkeys(map(quoted, terms))), view, limit)


def matching(vault: Vault, query: str, view: View, limit: int) -> list[tuple[int, float]]:
    if not query:
        return []
    condition, params = views.visible(view)
    source = f"""(
        SELECT p.id, -bm25(passage_index) AS score
        FROM passage_index CROSS JOIN passages p ON p.id = passage_index.rowid CROSS JOIN documents d ON d.id = p.document_id
        WHERE passage_index MATCH ? AND {condition} ORDER BY score DESC LIMIT ?)"""
    rows = select_rows(vault.db, "id, score", source, (query, *params, limit))
    return sorted(((number, score) for number, score in rows), key=lambda hit: (-hit[1], hit[0]))
