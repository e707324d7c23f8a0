"""What the full-text index knows about single words."""

import functools
import threading

import apsw

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.numbers import in_digits
from hillock_desktop.domain.words import WORD
from hillock_desktop.store.fulltext import normalised, quoted
from hillock_desktop.store.rows import select_rows
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible

_PASSAGES = "passages p CROSS JOIN documents d ON d.id = p.document_id"
_stemming = threading.Lock()


@functools.cache
def _stemmer() -> apsw.FTS5Tokenizer:
    return apsw.Connection(":memory:").fts5_tokenizer("porter", ["unicode61", "remove_diacritics", "2"])


def stem(word: str) -> str:
    """The word as the index holds it."""
    with _stemming:
        tokens = _stemmer()(normalised(word).encode(), apsw.FTS5_TOKENIZE_DOCUMENT, None, include_colocated=False)
    return "".join(str(token[-1]) for token in tokens) or word


@functools.lru_cache(maxsize=50_000)
def key(word: str) -> str:
    """What two words share when they are forms of one word, or spell one number."""
    return in_digits(word) or stem(word)


def keys(text: str) -> set[str]:
    """Of every word, and of each code written without its hyphen, so that "W-9" holds "w9"."""
    found = set(map(key, WORD.findall(text)))
    if "-" in text:
        found.update(key("".join(WORD.findall(chunk))) for chunk in text.split() if "-" in chunk and len(chunk) < 12)
    return found


def passage_count(vault: Vault, view: View) -> int:
    condition, params = visible(view)
    source = "documents d CROSS JOIN passages p ON p.document_id = d.id"
    return int(vault.db.execute(f"SELECT count(*) FROM {source} WHERE {condition}", params).get)


def frequency(vault: Vault, view: View, spellings: tuple[str, ...], ceiling: int) -> int:
    """How many passages hold one of the spellings. Counting stops at `ceiling`."""
    condition, params = visible(view)
    hits = f"passage_index CROSS JOIN {_PASSAGES} WHERE passage_index MATCH ? AND p.id = passage_index.rowid"
    query = " OR ".join(map(quoted, spellings))
    counted = f"SELECT count(*) FROM (SELECT 1 FROM {hits} AND {condition} LIMIT ?)"
    return int(vault.db.execute(counted, (query, *params, ceiling)).get)


def stems_from(vault: Vault, prefix: str) -> list[str]:
    """Of every scope: check each against the view before it has any effect."""
    vault.db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.stems USING fts5vocab(main, passage_index, row)")
    source = "temp.stems WHERE term >= ? AND term < ?"
    return [term for (term,) in select_rows(vault.db, "term", source, (prefix, prefix + "\U0010ffff"))]
