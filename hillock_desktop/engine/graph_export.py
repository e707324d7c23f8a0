"""Facts as CSV, JSON or GraphML."""

import csv
import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.facts import Fact
from hillock_desktop.domain.replies import Citation
from hillock_desktop.store import synapses
from hillock_desktop.store.graph import Graph

Claims = list[tuple[Fact, list[Citation]]]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write(path: Path, claims: Iterable[tuple[Fact, list[Citation]]], graph: Graph) -> int:
    writers: dict[str, Callable[[Path, Claims, Graph], None]] = {".csv": _csv, ".json": _json, ".graphml": _graphml}
    if path.suffix.lower() not in writers:
        raise BadRequest(f"Facts can be exported as {', '.join(writers)}. Give {path.name} one of those endings.")
    if path.exists() and path.samefile(graph.vault.path):
        raise BadRequest(f"{path} is the vault itself. Choose another name.")
    found = list(claims)
    writers[path.suffix.lower()](path, found, graph)
    return len(found)


def _csv(path: Path, claims: Claims, _: Graph) -> None:
    """A row for each sentence cited. Excel reads UTF-8 only after a byte order mark."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("subject", "predicate", "object", "time", "qualifiers", "document", "page", "quote"))
        for fact, citations in claims:
            claim = fact.subject, fact.label, fact.object, fact.time, " ".join(fact.qualifiers.labels)
            for cited in citations:
                writer.writerow(map(formula_safe, (*claim, cited.document, str(cited.page or ""), cited.quote)))


def formula_safe(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def _json(path: Path, claims: Claims, _: Graph) -> None:
    rows = [fact.to_json(citations) for fact, citations in claims]
    path.write_text(json.dumps(rows, ensure_ascii=False, indent=1), encoding="utf-8")


def _graphml(path: Path, claims: Claims, graph: Graph) -> None:
    """A value gets a node of its own, so that every fact is an edge."""
    import networkx

    def clean(**attributes: str) -> dict[str, str]:
        return {name: _NOT_XML.sub(" ", value) for name, value in attributes.items()}

    network = networkx.MultiDiGraph()
    for entity in graph.entities({id_ for fact, _ in claims for id_ in (fact.subject_id, fact.object_id)}).values():
        network.add_node(f"e{entity.id}", **clean(label=entity.name, kind=entity.kind.value))
    weights = {frozenset((synapse.first, synapse.second)): synapse.weight for synapse in synapses.current(graph)}
    for fact, citations in claims:
        target = f"e{fact.object_id}" if fact.object_id else f"v{fact.id}"
        if not fact.object_id:
            network.add_node(target, **clean(label=fact.object, kind="value"))
        document, quote = (citations[0].document, citations[0].quote) if citations else ("", "")
        qualifiers = " ".join(fact.qualifiers.labels)
        network.add_edge(
            f"e{fact.subject_id}", target, key=f"f{fact.id}",
            synapse=weights.get(frozenset((fact.subject_id, fact.object_id)), 0.0),
            **clean(label=fact.label, qualifiers=qualifiers, time=fact.time, document=document, quote=quote),
        )  # fmt: skip
    networkx.write_graphml(network, path)
