import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.domain.facts import Hop, Qualifier
from hillock_desktop.extraction.router import Router


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Norvik Ltd bought Alder Mills in 2016.", ["Norvik Ltd | acquired | Alder Mills"]),
        ("Alder Mills was bought by Norvik Ltd.", ["Norvik Ltd | acquired | Alder Mills"]),
        (
            "Norvik Ltd sells nails, screws and bolts.",
            [f"Norvik Ltd | sells | {x}" for x in ("nails", "screws", "bolts")],
        ),
        ("Paul Dunn, the founder of Norvik Ltd, lives in Cork.", ["Norvik Ltd | founded by | Paul Dunn"]),
        (
            "Paul Dunn's wife, Clara Voss, lives in Cork.",
            ["Clara Voss | married to | Paul Dunn", "Clara Voss | lives in | Cork"],
        ),
        ("Norvik Ltd, which owns Alder Mills, is based in Cork.", ["Alder Mills | owned by | Norvik Ltd"]),
        (
            "Lena Holt is the daughter of Ivo Holt and Sara Penn.",
            ["Lena Holt | child of | Ivo Holt", "Lena Holt | child of | Sara Penn"],
        ),
        ("The father of Lena Holt was Ivo Holt.", ["Lena Holt | father | Ivo Holt"]),
        ("Ivo Holt married actress Sara Penn.", ["Ivo Holt | married to | Sara Penn"]),
        ("Ivo Holt was trained by Paul Dunn and later married Sara Penn.", ["Ivo Holt | married to | Sara Penn"]),
        (
            "Ivo Holt (3 May 1901 – 9 June 1980) was a Danish painter.",
            [f"Ivo Holt | {x}" for x in ("born on | 3 May 1901", "died on | 9 June 1980", "nationality | Danish")],
        ),
        (
            "Ivo Holt was born on 3 May 1901 in Aarhus, Denmark.",
            [
                "Ivo Holt | born on | 3 May 1901",
                "Ivo Holt | born in | Aarhus, Denmark",
                "Aarhus | located in | Denmark",
            ],
        ),
        (
            "# Wait for Me (1950 film)\n\nWait for Me is a 1950 Irish film produced by Norvik Studios, directed by "
            "Ivo Holt and starring Sara Penn.",
            [
                f"Wait for Me (1950 film) | {x}"
                for x in ("directed by | Ivo Holt", "stars | Sara Penn", "released on | 1950")
            ],
        ),
        ("The service interval for pump QX-20 is 400 hours.", ["pump QX-20 | service interval | 400 hours"]),
        ("Norvik Ltd has its headquarters in Cork.", ["Norvik Ltd | based in | Cork"]),
        ("Sara Penn is a judge. Her daughter, Lena Holt, lives in Cork.", ["Lena Holt | lives in | Cork"]),
        ("Sara Penn is best known as the widow of President Ivo Holt.", ["Sara Penn | married to | Ivo Holt"]),
        ("# Ivo Star\n\nIvo Holt (born 1950), known as Ivo Star, is a singer.", ["Ivo Star | born on | 1950"]),
        (
            "Ivo Holt studied at the Royal School of Music and Drama.",
            ["Ivo Holt | studied at | Royal School of Music and Drama"],
        ),
        ("Ivo Holt studied at King's College.", ["Ivo Holt | studied at | King's College"]),
        ("The outage was caused by a faulty relay.", ["outage | caused by | faulty relay"]),
        (
            "# Order PO-77\n\nSupplier: Norvik Ltd\n\nTotal: 90 euros",
            ["Order PO-77 | supplier | Norvik Ltd", "Order PO-77 | total | 90 euros"],
        ),
        ("| Film | Director |\n|---|---|\n| Cold Harbour | Ivo Holt |", ["Cold Harbour | directed by | Ivo Holt"]),
    ],
)
def test_constructions(read, text, expected):
    assert read(text).asserted >= set(expected)


