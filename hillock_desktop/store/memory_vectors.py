"""The reads behind the vector index: embeddings in bulk, and which documents have changed.

Results cross into Python as one joined value, which is several times faster than a row for each passage.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.domain.documents import View
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible

DIMENSIONS = 384
_BATCH = 4096
_JOINED = "group_concat(v.passage_id), CAST(group_concat(v.embedding, '') AS BLOB)"
_LISTED = "json_each(?) j CROSS JOIN passage_vectors v ON v.passage_id = j.value"

Ids = NDArray[np.int64]
Vectors = NDArray[np.float32]


class Embedded(NamedTuple):
    passages: Ids
    documents: Ids
    vectors: Vectors


def last_change(vault: Vault) -> int:
    return int(vault.db.execute("SELECT coalesce(max(serial), 0) FROM document_changes").get)


def changed_since(vault: Vault, serial: int) -> Ids:
    query = "SELECT group_concat(document_id) FROM document_changes WHERE serial > ?"
    return id_array(vault.db.execute(query, (serial,)).get)


def visible_documents(vault: Vault, view: View, among: Ids | None = None) -> Ids:
    source, condition, params = _documents(view, among)
    return id_array(vault.db.execute(f"SELECT group_concat(d.id) FROM {source} WHERE {condition}", params).get)


def embedded_passages(vault: Vault, view: View | None, among: Ids | None = None, limit: int = -1) -> Ids:
    """The passages that have an embedding, in a view or (with None) anywhere, and among those documents."""
    source, condition, params = _documents(view, among)
    query = f"""SELECT group_concat(id) FROM (
        SELECT p.id FROM {source} CROSS JOIN passages p ON p.document_id = d.id
        CROSS JOIN passage_vectors v ON v.passage_id = p.id WHERE {condition} LIMIT ?)"""
    return id_array(vault.db.execute(query, (*params, limit)).get)


def embeddings(vault: Vault, passages: Ids) -> Iterator[Embedded]:
    """In batches, each a read of its own. Passages that have gone in the meantime are left out."""
    query = f"SELECT {_JOINED}, group_concat(p.document_id) FROM {_LISTED} CROSS JOIN passages p ON p.id = j.value"
    for start in range(0, len(passages), _BATCH):
        ids, packed, documents = vault.db.execute(query, (str(passages[start : start + _BATCH].tolist()),)).get
        yield Embedded(id_array(ids), id_array(documents), unpacked(packed))


def cosines(vault: Vault, passages: Ids, vector: Vectors) -> tuple[Ids, Vectors]:
    """Full-precision scores. It skips the join that `embeddings` makes, to halve the page reads."""
    found, scores = [], []
    for start in range(0, len(passages) + 1, _BATCH):
        listed = str(passages[start : start + _BATCH].tolist())
        ids, packed = vault.db.execute(f"SELECT {_JOINED} FROM {_LISTED}", (listed,)).get
        found.append(id_array(ids))
        scores.append(unpacked(packed) @ vector)
    return np.concatenate(found), np.concatenate(scores)


def id_array(joined: str | None) -> Ids:
    return np.fromstring(joined or "", np.int64, sep=",")


def unpacked(packed: bytes | None) -> Vectors:
    return np.frombuffer(packed or b"", "<f2").reshape(-1, DIMENSIONS).astype(np.float32)


def _documents(view: View | None, among: Ids | None) -> tuple[str, str, tuple[Any, ...]]:
    condition, params = ("1", ()) if view is None else visible(view)
    if among is None:
        return "documents d", condition, params
    # Left to itself, the planner walks a whole scope to find a few ids.
    return (
        "json_each(?) j CROSS JOIN documents d NOT INDEXED ON d.id = j.value",
        condition,
        (str(among.tolist()), *params),
    )
