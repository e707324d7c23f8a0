import csv
import json

import networkx
import pytest

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.facts import FactQuery, Hop
from hillock_desktop.ingest import paths
from hillock_desktop.retrieval import chains

PEOPLE = """Tuva Okeke studied under Henrik Vasala. She founded Norvik Optics. Henrik Vasala was born in Oulu.
Tomas Brand leads the Bergen office. Tomas Eide leads the Malmo office. Crate KT41 holds 3 valves."""


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Where was Henrik Vasala's teacher born?", [("Henrik Vasala", ["Henrik Vasala"])]),
        ("where was henrik vasala born", [("henrik vasala", ["Henrik Vasala"])]),
        ("What did Okeke found?", [("Okeke", ["Tuva Okeke"])]),
        ("Where was Henrik Vasalla born?", [("Henrik Vasalla", ["Henrik Vasala"])]),
        ("where was henrik vasalla born", [("henrik vasalla", ["Henrik Vasala"])]),
        ("Where was Hnerik Vasala born?", [("Hnerik Vasala", ["Henrik Vasala"])]),
        ("Where was Henrik Lindqvist born?", [("Henrik Lindqvist", [])]),
        ("What does Tomas lead?", [("Tomas", ["Tomas Brand", "Tomas Eide"])]),
        ("What does KT41 hold?", [("KT41", ["Crate KT41"])]),
        ("What does KT14 hold?", [("KT14", [])]),
        ("", []),
    ],
)
def test_names_in_a_question(shelf, question, expected):
    shelf.add("people.txt", PEOPLE)
    found = shelf.graph.read(View()).named_in(question)
    assert [(naming.text, sorted(entity.name for entity in naming.entities)) for naming in found] == expected


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1)])
def test_path_vectors_propose_chains_across_documents_in_any_order(shelf, order):
    texts = ["Tuva Okeke founded Norvik Optics.", "Tuva Okeke studied under Ivo Holt.", "Ivo Holt was born in Oulu."]
    ids = [shelf.add(f"{number}.txt", texts[number]) for number in order]
    start, hops = shelf.id("Norvik Optics"), [Hop("founded by"), Hop("studied under"), Hop("born in")]
    graph = shelf.graph.read(View())
    assert [(chain.end, chain.proposed) for chain in chains.propose(graph, start, hops)] == [("Oulu", True)]
    assert [chain.end for chain in chains.propose(graph, start, hops[:2])] == ["Ivo Holt"]
    assert [chain.end for chain in chains.walk(graph, start, hops)] == ["Oulu"]
    assert not chains.propose(graph, start, [hops[1], hops[0]])
    assert not chains.propose(graph, start, [hops[0], Hop("studied under", backward=True)])
    shelf.engine.library.forget(ids[:1])
    assert not chains.propose(shelf.graph.read(View()), start, hops)


def test_a_hub_has_bounded_paths_and_is_still_walked(shelf):
    firms = [f"Firm K{number}" for number in range(paths.HUB + 5)]
    shelf.add("hub.txt", " ".join(f"{firm} is based in Oulu." for firm in firms) + " Oulu is located in Finland.")
    assert shelf.engine.vault.db.execute("SELECT count(*) FROM hdc_reservoirs").get <= 2 * paths.PATHS_PER_ENTITY
    [chain] = chains.walk(shelf.graph.read(View()), shelf.id(firms[-1]), [Hop("based in"), Hop("located in")])
    assert chain.end == "Finland"


def test_a_name_joins_its_only_bearer_and_no_namesake(shelf):
    shelf.add("film.txt", "Cold Harbour was directed by Ian Barry.")
    shelf.add("one.md", "# Ian Barry (director)\n\nIan Barry is a director. He was born in Perth.")
    hops = [Hop("directed by"), Hop("born in")]
    assert [c.end for c in chains.propose(shelf.graph.read(View()), shelf.id("Cold Harbour"), hops)] == ["Perth"]
    shelf.add("two.md", "# Ian Barry (rower)\n\nIan Barry is a rower. He was born in Derby.")
    for find in (chains.propose, chains.walk):
        assert not find(shelf.graph.read(View()), shelf.id("Cold Harbour"), hops)


def test_a_one_word_name_joins_a_person_only_where_it_is_one(shelf):
    shelf.add("one.md", "# Paris (singer)\n\nParis (born 1967) is a singer.")
    shelf.add("song.txt", "Cold Harbour was written by Paris.")
    hops = [Hop("written by"), Hop("born on")]
    assert [c.end for c in chains.walk(shelf.graph.read(View()), shelf.id("Cold Harbour"), hops)] == ["1967"]
    shelf.add("city.txt", "Ivo Holt was born in Paris.")
    assert not chains.walk(shelf.graph.read(View()), shelf.id("Ivo Holt"), [Hop("born in"), Hop("born on")])


