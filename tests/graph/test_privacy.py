from itertools import combinations

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.facts import Hop
from hillock_desktop.retrieval import chains

SECRET = """# Ivo Holt

Ivo Zzyxq Holt (born 1950) is a chemist. He studied under Qwertz Plugh. Plugh was born in Xyzzyville.
The Frobnitz Safety Board (FSB) employs Ivo Holt."""
WORDS = ("zzyxq", "qwertz", "plugh", "xyzzy", "frobnitz", "grault")


def everything(shelf, view):
    """All that the graph can be made to say in a view."""
    graph, reader = shelf.graph, shelf.graph.read(view)
    said = [graph.facts(view), list(graph.claims(view)), graph.overview(view), graph.edits(view), graph.synapses(view)]
    said += [graph.counts(view), graph.find("o", view)]
    said += [[n.entities for n in reader.named_in(f"Who is {name}?")] for name in ("Plugh", "Qwertz Plughh", "FSB")]
    for name in ("Ivo Holt", "Norvik Ltd", "Sara Penn", "Plug"):
        try:
            profile = graph.inspect(name, view)
        except BadRequest as error:
            said.append(str(error))
            continue
        hops = [Hop("founded by"), Hop("studied under")]
        said += [profile, graph.neighbourhood([profile.entity.id], view, 3)]
        said += [find(reader, profile.entity.id, hops) for find in (chains.propose, chains.walk)]
    return repr(said)


def fill(shelf):
    shelf.add("shared.txt", "Ivo Holt founded Norvik Ltd. Sara Penn lives in Cork.")
    shelf.add("other.txt", "Paul Dunn married Sara Penn.", "blue")
    before = everything(shelf, View()), everything(shelf, View(frozenset({"blue"})))
    document = shelf.add("secret.md", SECRET, "red")
    red = View(frozenset({"red"}))
    for view in (red, View(frozenset({"red", "blue"})), View(all_scopes=True)):
        for pair in combinations(("Ivo Holt", "Norvik Ltd", "Plugh"), 2):
            shelf.graph.strengthen(view, [shelf.id(name, view) for name in pair])
    shelf.graph.correct(shelf.facts("Xyzzyville", red)[0].id, "Qwertz Plugh", "born in", "Grault")
    shelf.graph.merge(shelf.id("Sara Penn", red), shelf.id("Plugh", red), red)
    assert all(word in everything(shelf, red).lower() for word in WORDS)
    return document, before


def test_a_scope_changes_nothing_outside_it(shelf):
    document, before = fill(shelf)
    assert (everything(shelf, View()), everything(shelf, View(frozenset({"blue"})))) == before
    shelf.engine.library.move([document], "green")
    assert "plugh" not in everything(shelf, View(frozenset({"red"}))).lower()
    assert "grault" in everything(shelf, View(frozenset({"green"}))).lower()


def test_forgetting_leaves_no_byte_and_no_row(shelf):
    document, _ = fill(shelf)
    plugh = shelf.id("Plugh", View(all_scopes=True))
    shelf.engine.library.forget([document])
    vault = shelf.engine.vault
    stored = b"".join(path.read_bytes() for path in vault.path.parent.glob(f"{vault.path.name}*")).lower()
    assert not [word for word in WORDS if word.encode() in stored]
    assert vault.db.execute("SELECT count(*) FROM synapses WHERE ? IN (first, second)", (plugh,)).get == 0
    assert vault.db.execute("SELECT (SELECT count(*) FROM edits) + (SELECT count(*) FROM mentions)").get == 0
    assert shelf.texts("Holt", View(all_scopes=True)) == ["Norvik Ltd | founded by | Ivo Holt"]
