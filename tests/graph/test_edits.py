import threading

import pytest

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import BadRequest, Cancelled
from hillock_desktop.domain.facts import EditKind, Hop
from hillock_desktop.ingest.facts import extract_facts
from hillock_desktop.retrieval import chains
from hillock_desktop.store import edits, passages

TEXT = "Ivo Holt was born in Oulu. Norvik Ltd bought Alder Mills in 2016."


def overlay(shelf, document_id):
    found = edits.on_passages(shelf.engine.vault, passages.of_document(shelf.engine.vault, document_id))
    return [edit for own in found.values() for edit in own]


def test_a_rejection_outlives_a_new_version_and_can_be_undone(shelf):
    shelf.add("a.txt", TEXT)
    made = shelf.graph.reject(shelf.facts("Alder")[0].id)
    document = shelf.add("a.txt", f"Sara Penn lives in Cork. {TEXT}")
    assert not shelf.texts("Alder") and shelf.texts("Cork")
    [edit] = overlay(shelf, document)
    assert all(map(edit.forbids, ("Alder Mills", "Norvik", "yes", "2016")))
    shelf.graph.undo(made)
    assert shelf.texts("Alder") and not overlay(shelf, document)


def test_a_correction_replaces_the_fact_and_can_be_corrected_again(shelf):
    shelf.add("a.txt", TEXT)
    for town in ("Turku", "Vaasa"):
        shelf.graph.correct(shelf.facts("Holt")[0].id, "Ivo Holt", "born in", town)
    document = shelf.add("a.txt", f"{TEXT} Sara Penn lives in Cork.")
    assert shelf.texts("Holt") == ["Ivo Holt | born in | Vaasa"]
    assert [f.subject for f in shelf.graph.read(View()).follow(shelf.id("Vaasa"), Hop("born in", True))] == ["Ivo Holt"]
    [edit] = overlay(shelf, document)
    assert (edit.replacement("Oulu"), edit.replacement("Ivo Holt")) == ("Vaasa", None)
    with pytest.raises(BadRequest):
        shelf.graph.correct(shelf.facts("Holt")[0].id, "Ivo Holt", " ", "Turku")


def test_a_superseded_sentence_answers_nothing(shelf):
    document = shelf.add("a.txt", TEXT)
    with shelf.engine.vault.write():
        edits.edit_sentence(shelf.engine.vault, EditKind.SUPERSEDED, shelf.facts("Holt")[0].sentence_id)
    assert not shelf.texts("Holt")
    assert overlay(shelf, document)[0].forbids("anything")
    assert not edits.on_passages(shelf.engine.vault, passages.of_document(shelf.engine.vault, document), as_of=1.0)


def test_merging_and_splitting_change_chains_and_outlive_a_new_version(shelf):
    shelf.add("a.txt", "Bill Holt founded Norvik Ltd.")
    shelf.add("b.txt", "William Holt was born in Oulu.")
    other = shelf.add("c.txt", "William Holt was born in Derby.")

    def birthplaces():
        found = chains.walk(shelf.graph.read(View()), shelf.id("Norvik Ltd"), [Hop("founded by"), Hop("born in")])
        return sorted(chain.end for chain in found)

    assert birthplaces() == []
    shelf.graph.merge(shelf.id("Bill Holt"), shelf.id("William Holt"), View())
    assert birthplaces() == ["Derby", "Oulu"]
    shelf.graph.split(shelf.id("William Holt"), [other])
    shelf.add("a.txt", "Bill Holt founded Norvik Ltd. Sales rose.")
    shelf.add("c.txt", "William Holt was born in Derby. Sales fell.")
    assert birthplaces() == ["Oulu"]
    assert len(shelf.graph.read(View()).named_in("Who is William Holt?")[0].entities) == 2
    shelf.graph.undo(shelf.graph.edits(View())[0].id)
    assert birthplaces() == ["Derby", "Oulu"]


def test_synapses_outlive_a_new_version(shelf):
    shelf.add("a.txt", TEXT)
    shelf.graph.strengthen(View(), [shelf.id("Ivo Holt"), shelf.id("Oulu")])
    shelf.add("a.txt", f"{TEXT} Sales rose.")
    assert len(shelf.graph.synapses(View())) == 1


def test_the_stage_can_be_cancelled_and_run_again_without_doubling(shelf):
    document = shelf.engine.library.document(shelf.add("a.txt", TEXT))
    before, cancel = shelf.texts(), threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        extract_facts(shelf.engine.vault, shelf.engine.models, [document], cancel)
    extract_facts(shelf.engine.vault, shelf.engine.models, [document])
    assert shelf.texts() == before
