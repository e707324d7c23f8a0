"""What `secure_delete` leaves behind. In a test, about 1 erased word in 400 survived it in one of these two places."""

import os

import apsw

from hillock_desktop.store import connections
from hillock_desktop.store.vault import Vault

_PAGES_A_READ = 16  # SQLite's file layer moves less than 128 KiB a call
_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}  # by a b-tree page's first byte; on every other page that is 0 or 1
_ATTEMPTS = 50


def rename_index_keys(db: apsw.Connection) -> None:
    """FTS5 finds a page of its index by the start of its first word, and keeps that key when the word is deleted.

    The next word that still exists sorts between the same neighbours, so it serves as well.
    """
    keys = db.execute(
        """SELECT segid, term, (SELECT CAST(v.term AS BLOB) FROM passage_terms v
            WHERE v.term >= CAST(substr(i.term, 2) AS TEXT) LIMIT 1)
        FROM passage_index_idx i WHERE length(term) > 1"""
    ).fetchall()
    for segment, key, word in keys:
        assert isinstance(key, bytes) and isinstance(word, bytes | None)
        if word is None:
            db.execute("DELETE FROM passage_index_idx WHERE segid = ? AND term = ?", (segment, key))
        elif not word.startswith(key[1:]):
            sql = "UPDATE passage_index_idx SET term = ? WHERE segid = ? AND term = ?"
            db.execute(sql, (key[:1] + word, segment, key))


def clear_unused_space(vault: Vault, patience_ms: int) -> None:
    """When SQLite moves rows between pages, stale copies stay in the pages' unused middle. Also empties the log."""
    if vault.passphrase:
        vault.rebuild()  # encrypted pages can only be changed through SQLite
        vault.truncate_log(patience_ms)
        return
    for _ in range(_ATTEMPTS):
        vault.truncate_log(patience_ms)
        with vault.write() as db:
            # With the write lock held and the log empty, nobody else writes to the file.
            if os.path.getsize(f"{vault.path}-wal") == 0:
                _zero_gaps(vault, db)
                # A commit makes every other connection drop its cached pages, which it might write back.
                db.execute("REPLACE INTO vault_settings VALUES ('swept', random())")
                db.release_memory()
                return
    raise apsw.BusyError


def _zero_gaps(vault: Vault, db: apsw.Connection) -> None:
    """Only bytes that mean nothing change, so a power cut halfway does no harm. See sqlite.org/fileformat.html."""
    size, count = db.pragma("page_size"), db.pragma("page_count")
    zeros = bytes(size)
    with connections.raw_file(vault.path, writable=True) as file:
        for first in range(1, count, _PAGES_A_READ):  # page 0 holds the schema alone
            pages = file.xRead(size * min(_PAGES_A_READ, count - first), size * first)
            for page in range(0, len(pages), size):
                if header := _HEADER_BYTES.get(pages[page]):
                    start = page + header + 2 * int.from_bytes(pages[page + 3 : page + 5])
                    end = page + int.from_bytes(pages[page + 5 : page + 7])
                    if start < end <= page + size and pages[start:end] != zeros[: end - start]:
                        file.xWrite(zeros[: end - start], size * first + start)
        file.xSync(apsw.SQLITE_SYNC_NORMAL)
