"""The passages that documents open with, and those around given sentences."""

from collections.abc import Iterable

from hillock_desktop.store.rows import id_list
from hillock_desktop.store.vault import Vault


def first_passages(vault: Vault, document_ids: Iterable[int]) -> list[int]:
    rows = vault.db.execute(
        "SELECT (SELECT min(id) FROM passages WHERE document_id = wanted.value) FROM json_each(?) wanted",
        (id_list(document_ids),),
    )
    return [id_ for (id_,) in rows if id_]


def passages_holding(vault: Vault, sentence_ids: Iterable[int]) -> list[int]:
    rows = vault.db.execute(
        "SELECT DISTINCT passage_id FROM sentences WHERE id IN (SELECT value FROM json_each(?))",
        (id_list(sentence_ids),),
    )
    return [id_ for (id_,) in rows if id_]
