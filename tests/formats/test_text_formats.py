import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Kind, Mark
from hillock_desktop.domain.errors import LimitExceeded, UnreadableFile
from hillock_desktop.formats.language import NOT_ENGLISH
from hillock_desktop.formats.read import SUFFIXES, read


def texts(name, content):
    return [block.text for block in read(name, content.encode()).blocks]


def rows(content, name="a.csv"):
    return [dict(block.cells) for block in read(name, content.encode()).blocks if block.kind is Kind.ROW]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", ["Fee £30", "The café’s rent is 900 € in Köln.", "Two+Two is a film."])
def test_encodings(text, encoding):
    assert [block.text for block in read("NOTE.TXT", f"{text}\r\n".encode(encoding)).blocks] == [text]


def test_wrapped_lines_are_joined_and_ended_lines_are_not():
    wrapped = "The company makes lenses and prisms, and its main plant is in the town of\nLeeds, by the canal."
    assert texts("a.txt", wrapped) == [wrapped.replace("\n", " ")]
    assert texts("a.txt", "Owner: Ann Lee\nDue: 3 May") == ["Owner: Ann Lee", "Due: 3 May"]


def test_titles_and_fields_that_fill_their_line_stand_alone():
    lines = [
        "Meeting with Anna Berg about the terms on which the lease is renewed",
        "Date: 4 May 2026",
        "Subject: rent review and the repair of the quay wall in the north yard",
        "The meeting opened at ten, and Anna said that the rent would rise.",
    ]
    assert texts("a.txt", "\n".join(lines)) == lines
    assert texts("a.txt", "name: Bob\nphone: 555") == ["name: Bob", "phone: 555"]


def test_repeated_labels_above_prose_are_headings_and_a_lone_jotting_is_not():
    prose = "You may work from home on up to two days a week once you have passed probation."

    def headings(*stretches):
        blocks = read("a.txt", "\n\n".join(stretches).encode()).blocks
        return [block.text for block in blocks if block.kind is Kind.HEADING]

    assert headings("1. Place of work", prose, "Hours and pay", prose) == ["1. Place of work", "Hours and pay"]
    assert headings("Bob likes tea", prose) == []


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('A **bold** <span class="x">claim</span> &amp; `code`.', "A bold claim & code."),
        ("See [the terms](https://example.com/t) and [[Lease|the lease]].", "See the terms and the lease."),
        ("Dear <Your name>, if a<b and c>d then 2*3*4.", "Dear <Your name>, if a<b and c>d then 2*3*4."),
        ("Levels of [Ca2+](i) rose.", "Levels of [Ca2+](i) rose."),
        ("It is 100<sup>1</sup> wide.<!-- draft -->", "It is 100^1 wide."),
        ("1999. It was a good year.", "1999. It was a good year."),
        ("- [x] Signed", "☒ Signed"),
        ("<div><p>Inside</p><script>x()</script></div>", "Inside"),
    ],
)
def test_markup_never_reaches_the_text_and_lookalikes_stay(source, text):
    assert texts("a.md", source) == [text]


def test_a_markdown_footnote_is_kept():
    assert texts("a.md", "It costs 40[^1].\n\n[^1]: Net.") == ["It costs 40[1].", "[1] Net."]


def test_struck_words_are_left_out_of_a_sentence_and_a_struck_sentence_is_marked():
    amended, struck = read("a.md", b"The rent is ~~500~~ 600.\n\n~~Pets are allowed.~~").blocks
    assert (amended.text, amended.marks) == ("The rent is 600.", Mark.AMENDED)
    assert (struck.text, struck.marks) == ("Pets are allowed.", Mark.STRUCK)


@pytest.mark.parametrize("title", ['"Call: May"', "Call: May"])
def test_front_matter_gives_the_scope_even_when_it_is_not_valid_yaml(title):
    parsed = read("a.md", f"---\r\ntitle: {title}\r\nentity_id: 007\r\n---\r\nThey met.".encode())
    assert (parsed.title, parsed.scope, [b.text for b in parsed.blocks]) == ("Call: May", "007", ["They met."])


