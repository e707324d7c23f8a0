"""Resolved pronouns and short names."""

from collections.abc import Iterable

import apsw

from hillock_desktop.domain.facts import Mention
from hillock_desktop.store.rows import id_list, insert_rows
from hillock_desktop.store.vault import Vault


def insert(db: apsw.Connection, mentions: Iterable[Mention]) -> None:
    rows = [(m.sentence_id, m.start, m.end, m.name, m.naming_id, m.possessive, m.is_pronoun) for m in mentions]
    insert_rows(db, "mentions", rows, verb="INSERT OR REPLACE")


def of_sentences(vault: Vault, ids: Iterable[int]) -> dict[int, list[Mention]]:
    """In order within each sentence, and never overlapping. Sentences that have none are left out."""
    found: dict[int, list[Mention]] = {}
    rows = vault.db.execute(
        "SELECT * FROM mentions WHERE sentence_id IN (SELECT value FROM json_each(?)) ORDER BY sentence_id, start",
        (id_list(ids),),
    )
    for sentence, start, end, name, naming, possessive, is_pronoun in rows:
        mention = Mention(sentence, start, end, name, naming, bool(possessive), bool(is_pronoun))
        found.setdefault(sentence, []).append(mention)
    return found