def test_common_nouns_never_join_documents(shelf):
    shelf.add("a.txt", "The tenant pays the rent.")
    shelf.add("b.txt", "The tenant keeps a dog.")
    assert len({fact.subject_id for fact in shelf.facts("tenant")}) == 2


def test_the_table_pages_sorts_and_filters(shelf):
    shelf.add("people.txt", PEOPLE + " Émile Zola lives in Paris.")
    query = FactQuery(order="subject", descending=True)
    total, rows = shelf.graph.facts(View(), query)
    assert [row.fact.subject for row in rows] == sorted((row.fact.subject for row in rows), key=str.lower, reverse=True)
    assert shelf.graph.facts(View(), query, 2, 3) == (total, rows[2:5])
    assert shelf.texts("éMILE paris") == ["Émile Zola | lives in | Paris"]
    assert shelf.texts("*") == shelf.texts("[") == shelf.texts("%'") == []
    with pytest.raises(BadRequest):
        shelf.graph.facts(View(), FactQuery(order="1; DROP TABLE facts"))


def test_a_claim_cites_every_sentence_that_states_it(shelf):
    shelf.add("people.txt", PEOPLE)
    shelf.add("other.txt", "Norvik Optics was founded by Tuva Okeke.")
    [(fact, citations)] = shelf.graph.claims(View(), FactQuery("founded"))
    assert [citation.quote[:8] for citation in citations] == ["She foun", "Tuva Oke", "Norvik O"]
    assert shelf.graph.citations(fact, View()) == citations


def test_overview_and_neighbourhood(shelf):
    shelf.add("people.txt", PEOPLE)
    overview = shelf.graph.overview(View(), limit=4)
    ids = {entity.id for entity in overview.entities}
    assert len(ids) <= 4 < overview.total_entities
    assert {end for fact in overview.facts for end in (fact.subject_id, fact.object_id)} == ids
    near, far = (shelf.graph.neighbourhood([shelf.id("Oulu")], View(), depth) for depth in (1, 2))
    assert [entity.name for entity in far.entities] == [*(entity.name for entity in near.entities), "Tuva Okeke"]


def test_synapses_grow_and_decay(shelf):
    shelf.add("people.txt", PEOPLE)
    pair, other = [shelf.id("Okeke"), shelf.id("Oulu")], [shelf.id("Tomas Eide")]
    for turn in (pair, pair, other, other, pair, other):
        shelf.graph.strengthen(View(), turn)
    weight = (0.15 + 0.15 * 0.85) * 0.99**2
    [(partner, now)] = shelf.graph.inspect("Okeke", View()).synapses
    assert (partner.name, now) == ("Oulu", pytest.approx((weight + 0.15 * (1 - weight)) * 0.99))


def test_exports(shelf, tmp_path):
    shelf.add("sheet.csv", "Item,Formula\nBig Sum,=1+2\n")
    shelf.add("people.txt", "Ivo Holt was not born in Oulu. Ivo Holt lives in Cork.")
    for suffix in ("csv", "json", "graphml"):
        assert shelf.graph.export(tmp_path / f"out.{suffix}", View()) == 3
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["object"] == "'=1+2"
    assert json.loads((tmp_path / "out.json").read_bytes())[1]["predicate"] == "not born in"
    labels = {label for *_, label in networkx.read_graphml(tmp_path / "out.graphml").edges(data="label")}
    assert labels == {"formula", "not born in", "lives in"}
    with pytest.raises(BadRequest, match="endings"):
        shelf.graph.export(tmp_path / "out.xls", View())


def test_the_commands(shelf, hillock):
    shelf.add("people.txt", PEOPLE)
    [fact] = map(json.loads, hillock("facts", "Oulu", "--json")[1].splitlines())
    assert (fact["subject"], fact["predicate"], fact["citations"][0]["document"]) == (
        "Henrik Vasala",
        "born in",
        "people.txt",
    )
    assert hillock("facts", "--correct", fact["id"], "Henrik Vasala", "born in", "Turku")[0] == 0
    assert "born in | Turku" in hillock("inspect", "Vasala")[1]
    assert "Oulu → Henrik Vasala | born in | Turku" in hillock("facts", "--edits")[1]
    assert hillock("facts", "--undo", 1)[0] == 0
    assert "Vasala" in json.loads(hillock("inspect", "henrik", "vasala", "--json")[1])["aliases"]
    for arguments, message in (
        (("inspect", "Tomas"), "fits 2"),
        (("inspect", "Nobody"), "Nothing is named"),
        (("facts", "--reject", 999), "gone"),
    ):
        status, _, error = hillock(*arguments)
        assert status == 1 and message in error
