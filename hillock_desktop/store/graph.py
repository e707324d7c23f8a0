"""Reading the knowledge graph. Needs no model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import Entity, EntityKind, Fact, Hop, Naming
from hillock_desktop.domain.names import hashed, name_key
from hillock_desktop.domain.predicates import PREDICATES
from hillock_desktop.store import facts, namings
from hillock_desktop.store.identities import Identities, seen
from hillock_desktop.store.rows import id_list, select_rows, to_json
from hillock_desktop.store.vault import Vault

_AMONG = "IN (SELECT value FROM json_each(?))"
_TOUCHING = f"(f.subject_id {_AMONG} OR f.object_id != 0 AND f.object_id {_AMONG})"


class Graph:
    """The graph as one view sees it. Cheap to make; make one for each question, as it remembers what it has read.

    Facts that the user withdrew are never returned. Denied and hedged ones are, except by `follow`: check
    `Fact.is_asserted`. Every entity id that comes out is canonical.
    """

    def __init__(self, vault: Vault, view: View, *, unpublished: bool = False) -> None:
        self.vault = vault
        self.view = view
        self.identities = Identities(vault, view, unpublished=unpublished)
        self.visible, self.params = seen(view, unpublished=unpublished)

    def named_in(self, question: str) -> list[Naming]:
        return namings.find(self, question)

    def about(self, entity_id: int, limit: int = -1) -> list[Fact]:
        """Facts with the entity at either end."""
        members = id_list(self.identities.members(entity_id))
        return self._facts(_TOUCHING, [members, members], limit)

    def follow(self, entity_id: int, hop: Hop) -> list[Fact]:
        """Asserted facts that lead away from the entity by this hop. `far_end` says where to."""
        ends = ["f.subject_id", "f.object_id != 0 AND f.object_id"]
        known = PREDICATES.get(hop.predicate)
        ends = ends if known and known.symmetric else [ends[hop.backward]]
        condition = " OR ".join(f"{end} {_AMONG}" for end in ends)
        members = id_list(self.identities.members(entity_id))
        return self._facts(
            f"({condition}) AND +f.predicate = ? AND NOT f.qualifiers", [*[members] * len(ends), hop.predicate]
        )

    def far_end(self, fact: Fact, entity_id: int) -> tuple[str, int]:
        """The name and id at the other end of the fact."""
        if fact.subject_id == self.identities.of(entity_id):
            return fact.object, fact.object_id
        return fact.subject, fact.subject_id

    def of_sentences(self, ids: Iterable[int]) -> list[Fact]:
        return self._facts(f"f.sentence_id {_AMONG}", [id_list(ids)])

    def by_ids(self, ids: Iterable[int]) -> list[Fact]:
        return self._facts(f"f.id {_AMONG}", [id_list(ids)])

    def between(self, ids: Iterable[int]) -> list[Fact]:
        """Facts with both ends among these entities."""
        members = id_list(self.identities.all_members(ids))
        return self._facts(f"f.subject_id {_AMONG} AND +f.object_id {_AMONG}", [members, members])

    def linked_pairs(self, ids: Iterable[int] | None = None) -> set[tuple[int, int]]:
        """The subject and object of each fact between two entities: all of them, or those that touch `ids`."""
        members = [] if ids is None else [id_list(self.identities.all_members(ids))] * 2
        rows = select_rows(
            self.vault.db,
            "f.subject_id, f.object_id",
            f"""facts f CROSS JOIN documents d ON d.id = f.document_id
            WHERE {_TOUCHING if members else "1"} AND +f.object_id != 0 AND {facts.IN_FORCE} AND {self.visible}""",
            [*members, *self.params],
        )
        canonical = self.identities.canonical(id_ for row in rows for id_ in row)
        return {(canonical[a], canonical[b]) for a, b in rows if canonical[a] != canonical[b]}

    def concepts(self) -> set[int]:
        source = f"entities e CROSS JOIN documents d ON d.id = e.document_id WHERE e.kind = ? AND {self.visible}"
        return {id_ for (id_,) in select_rows(self.vault.db, "e.id", source, [EntityKind.CONCEPT.value, *self.params])}

    def size(self) -> int:
        """How many distinct names the view holds."""
        source = f"entities e CROSS JOIN documents d ON d.id = e.document_id WHERE {self.visible}"
        return int(self.vault.db.execute(f"SELECT count(DISTINCT e.id) FROM {source}", self.params).get)

    def entities(self, ids: Iterable[int]) -> dict[int, Entity]:
        """By the ids asked for; those that the view does not hold are left out."""
        ids = list(ids)
        canonical = self.identities.canonical(ids)
        root_of = self.identities.all_members(ids)
        rows = self.vault.db.execute(
            f"""SELECT e.id, e.name, e.kind, e.is_topic, e.facts, e.document_id FROM json_each(?) wanted
            CROSS JOIN entities e ON e.id = wanted.value CROSS JOIN documents d ON d.id = e.document_id
            WHERE {self.visible} ORDER BY e.is_topic DESC, e.facts DESC, e.document_id""",
            [id_list(root_of), *self.params],
        )
        grouped = defaultdict(list)
        for row in rows:
            grouped[root_of[row[0]]].append(row)
        return {id_: _entity(canonical[id_], grouped[canonical[id_]]) for id_ in ids if canonical[id_] in grouped}

    def aliases(self, entity_id: int) -> list[str]:
        rows = self.vault.db.execute(
            f"""SELECT min(a.alias) FROM aliases a JOIN documents d ON d.id = a.document_id
            WHERE a.entity_id {_AMONG} AND {self.visible} GROUP BY a.key ORDER BY length(a.key) DESC""",
            [id_list(self.identities.members(entity_id)), *self.params],
        )
        return [alias for (alias,) in rows]

    def owners(self, keys: Iterable[str], limit: int = -1) -> dict[str, set[int]]:
        """The entities that go by each of these name keys: up to `limit`, the one of that very name among them."""
        found: dict[str, set[int]] = {}
        for key in self.stored_keys(keys):
            rows = self.vault.db.execute(
                f"""SELECT DISTINCT a.entity_id FROM aliases a CROSS JOIN documents d ON d.id = a.document_id
                WHERE a.key = ? AND {self.visible} ORDER BY a.entity_id != ? LIMIT ?""",
                [key, *self.params, hashed(key), limit],
            )
            if ids := [id_ for (id_,) in rows]:
                canonical = self.identities.canonical(ids)
                found[key] = {canonical[id_] for id_ in ids}
        return found

    def stored_keys(self, keys: Iterable[str]) -> set[str]:
        """Whatever the view, as is `keys_from`: both only narrow down what to ask `owners`."""
        source = "json_each(?) wanted WHERE EXISTS (SELECT 1 FROM aliases WHERE key = wanted.value)"
        return {key for (key,) in select_rows(self.vault.db, "wanted.value", source, [to_json(list(keys))])}

    def keys_from(self, prefix: str, shortest: int, longest: int) -> list[str]:
        packed = self.vault.db.execute(
            "SELECT group_concat(key, '|') FROM aliases WHERE key >= ? AND key < ? AND length(key) BETWEEN ? AND ?",
            (prefix, prefix + "\U0010ffff", shortest, longest),
        ).get
        return packed.split("|") if packed else []

    def search(self, text: str, limit: int) -> list[Entity]:
        """Entities with a name that holds the text: exact matches first, then the best connected."""
        if not (key := name_key(text)):
            return []
        rows = self.vault.db.execute(
            f"""SELECT e.id FROM aliases a JOIN entities e ON e.id = a.entity_id AND e.document_id = a.document_id
            JOIN documents d ON d.id = a.document_id WHERE instr(a.key, ?) AND {self.visible}
            GROUP BY e.id ORDER BY max(a.key = ?) DESC, sum(e.facts) DESC LIMIT ?""",
            [key, *self.params, key, limit],
        )
        return list(dict.fromkeys(self.entities([id_ for (id_,) in rows]).values()))

    def _facts(self, condition: str, params: list[Any], limit: int = -1) -> list[Fact]:
        rows = self.vault.db.execute(
            f"""SELECT {facts.COLUMNS} FROM facts f CROSS JOIN documents d ON d.id = f.document_id
            WHERE {condition} AND {facts.IN_FORCE} AND {self.visible} ORDER BY +f.id LIMIT ?""",
            [*params, *self.params, limit],
        )
        return self.joined([facts.from_row(row) for row in rows])

    def joined(self, found: list[Fact]) -> list[Fact]:
        """The same facts with canonical ids."""
        canonical = self.identities.canonical(id_ for fact in found for id_ in (fact.subject_id, fact.object_id))
        return [
            fact
            if (ends := (canonical[fact.subject_id], canonical[fact.object_id])) == (fact.subject_id, fact.object_id)
            else replace(fact, subject_id=ends[0], object_id=ends[1])
            for fact in found
        ]


def _entity(id_: int, rows: Sequence[Sequence[Any]]) -> Entity:
    own = next((row for row in rows if row[0] == id_), rows[0])
    kind = next((row[2] for row in (own, *rows) if row[2] != EntityKind.NAME), EntityKind.NAME)
    documents = tuple(dict.fromkeys(row[5] for row in rows))
    return Entity(id_, own[1], EntityKind(kind), sum(row[4] for row in rows), documents, bool(rows[0][3]))