@pytest.mark.parametrize(
    ("text", "qualifier"),
    [
        ("Norvik did not acquire Alder.", Qualifier.NEGATED),
        ("Norvik never acquired Alder.", Qualifier.NEGATED),
        ("Norvik no longer owns Alder.", Qualifier.NEGATED),
        ("Norvik failed to acquire Alder.", Qualifier.NEGATED),
        ("Neither Norvik nor Brill owns Alder.", Qualifier.NEGATED),
        ("Brill was acquired by Norvik, not by Alder.", Qualifier.NEGATED),
        ("Norvik must acquire Alder.", Qualifier.OBLIGED),
        ("Norvik will acquire Alder.", Qualifier.FUTURE),
        ("Norvik might acquire Alder.", Qualifier.HEDGED),
        ("Norvik plans to acquire Alder.", Qualifier.HEDGED),
        ("Norvik reportedly acquired Alder.", Qualifier.HEDGED),
        ("Paul Dunn is the alleged founder of Alder.", Qualifier.HEDGED),
        ("A blogger claimed that Norvik acquired Alder.", Qualifier.ATTRIBUTED),
        ("It is not true that Norvik acquired Alder.", Qualifier.ATTRIBUTED),
        ("According to a rival, Norvik acquired Alder.", Qualifier.ATTRIBUTED),
        ("There is a rumour that Norvik acquired Alder.", Qualifier.ATTRIBUTED),
        ("If Norvik acquires Alder, prices rise.", Qualifier.CONDITIONAL),
        ("Had Norvik bought Alder, prices would have risen.", Qualifier.CONDITIONAL),
    ],
)
def test_what_is_not_asserted_never_passes_as_true(read, text, qualifier):
    about = [fact for fact in read(text).found.facts if "Alder" in (fact.subject, fact.object)]
    assert about
    assert all(fact.qualifiers & qualifier and not fact.is_asserted for fact in about)


def test_a_denial_ends_at_but_and_reads_as_one(read):
    assert read("Norvik did not buy Alder but bought Brill.").asserted == {"Norvik | acquired | Brill"}
    assert read("The tenant must not keep pets.").facts == {"tenant | must not keep | pets (negated, obliged)"}


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("Did Norvik acquire Alder?", "acquired"),
        ("Ivo Holt was born in Rome or Milan.", "born in | Rome"),
        ("Sara Penn was the mother-in-law of Ivo Holt.", "| mother |"),
        ("Paul Dunn (1990–1994) was followed by Ivo Holt.", "born on"),
        ("Norvik Ltd establishes reserves.", "founded by"),
        ("Employees who resign lose the bonus.", "employees | lose"),
    ],
)
def test_tempting_but_wrong_facts(read, text, absent):
    assert not [fact for fact in read(text).asserted if absent in fact and " or " not in fact]


def test_time_and_detail_are_kept(read):
    [fact] = read("Norvik Ltd bought Alder Mills in 2016 for $2 million.").found.facts
    assert (fact.time, fact.detail) == ("2016", "for $2 million")


def test_the_router_knows_inverses_and_near_synonyms_and_keeps_the_rest(models):
    embedded = []

    class Counting:
        def embed(self, texts):
            embedded.extend(texts)
            return models.embedder.embed(texts)

    router = Router(Counting())
    assert router.route("direct") == Hop("directed by", backward=True)
    assert router.route("educated in") == router.route("educated in") == Hop("studied at")
    assert embedded.count("educated in") == 1
    for wording in ("sell", "grandfather of", "divorce", "sue"):
        assert router.route(wording) == Hop(wording)


PIECES = """Anna Berg he She it its of the and or not , . ( ) " ’s - is was born in 1970 May 3 KT41 : who by if Inc. I
directed father 漢字 é ` [ ] whose to""".split()  # noqa: SIM905


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30))
def test_any_text_gives_well_formed_rows(read, pieces):
    result = read("Anna " + " ".join(pieces), "note.txt")
    entities = {entity.id for entity in result.found.entities}
    for fact in result.found.facts:
        assert fact.subject and fact.predicate and fact.object
        assert fact.subject_id in entities and fact.object_id in entities | {0}
        assert {fact.sentence_id, *fact.naming_ids} <= result.texts.keys()
    places = [(m.sentence_id, edge) for m in result.found.mentions for edge in (m.start, m.end)]
    assert places == sorted(places)
