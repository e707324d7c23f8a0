import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.domain.blocks import Mark


@pytest.mark.parametrize("line_by_line", [False, True])
def test_columns_read_in_turn_and_a_paragraph_crosses_the_gutter(pdf, line_by_line):
    text = (pdf.filler * 5).strip()
    lines = pdf.wrap(text, 220)
    half = len(lines) // 2
    pdf.bold(306, 70, "Report of the Harbour Board for the Year", 16, "centre")
    places = [(72 + 248 * (at >= half), 100 + 12 * (at - half * (at >= half)), line) for at, line in enumerate(lines)]
    for place in sorted(places, key=lambda place: place[1]) if line_by_line else places:
        pdf.text(*place)
    assert pdf.texts() == ["Report of the Harbour Board for the Year", text]
    assert pdf.read().title == "Report of the Harbour Board for the Year"


def test_a_sentence_crosses_pages_past_running_heads_which_are_kept_once(pdf):
    text = (pdf.filler * 6).strip()
    lines = pdf.wrap(text)
    for page in range(3):
        pdf.text(72, 40, "Harbour Rules, version 3.1", 8)
        pdf.lines(72, 100, lines[4 * page : 4 * page + 4] if page < 2 else lines[8:])
        pdf.text(306, 760, str(page + 11), 8)
        pdf.page()
    parsed = pdf.read()
    assert [(b.kind, b.text) for b in parsed.blocks] == [("paragraph", text), ("aside", "Harbour Rules, version 3.1")]
    assert {box.page for box in parsed.blocks[0].boxes} == {1, 2, 3}
    assert parsed.page_labels == ("11", "12", "13")


def test_a_hyphen_at_a_wrap_stays_only_where_it_was_typed(pdf):
    lines = [
        "A dual-encoder gives each measurement a place, and every new measure-",
        "ment goes through the same dual-",
    ]
    pdf.lines(72, 100, [*lines, "encoder as the others did, on the short-", "and long-term plans alike."])
    assert pdf.texts() == [
        "A dual-encoder gives each measurement a place, and every new measurement goes through the same "
        "dual-encoder as the others did, on the short- and long-term plans alike."
    ]


def test_headings_nest_by_size_and_by_number(pdf):
    y = 72
    for text, size in (("Harbour Rules", 20), ("1 Berths", 12), ("1.1 Fees", 12), ("2 Pilots", 12)):
        pdf.bold(72, y, text, size)
        y = pdf.paragraph(y + 24, pdf.filler)
    headings = [(block.text, block.level) for block in pdf.read().blocks if block.kind == "heading"]
    assert headings == [("Harbour Rules", 1), ("1 Berths", 2), ("1.1 Fees", 3), ("2 Pilots", 2)]


def test_a_heading_right_above_another_in_the_same_type_is_its_parent(pdf):
    y = 72
    for division in ("Ferries", "Tugs"):
        for text in (division, "Outlook", "Results"):
            pdf.bold(72, y, text)
            y = y + 22 if text == division else pdf.paragraph(y + 22)
    assert [block.level for block in pdf.read().blocks if block.kind == "heading"] == [1, 2, 2, 1, 2, 2]


def test_a_bold_lead_becomes_a_heading(pdf):
    pdf.text(pdf.bold(72, 100, "4. Late Payment. "), 100, "Interest runs from the due date until the sum is paid.")
    assert pdf.texts("heading") == ["4. Late Payment."]


def test_like_numbers_nest_by_their_indent(pdf):
    for at, (x, text) in enumerate([(72, "1. pay the rent;"), (100, "1. by transfer;"), (72, "2. keep the peace.")]):
        pdf.text(x, 100 + 16 * at, text)
    assert [(block.kind, block.level) for block in pdf.read().blocks] == [("item", 1), ("item", 2), ("item", 1)]


