import datetime
import io

import docx
import openpyxl
import pptx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from hillock_desktop.domain.blocks import Kind, Mark
from hillock_desktop.domain.errors import UnreadableFile
from hillock_desktop.formats.office.sheets import shown
from hillock_desktop.formats.read import read

W = nsdecls("w")


def parsed(name, document):
    file = io.BytesIO()
    document.save(file)
    return read(name, file.getvalue())


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def add(document, *paragraphs):
    for content in paragraphs:
        document.element.body.sectPr.addprevious(parse_xml(f"<w:p {W}>{content}</w:p>"))


def test_word_numbers_are_counted_as_word_shows_them():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (style, text) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)")])
    )
    numbering = document.part.numbering_part.element
    numbering.append(parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {W} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for at in (0, 1, 2, 2, 1, 2, 0, 1):
        add(document, f'<w:pPr><w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="90"/></w:numPr></w:pPr>{run("It is.")}')
    blocks = parsed("a.docx", document).blocks
    assert [block.number for block in blocks] == ["1", "1.1", "1.1(i)", "1.1(ii)", "1.2", "1.2(i)", "2", "2.1"]
    assert blocks[3].text == "(ii) It is."


def test_tracked_changes_comments_and_footnotes():
    document = docx.Document()
    add(
        document,
        f"{run('The rent is ')}<w:del><w:r><w:delText>500</w:delText></w:r></w:del><w:ins>{run('600')}</w:ins>",
        f'{run("The deposit is 900")}<w:r><w:footnoteReference w:id="2"/></w:r>',
    )
    notes = f'<w:footnotes {W}><w:footnote w:id="2"><w:p>{run("Held in trust.")}</w:p></w:footnote></w:footnotes>'
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode(), document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.add_comment(document.add_paragraph("No pets.").runs, "Allow cats?", author="Ann")
    assert [(block.text, block.marks, block.place) for block in parsed("a.docx", document).blocks] == [
        ("The rent is 600", Mark.PROPOSED, ""),
        ("The deposit is 900[1]", Mark.NONE, ""),
        ("[1] Held in trust.", Mark.NONE, "Note 1"),
        ("No pets.", Mark.NONE, ""),
        ("Allow cats?", Mark.COMMENT, "Comment by Ann"),
    ]


def test_word_headings_broken_lines_and_merged_cells():
    document = docx.Document()
    document.add_heading("Sales", 1)
    document.add_paragraph("The figures below were checked in May by the")
    document.add_paragraph("auditors.")
    table = document.add_table(3, 2)
    for cell, text in zip(table._cells, ["Region", "Item", "North", "Pumps", "", "Fans"], strict=True):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    heading, paragraph, *_, row = parsed("a.docx", document).blocks
    assert heading.kind is Kind.HEADING
    assert paragraph.text.endswith("by the auditors.")
    assert dict(row.cells) == {"Region": "North", "Item": "Fans"}


def test_a_locked_office_file_says_so():
    with pytest.raises(UnreadableFile, match="password"):
        read("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600))


def test_slides_with_notes_a_chart_and_a_blank_one():
    deck = pptx.Presentation()
    first, _, third = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 6, 6))
    first.shapes.title.text, first.placeholders[1].text = "Plan", "Hire two people"
    first.notes_slide.notes_text_frame.text = "Start in May."
    figures = CategoryChartData()
    figures.categories = ["North", "South"]
    figures.add_series("Sales", [4, 7])
    third.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 100, 100, figures)
    result = parsed("a.pptx", deck)
    assert [(block.text, block.place) for block in result.blocks[:3]] == [
        ("Plan", "Slide 1"),
        ("Hire two people", "Slide 1"),
        ("Start in May.", "Slide 1, notes"),
    ]
    assert (dict(result.blocks[-1].cells), result.blocks[-1].place) == ({"": "South", "Sales": "7"}, "Slide 3")
    assert result.warnings == ("No text was found on slide 2.",)


def test_a_sheet_with_a_title_merged_column_names_and_an_unsaved_formula():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Costs"
    for row in (["Budget"], ["in thousands"], [], ["Team", "Spend"], [None, "Plan", "Real"], ["Lab", 0.25, "=B6*2"]):
        sheet.append(row)
    sheet.merge_cells("B4:C4")
    sheet["B6"].number_format = "0%"
    result = parsed("a.xlsx", book)
    assert [block.kind for block in result.blocks] == [Kind.HEADING, Kind.CAPTION, Kind.UNIT, Kind.HEADER, Kind.ROW]
    assert dict(result.blocks[-1].cells) == {"Team": "Lab", "Spend Plan": "25%"}
    assert result.blocks[-1].place == "Costs, row 6"
    assert "no saved results" in result.warnings[0]


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1234.505, '"$"#,##0.00', "$1,234.51"),
        (-1234, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_)', "$(1,234)"),
        (-5, "#,##0;[Red]#,##0", "-5"),
        (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
        (0.125, "0.0%", "12.5%"),
        (501, "00000", "00501"),
        (2_500_000, '0.0,," m"', "2.5 m"),
        (12345, "0.00E+00", "12345"),
        (datetime.datetime(2024, 2, 1), "mm-dd-yy", "1 February 2024"),
        (datetime.datetime(2024, 2, 1), "mmm-yy", "February 2024"),
    ],
)
def test_values_read_as_the_sheet_shows_them(value, pattern, text):
    assert shown(value, pattern) == text


@pytest.mark.parametrize(
    ("rows", "bold_labels", "has_header"),
    [
        ([("Client", "Orla Textiles"), ("Fee", "£8,200"), ("Manager", "Ian Frost")], False, False),
        ([("Client", "Orla Textiles"), ("Manager", "Ian Frost")], True, False),
        ([("Client", "Fee"), ("Orla", "£8,200"), ("Bolt", "n/a"), ("Cole", "£90")], False, True),
    ],
)
def test_a_table_of_labels_and_values_has_no_header(rows, bold_labels, has_header):
    document, saved = docx.Document(), io.BytesIO()
    for row, (label, value) in zip(document.add_table(len(rows), 2).rows, rows, strict=True):
        row.cells[0].paragraphs[0].add_run(label).bold = bold_labels
        row.cells[1].text = value
    document.save(saved)
    assert (read("a.docx", saved.getvalue()).blocks[0].kind is Kind.HEADER) == has_header
