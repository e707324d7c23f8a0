"""Which stored entity ids are one entity, in one view."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from hillock_desktop.domain.documents import View
from hillock_desktop.store.rows import id_list, select_rows
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible


def seen(view: View, *, unpublished: bool = False) -> tuple[str, list[Any]]:
    """A condition on `documents d`: in the view, and with its facts published."""
    condition, params = visible(view)
    return f"({condition})" + ("" if unpublished else " AND d.facts_written"), list(params)


class Identities:
    """Joins entities by their full-name aliases and the user's merges. It remembers, so keep it for one read only."""

    def __init__(self, vault: Vault, view: View, *, unpublished: bool = False) -> None:
        self._vault = vault
        self._visible, self._params = seen(view, unpublished=unpublished)
        self._canonical: dict[int, int] = {0: 0}
        self._members: dict[int, set[int]] = {}

    def canonical(self, ids: Iterable[int]) -> dict[int, int]:
        """A mapping that holds at least these ids."""
        if unknown := set(ids).difference(self._canonical):
            joined = self._joined(unknown)
            self._canonical.update({id_: self._merged(joined.get(id_, id_)) for id_ in unknown})
        return self._canonical

    def of(self, id_: int) -> int:
        return self.canonical([id_])[id_]

    def members(self, id_: int) -> list[int]:
        """Every id under which documents store this entity."""
        return sorted(self.all_members([id_]))

    def all_members(self, ids: Iterable[int]) -> dict[int, int]:
        """Every stored id of these entities, with its canonical one."""
        ids = list(ids)
        canonical = self.canonical(ids)
        roots = {canonical[id_] for id_ in ids}
        if unknown := roots.difference(self._members):
            merged = unknown | {source for source in self._merges if self._merged(source) in unknown}
            rows = select_rows(
                self._vault.db,
                "a.joins",
                f"""json_each(?) wanted CROSS JOIN aliases a ON a.entity_id = wanted.value
                CROSS JOIN documents d ON d.id = a.document_id WHERE a.joins IS NOT NULL AND {self._visible}""",
                [id_list(merged), *self._params],
            )
            candidates = merged | {other for (other,) in rows}
            canonical = self.canonical(candidates)
            self._members.update({root: {root} for root in unknown})
            for other in candidates:
                if canonical[other] in unknown:
                    self._members[canonical[other]].add(other)
        return {member: root for root in roots for member in self._members[root]}

    def _joined(self, ids: set[int]) -> dict[int, int]:
        """A name joins the one entity that has it as an alias, unless a document is about that very name.

        A person's one-word name joins only where it is known for a person's: "Paris" is seldom the singer.
        """
        rows = self._vault.db.execute(
            f"""SELECT a.joins, a.entity_id FROM json_each(?) wanted CROSS JOIN aliases a ON a.joins = wanted.value
            CROSS JOIN documents d ON d.id = a.document_id WHERE {self._visible} AND NOT EXISTS (
                SELECT 1 FROM entities e CROSS JOIN documents d ON d.id = e.document_id
                WHERE e.id = a.joins AND {self._visible} AND (e.is_topic OR NOT instr(a.key, ' ') AND e.kind != 'person'
                AND (SELECT kind FROM entities WHERE id = a.entity_id AND document_id = a.document_id) = 'person'))""",
            [id_list(ids), *self._params, *self._params],
        )
        owners = defaultdict(set)
        for name, owner in rows:
            owners[name].add(owner)
        return {name: found.pop() for name, found in owners.items() if len(found) == 1}

    def _merged(self, id_: int) -> int:
        while id_ in self._merges:
            id_ = self._merges[id_]
        return id_

    @cached_property
    def _merges(self) -> dict[int, int]:
        rows = self._vault.db.execute(
            f"""SELECT e.entity_id, e.target_id FROM edits e WHERE e.target_lineage_id IS NOT NULL
            AND EXISTS (SELECT 1 FROM documents d WHERE d.lineage_id = e.lineage_id AND {self._visible})
            AND EXISTS (SELECT 1 FROM documents d WHERE d.lineage_id = e.target_lineage_id AND {self._visible})
            ORDER BY e.id""",
            self._params * 2,
        )
        merges: dict[int, int] = {}
        for source, target in rows:
            # Merges made in separate scopes can meet in a wider view; joining roots keeps them free of cycles.
            while source in merges:
                source = merges[source]
            while target in merges:
                target = merges[target]
            if source != target:
                merges[source] = target
        return merges
