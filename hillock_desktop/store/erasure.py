"""The one way out of a vault: hide at once, delete in short writes, then clear the files of what was deleted."""

from collections.abc import Iterable

import apsw

from hillock_desktop.domain.errors import VaultError
from hillock_desktop.store import residue
from hillock_desktop.store.faults import explained
from hillock_desktop.store.rows import id_list
from hillock_desktop.store.vault import Vault

_IN = "IN (SELECT value FROM json_each(?))"
_ROWS_A_WRITE = 40  # a passage takes nearly 1 ms to delete from the index


def hide(db: apsw.Connection, ids: Iterable[int]) -> None:
    """From this commit on no read sees these documents. `purge` deletes them."""
    db.execute(f"UPDATE documents SET stage = -1 WHERE id {_IN}", (id_list(ids),))


def condemn(db: apsw.Connection, lineages: Iterable[int]) -> None:
    """Hides every version, and binds the vault to `finish` the erasure, at its next opening if need be."""
    db.execute(f"UPDATE documents SET stage = -1 WHERE lineage_id {_IN}", (id_list(lineages),))
    promise(db)


def promise(db: apsw.Connection) -> None:
    """Call in any transaction that deletes a user's text, and `finish` after it."""
    db.execute("INSERT INTO pending_erasures DEFAULT VALUES")


def is_pending(vault: Vault) -> bool:
    return bool(vault.db.execute("SELECT EXISTS (SELECT 1 FROM pending_erasures)").get)


def delete_passages(vault: Vault, condition: str, *params: str) -> None:
    """Those of the documents, aliased `d`, that meet the condition."""
    some = f"SELECT p.id FROM documents d CROSS JOIN passages p ON p.document_id = d.id WHERE {condition}"
    while vault.db.execute(f"SELECT EXISTS ({some})", params).get:
        with vault.write() as db:
            db.execute(f"DELETE FROM passages WHERE id IN ({some} LIMIT {_ROWS_A_WRITE})", params)


def clear_unpublished(vault: Vault, ids: Iterable[int]) -> None:
    """Removes the part of a text that a killed run had written."""
    condition, wanted = f"d.stage = 0 AND d.id {_IN}", id_list(ids)
    delete_passages(vault, condition, wanted)
    with vault.write() as db:
        db.execute(
            f"DELETE FROM sentences WHERE document_id IN (SELECT id FROM documents d WHERE {condition})", (wanted,)
        )


def purge(vault: Vault) -> None:
    """Deletes what is hidden. Triggers may hide more as it goes, such as an insight that has lost its source."""
    while vault.db.execute("SELECT EXISTS (SELECT 1 FROM documents WHERE stage < 0)").get:
        delete_passages(vault, "d.stage < 0")
        with vault.write() as db:
            db.execute(
                f"DELETE FROM documents WHERE id IN (SELECT id FROM documents WHERE stage < 0 LIMIT {_ROWS_A_WRITE})"
            )


def finish(vault: Vault, patience_ms: int = 20_000) -> None:
    """Returns only when no byte of what was deleted is left in the vault or its log."""
    last = vault.db.execute("SELECT max(id) FROM pending_erasures").get
    try:
        with explained(vault.path):
            purge(vault)
            with vault.write() as db:
                db.execute(
                    """UPDATE documents SET suggested_scope = NULL WHERE suggested_scope IS NOT NULL
                    AND NOT EXISTS (SELECT 1 FROM documents d WHERE d.scope = documents.suggested_scope)"""
                )
                residue.rename_index_keys(db)
            residue.clear_unused_space(vault, patience_ms)
    except VaultError as error:
        raise VaultError(
            f"It no longer answers, but its erasure will only finish at the next opening. {error}"
        ) from error
    with vault.write() as db:
        db.execute("DELETE FROM pending_erasures WHERE id <= ?", (last,))
    vault.sync()