def test_a_footnote_mark_does_not_join_a_number_and_a_power_stays(pdf):
    x = pdf.text(pdf.text(72, 100, "The fee is $5,000"), 96, "1", 6)
    pdf.text(pdf.text(pdf.text(x, 100, " for 40 m"), 96, "2", 6), 100, " of quay.")
    pdf.text(pdf.text(72, 717, "1", 5), 720, "Before tax.", 8)
    blocks = [(block.kind, block.text) for block in pdf.read().blocks]
    assert blocks == [("paragraph", "The fee is $5,000 for 40 m² of quay."), ("aside", "1 Before tax.")]


def test_a_space_inside_a_ligature_is_dropped(pdf):
    pdf.text(pdf.text(72, 100, "Ratifi ") - 2.78, 100, "ed by the staff of the port.")
    assert pdf.texts() == ["Ratified by the staff of the port."]


def test_struck_words_leave_their_sentence_and_underlined_ones_stay(pdf):
    start = pdf.text(72, 100, "Notice is ")
    end = pdf.text(start, 100, "thirty")
    pdf.rule(start, 97, end, 97)
    pdf.rule(end + 3, 101, pdf.text(end, 100, " sixty"), 101)
    pdf.text(end + 24, 100, " days.")
    assert [(b.text, b.marks) for b in pdf.read().blocks] == [
        ("Notice is sixty days.", Mark.AMENDED),
        ("thirty", Mark.STRUCK),
    ]


def test_a_draft_watermark_marks_the_page_and_stays_out_of_its_text(pdf):
    pdf.paragraph(400, pdf.filler)
    pdf.canvas.rotate(45)
    pdf.text(400, 700, "DRAFT", 80)
    body = pdf.read().blocks[0]
    assert (body.text, body.marks) == (pdf.filler.strip(), Mark.PROPOSED)


def test_starred_brackets_are_amended_where_a_note_says_so(pdf):
    pdf.paragraph(100, "The board has five members. [Each is chosen by the mayor.]* They serve for a year.")
    pdf.text(72, 720, "*Changed by the second charter.")
    assert [block.text for block in pdf.read().blocks if block.marks] == ["[Each is chosen by the mayor.]*"]


def test_each_exhibit_is_a_part(pdf):
    pdf.paragraph(100)
    for number in (1, 2):
        pdf.page()
        pdf.bold(540, 72, f"Exhibit {number}", align="right")
        pdf.bold(306, 110 + 20 * number, ("Price List", "Site Plan")[number - 1], 14, "centre")
        pdf.paragraph(180)
    parts = [block.part for block in pdf.read().blocks if block.kind == "paragraph"]
    assert parts == ["", "Exhibit 1: Price List", "Exhibit 2: Site Plan"]


def test_notices_under_like_mastheads_are_parts(pdf):
    y = 72
    for number, subject in enumerate(("Closure of the north quay", "Dredging of the channel")):
        for line in ("HARBOUR BOARD", "Office of the Engineer", f"Notice No. {number}", subject):
            pdf.bold(72, y, line)
            y += 20
        y = pdf.paragraph(y)
    parts = [block.part for block in pdf.read().blocks if block.kind == "paragraph"]
    assert parts == ["Closure of the north quay", "Dredging of the channel"]


WORDS = st.sampled_from(["tide", "of", "the", "harbour", "was", "measured", "Board", "1874", "channel,", "a", "quay"])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.lists(WORDS, min_size=25, max_size=60), min_size=1, max_size=4), st.integers(200, 468))
def test_paragraphs_come_back_whole_at_any_width(new_pdf, words, width):
    pdf, y = new_pdf(), 72
    texts = [f"Then {' '.join(each)} ended." for each in words]
    for text in texts:
        y = pdf.lines(72, y, pdf.wrap(text, width))
    assert pdf.texts() == texts


def test_a_drop_capital_opens_its_paragraph(pdf):
    x = pdf.text(72, 112, "T", 32)
    pdf.lines(x + 1, 100, ["he board met in the old customs house and", "heard the report of its engineer on the"])
    pdf.text(72, 124, "state of the tides.")
    assert pdf.texts() == [
        "The board met in the old customs house and heard the report of its engineer on the state of the tides."
    ]
