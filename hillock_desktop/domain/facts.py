"""The knowledge graph's values: entities, facts, resolved mentions, chains, synapses and the user's edits."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, IntFlag, StrEnum
from typing import Any, NamedTuple

from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.replies import Citation

_AUXILIARY = re.compile(r"(?:is|are|was|were|do|does|did|ha[sd]|have|can|could|may|might|must|shall|should|will|would)")

_NOBODY = re.compile(r"(?:no|neither|none|nobody|nothing)\b")
# Verbs that deny the one after them.
REFUSING = re.compile(r"\b(?:fail|refus|declin|forg[eo]t|neglect|ceas|stop|avoid|forb[ai]d|prohibit|den[yi])\w* \w")


class Qualifier(IntFlag):
    """Why a statement is something other than a plain assertion."""

    NONE = 0
    NEGATED = 1
    OBLIGED = 2  # must, shall
    HEDGED = 4  # may, might, reportedly, plans to
    ATTRIBUTED = 8  # somebody claims it
    CONDITIONAL = 16  # under an if or an unless
    FUTURE = 32

    @property
    def labels(self) -> list[str]:
        return [str(flag.name).lower() for flag in self]


class Standing(IntEnum):
    """What the user has done to a fact. Those up to CORRECTED are in force."""

    EXTRACTED = 0
    CORRECTED = 1  # typed by the user in place of a REPLACED one
    REJECTED = 2
    SUPERSEDED = 3
    REPLACED = 4


class EntityKind(StrEnum):
    PERSON = "person"
    ORGANISATION = "organisation"
    PLACE = "place"
    CODE = "code"
    NAME = "name"  # any other proper name
    CONCEPT = "concept"  # a common noun phrase; it belongs to its document and never joins two


@dataclass(frozen=True, slots=True)
class Entity:
    """`id` is a 52-bit hash of the name, so it is the same after a re-ingest. It does not fit Qt's `int`."""

    id: int
    name: str
    kind: EntityKind = EntityKind.NAME
    facts: int = 0
    documents: tuple[int, ...] = ()  # those that name it; the ones that are about it come first
    is_topic: bool = False  # some document is about it


@dataclass(frozen=True, slots=True)
class Fact:
    """One sentence's statement. The same claim in another sentence is another Fact with an equal `claim`."""

    subject: str
    predicate: str  # a name in `domain.predicates`, or else the sentence's own wording
    object: str
    subject_id: int = 0
    object_id: int = 0  # 0 where the object is a value: a date, an amount, a description
    qualifiers: Qualifier = Qualifier.NONE
    time: str = ""
    detail: str = ""  # the clause's other arguments, such as "for $4.5 million"
    sentence_id: int = 0
    naming_ids: tuple[int, ...] = ()  # other sentences to cite: they hold a name behind a pronoun, or a table's header
    document_id: int = 0
    standing: Standing = Standing.EXTRACTED
    id: int = 0

    @property
    def is_asserted(self) -> bool:
        """Only such a fact may answer as true."""
        return not self.qualifiers and self.standing <= Standing.CORRECTED

    @property
    def claim(self) -> tuple[int, str, int | str, int, str]:
        return self.subject_id, self.predicate, self.object_id or name_key(self.object), self.qualifiers, self.time

    @property
    def label(self) -> str:
        """The predicate as it is shown. `predicate` itself never holds a denial, so that opposites can be matched."""
        is_said = REFUSING.search(self.predicate) or _NOBODY.match(self.subject) or _NOBODY.match(self.object)
        if is_said or not self.qualifiers & Qualifier.NEGATED:
            return self.predicate
        first, _, rest = self.predicate.partition(" ")
        return f"{first} not {rest}".strip() if _AUXILIARY.fullmatch(first) else f"not {self.predicate}"

    @property
    def text(self) -> str:
        notes = ", ".join(filter(None, (self.time, *self.qualifiers.labels)))
        return f"{self.subject} | {self.label} | {self.object}" + (f" ({notes})" if notes else "")

    def to_json(self, citations: Iterable[Citation]) -> dict[str, Any]:
        standing = self.standing.name.lower() if self.standing else ""
        optional = {
            "qualifiers": self.qualifiers.labels,
            "time": self.time,
            "detail": self.detail,
            "standing": standing,
        }
        return {
            "id": self.id,
            "subject": self.subject,
            "predicate": self.label,
            "object": self.object,
            **{key: value for key, value in optional.items() if value},
            "citations": [citation.to_json() for citation in citations],
        }


@dataclass(frozen=True, slots=True)
class Mention:
    """`sentence.text[start:end]` stands for `name`."""

    sentence_id: int
    start: int
    end: int
    name: str
    naming_id: int  # the sentence that holds the name
    possessive: bool = False
    is_pronoun: bool = False  # otherwise a short name, an acronym, a defined term or "the film"


