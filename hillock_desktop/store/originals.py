"""The vault's own copy of each file."""

import hashlib
from collections.abc import Iterator

import apsw

from hillock_desktop.domain.errors import UnreadableFile
from hillock_desktop.store.vault import Vault

CHUNK_BYTES = 4 * 1024 * 1024


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def register(db: apsw.Connection, content_hash: bytes, size: int) -> int:
    """The id under which these bytes are, or are to be, stored."""
    sql = "INSERT INTO originals (hash, size) VALUES (?, ?) ON CONFLICT DO UPDATE SET size = size RETURNING id"
    return int(db.execute(sql, (content_hash, size)).get)


def chunks(data: bytes) -> Iterator[tuple[int, memoryview]]:
    for ordinal, start in enumerate(range(0, len(data), CHUNK_BYTES)):
        yield ordinal, memoryview(data)[start : start + CHUNK_BYTES]


def add_chunk(db: apsw.Connection, original_id: int, ordinal: int, chunk: memoryview) -> None:
    """Does nothing if the chunk is there already, or if the file has been forgotten meanwhile."""
    sql = "INSERT OR IGNORE INTO original_chunks SELECT id, ?, ? FROM originals WHERE id = ?"
    db.execute(sql, (ordinal, chunk, original_id))


def store(db: apsw.Connection, data: bytes) -> int:
    original_id = register(db, digest(data), len(data))
    for ordinal, chunk in chunks(data):
        add_chunk(db, original_id, ordinal, chunk)
    return original_id


def read(vault: Vault, document_id: int) -> bytes:
    rows = vault.db.execute(
        """SELECT o.size, c.data FROM documents d JOIN originals o ON o.id = d.original_id
        LEFT JOIN original_chunks c ON c.original_id = o.id WHERE d.id = ? AND d.stage >= 0 ORDER BY c.ordinal""",
        (document_id,),
    ).fetchall()
    data = b"".join(chunk for _, chunk in rows if isinstance(chunk, bytes))
    if not rows or rows[0][0] != len(data):
        raise UnreadableFile("The vault holds no whole copy of this file. Add it again.")
    return data
