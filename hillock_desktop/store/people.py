"""Whom a pronoun can stand for."""

from hillock_desktop.domain.facts import Entity, EntityKind
from hillock_desktop.store.graph import Graph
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


def are_several(graph: Graph) -> bool:
    """Whether the view names more than one person."""
    rows = graph.vault.db.execute(
        f"""SELECT DISTINCT e.id FROM documents d CROSS JOIN entities e ON e.document_id = d.id
        WHERE e.kind = ? AND {graph.visible} LIMIT 2""",
        [EntityKind.PERSON.value, *graph.params],
    )
    return len(rows.fetchall()) > 1