def substituted(text: str, mentions: Sequence[Mention]) -> str:
    """The sentence with each of its mentions, given in order, replaced by the name."""
    for mention in reversed(mentions):
        name = mention.name + "'s" * mention.possessive
        text = text[: mention.start] + name + text[mention.end :]
    return text


@dataclass(frozen=True, slots=True)
class Naming:
    """A name in a question. No entities: the name is unknown. Several: it is ambiguous."""

    start: int
    end: int
    text: str
    entities: tuple[Entity, ...]
    misspelt: bool = False


class Hop(NamedTuple):
    """A predicate to follow: from subject to object, or `backward`."""

    predicate: str
    backward: bool = False


@dataclass(frozen=True, slots=True)
class Chain:
    """Asserted facts that lead from an entity to `end`. Each still has to be checked against its sentence."""

    facts: tuple[Fact, ...]
    end: str
    end_id: int = 0
    proposed: bool = False  # found by a path vector, not by walking the graph


@dataclass(frozen=True, slots=True)
class Synapse:
    first: int
    second: int
    weight: float


class EditKind(StrEnum):
    REJECTED = "rejected"
    CORRECTED = "corrected"
    SUPERSEDED = "superseded"
    MERGED = "merged"
    SPLIT = "split"


Triple = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Edit:
    id: int
    kind: EditKind
    document_id: int
    old: Triple  # blank where the edit is of a whole sentence; for a merge or a split, the entity's name comes first
    new: Triple = ("", "", "")
    made_at: float = 0.0
    circumstances: tuple[str, ...] = ()  # a rejected fact's time and detail, which fall with it

    @property
    def text(self) -> str:
        old, new = (" | ".join(filter(None, triple)) for triple in (self.old, self.new))
        return f"{self.kind}: {old or 'a sentence'}" + (f" → {new}" if new else "")

    def forbids(self, answer: str) -> bool:
        """Whether the edited sentence may no longer give this answer. Its other facts still stand."""
        if not any(self.old) or name_key(answer) in ("yes", "no"):
            return True
        return any(_overlap(answer, part) for part in (self.old[0], self.old[2], *self.circumstances))

    def replacement(self, answer: str) -> str | None:
        """What the user put in the place of this answer."""
        if self.kind is EditKind.CORRECTED:
            for old, new in zip(self.old[::2], self.new[::2], strict=True):
                if old != new and _overlap(answer, old):
                    return new
        return None


def _overlap(first: str, second: str) -> bool:
    first, second = f" {name_key(first)} ", f" {name_key(second)} "
    return bool(first.strip() and second.strip()) and (first in second or second in first)


@dataclass(frozen=True, slots=True)
class FactQuery:
    text: str = ""  # every word must be in the subject, predicate, object or document name
    entity: int | None = None
    predicate: str | None = None
    withdrawn: bool = False  # also list rejected and superseded facts
    order: str = "id"  # id, subject, predicate, object, time, qualifiers, document or page
    descending: bool = False


@dataclass(frozen=True, slots=True)
class FactRow:
    """A fact with its source, for a table."""

    fact: Fact
    document: str
    page: int | None
    quote: str


@dataclass(frozen=True, slots=True)
class Profile:
    """What is known of one entity. The most telling facts come first."""

    entity: Entity
    aliases: tuple[str, ...]
    facts: tuple[FactRow, ...]
    synapses: tuple[tuple[Entity, float], ...]

    @property
    def text(self) -> str:
        lines = [f"{self.entity.name} ({self.entity.kind})"]
        if self.aliases:
            lines.append(f"Also: {', '.join(self.aliases)}")
        lines.append("Facts:" if self.facts else "No facts.")
        lines += [
            f"  {row.fact.text}  — {row.document}" + (f" p. {row.page}" if row.page else "") for row in self.facts
        ]
        lines.append("Synapses:" if self.synapses else "No synapses yet: they grow as questions are answered.")
        lines += [f"  {weight:.3f}  {other.name}" for other, weight in self.synapses]
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Subgraph:
    """Every fact and synapse joins two of `entities`. There is one fact for each claim."""

    entities: tuple[Entity, ...] = ()
    facts: tuple[Fact, ...] = ()
    synapses: tuple[Synapse, ...] = ()
    total_entities: int = 0  # in the whole view, shown or not


@dataclass(frozen=True, slots=True)
class Alias:
    entity_id: int
    text: str
    joins: bool = False  # a full name: other documents that use it mean this entity, unless it fits two


@dataclass(frozen=True, slots=True)
class Extraction:
    """Stage 3's product for one document."""

    entities: tuple[Entity, ...] = ()
    aliases: tuple[Alias, ...] = ()
    facts: tuple[Fact, ...] = ()
    mentions: tuple[Mention, ...] = ()
