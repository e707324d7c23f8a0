import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.platypus import Table

GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")
BOLD_TOP = ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")


def test_a_statement_with_unit_period_groups_blanks_and_loose_signs(pdf):
    pdf.text(72, 100, "(Dollars in millions)")
    pdf.row(114, "Years ended June 30,", "2024", "2023", "2022")
    pdf.row(128, "Income:")
    pdf.text(82, 142, "Berth fees")
    for edge, figure in ((380, "1,200"), (460, "1,100"), (540, "900")):
        pdf.text(edge - 55, 142, "$")
        pdf.text(edge, 142, figure, align="right")
    pdf.row(156, "Gains on the sale of boats and", indent=10)
    pdf.row(168, "other equipment", "(40)", "", "15", indent=14)
    pdf.row(182, "Interest", "7", "8", "9")
    blocks = pdf.read().blocks
    assert [(block.kind, block.level, block.text) for block in blocks] == [
        ("unit", 0, "(Dollars in millions)"),
        ("header", 0, "Years ended June 30, 2024 2023 2022"),
        ("group", 1, "Income:"),
        ("row", 2, "Berth fees $1,200 $1,100 $900"),
        ("row", 2, "Gains on the sale of boats and other equipment (40) 15"),
        ("row", 1, "Interest 7 8 9"),
    ]
    assert pdf.rows()[1][1:] == [("Years ended June 30, 2024", "(40)"), ("Years ended June 30, 2022", "15")]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_spanning_header_names_each_of_its_columns(pdf, ruled):
    cells = [["", "Ferries", "", "Tugs", ""], ["Port", "Trips", "Cost", "Trips", "Cost"]]
    cells += [["Leith", "10", "$5", "12", "$6"], ["Oban", "7", "$3", "", "$4"]]
    style = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0)), ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    pdf.flowable(100, Table(cells, 70, style=style + [GRID] * ruled))
    assert pdf.rows()[1] == [("Port", "Oban"), ("Ferries Trips", "7"), ("Ferries Cost", "$3"), ("Tugs Cost", "$4")]


@pytest.mark.parametrize("align", ["TOP", "MIDDLE"])
@pytest.mark.parametrize("ruled", [True, False])
def test_cells_of_several_lines_make_one_row(pdf, align, ruled):
    cells = [["Term", "Meaning"], ["Quay", "The stone landing at the\nNorth End of the harbour"], ["Dues", "Fees"]]
    pdf.flowable(100, Table(cells, (80, 200), style=[BOLD_TOP, ("VALIGN", (0, 0), (-1, -1), align), *[GRID] * ruled]))
    assert pdf.rows() == [
        [("Term", "Quay"), ("Meaning", "The stone landing at the North End of the harbour")],
        [("Term", "Dues"), ("Meaning", "Fees")],
    ]


def test_a_cell_merged_down_belongs_to_each_row_but_is_quoted_once(pdf):
    cells = [["Port", "Year", "Trips"], ["Leith", "first", "10"], ["", "second", "12"], ["Oban", "first", "7"]]
    pdf.flowable(100, Table(cells, 70, style=[GRID, ("SPAN", (0, 1), (0, 2)), ("VALIGN", (0, 0), (-1, -1), "TOP")]))
    assert pdf.rows()[1] == [("Port", "Leith"), ("Year", "second"), ("Trips", "12")]
    assert pdf.texts("row")[1] == "second 12"


@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_table_runs_over_pages(pdf, repeats_header):
    for page, ports in enumerate((("Leith", "Oban"), ("Wick", "Ayr"), ("Hull", "Dover"))):
        if repeats_header or not page:
            pdf.row(60, "Port", "Trips", "Cost")
        for at, port in enumerate(ports):
            pdf.row(76 + 16 * at, port, str(17 * page + at), "$5")
        pdf.page()
    assert pdf.texts("header", "aside") == ["Port Trips Cost"]
    assert pdf.rows()[-1] == [("Port", "Dover"), ("Trips", "35"), ("Cost", "$5")]


def test_a_table_drawn_a_column_at_a_time_is_read_by_rows(pdf):
    columns = (("Port of registry", "Leith", "Oban", "Wick"), ("Harbour master", "Ann Reid", "Tom Gow", "Isla Kerr"))
    for x, column in zip((72, 250), columns, strict=True):
        for at, text in enumerate(column):
            (pdf.text if at else pdf.bold)(x, 100 + 16 * at, text)
    assert pdf.rows()[2] == [("Port of registry", "Wick"), ("Harbour master", "Isla Kerr")]


def test_a_caption_under_a_table_is_moved_above_it(pdf):
    pdf.flowable(100, Table([["Port", "Trips"], ["Leith", "10"], ["Oban", "7"]], 100, style=[GRID]))
    pdf.text(72, 180, "Table 2: Crossings in May")
    assert [block.kind for block in pdf.read().blocks] == ["caption", "header", "row", "row"]


def test_entries_take_the_bracketed_names_under_them(pdf):
    for y, texts in ((100, ("Scotland", "SC-1044")), (112, ("(Place of registry)", "(Company number)"))):
        for x, text in zip((180, 420), texts, strict=True):
            pdf.text(x, y, text, align="centre")
    assert pdf.rows() == [[("Place of registry", "Scotland"), ("Company number", "SC-1044")]]


FIGURES = st.one_of(st.just(""), st.integers(0, 1800).map(str), st.integers(1, 10**6).map("({:,})".format))


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 999).map(str), FIGURES, FIGURES), min_size=2, max_size=8), st.booleans())
def test_every_figure_lands_in_its_column(new_pdf, figures, ruled):
    pdf, names = new_pdf(), ["Port", "Trips", "Cost", "Change"]
    body = [[f"Pier {chr(65 + at)}", *row] for at, row in enumerate(figures)]
    pdf.flowable(100, Table([names, *body], 90, style=[("ALIGN", (1, 0), (-1, -1), "RIGHT"), *[GRID] * ruled]))
    assert pdf.rows() == [[cell for cell in zip(names, row, strict=True) if cell[1]] for row in body]


def test_a_struck_figure_leaves_its_row(pdf):
    pdf.row(100, "Port", "Trips", "Cost")
    pdf.row(116, "Leith", "10", "$5 $8")
    pdf.rule(435, 113, 446, 113)
    pdf.row(132, "Oban", "7", "$3")
    rows = [(block.text, block.marks.name) for block in pdf.read().blocks if block.kind == "row"]
    assert rows == [("Leith 10 $8", "AMENDED"), ("Oban 7 $3", "NONE")]