@pytest.mark.parametrize(
    "content",
    [
        'Part,Price,Stock\nBolt,"1,50",4\nNut,,9\n',
        "Part;Price;Stock\nBolt;1,50;4\nNut;;9",
        "sep=;\nPart;Price;Stock\nBolt;1,50;4\nNut;;9",
        "Part\tPrice\tStock\r\nBolt\t1,50\t4\r\nNut\t\t9\r\n",
        "Parts, May\n\nPart;Price;Stock\n;;\nBolt;1,50;4\n\nNut;;9\n;;\n",
        "Parts;;\nExported;3 May;\n\nPart;Price;Stock\nBolt;1,50;4\nPart;Price;Stock\nNut;;9\n",
    ],
)
def test_tables_as_people_save_them(content):
    assert rows(content) == [{"Part": "Bolt", "Price": "1,50", "Stock": "4"}, {"Part": "Nut", "Stock": "9"}]


def test_a_second_table_on_a_sheet_has_its_own_columns():
    found = rows("Part,Stock\nBolt,4\n\nNut,n/a\nPin,2\n\nStaff\nName,Age\nAnn,40\n")
    assert found[1:] == [{"Part": "Nut", "Stock": "n/a"}, {"Part": "Pin", "Stock": "2"}, {"Name": "Ann", "Age": "40"}]


def test_a_first_row_of_data_is_not_taken_for_column_names():
    first = read("a.csv", b"Bolt,4,steel\nNut,9,brass").blocks[0]
    assert (first.kind, first.place) == (Kind.ROW, "Row 1")


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.text('ab,;"\n é', min_size=1, max_size=8).map("x{}y".format), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_survives_quoting(cells, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("Key", "Value"), *enumerate(cells)])
    assert [row["Value"] for row in rows(file.getvalue())] == [" ".join(cell.split()) for cell in cells]


def test_an_unclosed_quotation_mark_is_named():
    with pytest.raises(UnreadableFile, match="Row 2"):
        rows('a,b\n"x,1\ny,2\n')


def test_a_table_past_the_limit_is_refused():
    with pytest.raises(LimitExceeded, match="columns"):
        rows("a," * (limits.MAX_TABLE_COLUMNS + 1))


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Der Mieter zahlt die Miete bis zum dritten Werktag und hält die Wohnung in gutem Zustand. " * 2, False),
        ("Арендатор платит вовремя.", False),
        ("The tenant pays the rent by the third working day and keeps the flat in good repair. " * 2, True),
        ("milk\neggs\nflour", True),
    ],
)
def test_other_languages_are_marked(text, english):
    assert (NOT_ENGLISH not in read("a.txt", text.encode()).warnings) == english


@pytest.mark.parametrize("suffix", sorted(SUFFIXES | {".exe"}))
@pytest.mark.parametrize("data", [b"", b" \n", bytes(range(256)) * 4], ids=["empty", "blank", "binary"])
def test_a_file_without_text_is_reported(suffix, data):
    with pytest.raises(UnreadableFile):
        read(f"a{suffix}", data)


def test_headers_of_two_lines():
    assert rows("Part,Mass\n,kg\nBolt,4\n") == [{"Part": "Bolt", "Mass kg": "4"}]
    assert rows("Team,Spend,\n,Plan,Real\nLab,4,5\n") == [{"Team": "Lab", "Spend Plan": "4", "Spend Real": "5"}]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    "fields",
    [
        "entity_id: delta",
        "entity_id:delta",
        "\nentity_id: delta",
        "tags:\n  - a\nEntity-ID: delta",
        "entity_id:\n  - delta",
        "title: Fees: 2024\nentity_id: delta",
    ],
)
def test_a_scope_in_front_matter_is_never_lost(name, fields):
    parsed = read(name, f"---\n{fields}\n---\nDelta owes 9 crowns.".encode())
    assert parsed.scope == "delta"
    assert [block.text for block in parsed.blocks] == ["Delta owes 9 crowns."]


def test_a_file_that_names_two_scopes_is_refused_rather_than_shared():
    with pytest.raises(UnreadableFile, match="one scope"):
        read("a.md", b"---\nentity_id: [delta, echo]\n---\nDelta owes 9 crowns.")
