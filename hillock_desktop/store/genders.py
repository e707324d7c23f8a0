"""The pronouns that documents use for an entity."""

from hillock_desktop.domain.facts import Entity
from hillock_desktop.store.rows import id_list
from hillock_desktop.store.vault import Vault

_DOCUMENTS_READ = 3


def pronouns_for(vault: Vault, entity: Entity) -> list[str]:
    """In lower case, the commonest first."""
    rows = vault.db.execute(
        """SELECT lower(substr(s.text, m.start + 1, m.stop - m.start)) AS pronoun
        FROM sentences s CROSS JOIN mentions m ON m.sentence_id = s.id
        WHERE s.document_id IN (SELECT value FROM json_each(?)) AND m.is_pronoun AND m.name = ?
        GROUP BY pronoun ORDER BY count(*) DESC""",
        (id_list(entity.documents[:_DOCUMENTS_READ]), entity.name),
    )
    return [pronoun for (pronoun,) in rows]
