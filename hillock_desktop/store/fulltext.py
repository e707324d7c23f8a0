"""BM25 search over passages."""

import re
import unicodedata
from collections.abc import Iterable

from hillock_desktop.domain.documents import View
from hillock_desktop.store import views
from hillock_desktop.store.rows import id_list, select_rows
from hillock_desktop.store.vault import Vault

# Thai, Lao, kana and Han are written without spaces. With each character a token, a word is found as a phrase.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


def normalised(text: str) -> str:
    return text if text.isascii() else _UNSPACED.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))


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
        FROM passage_index CROSS JOIN passages p ON p.id = passage_index.rowid
        CROSS JOIN documents d ON d.id = p.document_id
        WHERE passage_index MATCH ? AND {condition} ORDER BY score DESC LIMIT ?)"""
    rows = select_rows(vault.db, "id, score", source, (query, *params, limit))
    return sorted(((number, score) for number, score in rows), key=lambda hit: (-hit[1], hit[0]))


def find(vault: Vault, typed: str, view: View, limit: int) -> list[tuple[int, list[str]]]:
    """Passages that hold every typed word, the last perhaps unfinished; each with the words of it that matched."""
    words = [quoted(word) for word in typed.split() if any(map(str.isalnum, word))]
    if not words:
        return []
    if not typed[-1].isspace() and len(typed.split()[-1]) > 1:
        words[-1] += "*"
    query = f"text : ({' '.join(words)})"
    ids = [number for number, _ in matching(vault, query, view, limit)]
    marked = dict(
        vault.db.execute(
            """SELECT rowid, highlight(passage_index, 0, char(2), char(3)) FROM passage_index
            WHERE passage_index MATCH ? AND +rowid IN (SELECT value FROM json_each(?))""",
            (query, id_list(ids)),
        )
    )
    return [(number, re.findall("\x02(.*?)\x03", marked[number])) for number in ids if number in marked]
