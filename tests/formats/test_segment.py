import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.domain.blocks import Block, Box, Kind
from hillock_desktop.formats.clauses import nest
from hillock_desktop.formats.read import read
from hillock_desktop.ingest.segment import MOST_WORDS, segment

TEN_WORDS = "The tenant keeps the roof and the walls in repair. "


def passages(text, name="a.md"):
    return segment(read(name, text.encode()).blocks)


def holding(found, words):
    return next(passage for passage in found if words in passage.text)


def test_a_long_paragraph_is_cut_evenly_and_its_heading_opens_it():
    found = passages("# Repairs\n\n" + TEN_WORDS * 24)
    assert [len(passage.text.split()) for passage in found] == [81, 80, 80]
    assert found[0].sentences[0].kind is Kind.HEADING
    assert {passage.headings for passage in found} == {("Repairs",)}


def test_only_very_short_paragraphs_are_merged():
    assert len(passages(f"{TEN_WORDS}\n\n{TEN_WORDS}")) == 1
    assert len(passages(f"{TEN_WORDS * 3}\n\n{TEN_WORDS * 3}")) == 2


def test_a_short_list_stays_with_its_lead_in_and_later_items_carry_it():
    assert len(passages("Bring:\n\n- a tent\n- a stove")) == 1
    items = "".join(f"({letter}) {TEN_WORDS * 4}\n\n" for letter in "abcde")
    found = passages(f"The tenant must not:\n\n{items}(f) keep any of:\n\n(i) {TEN_WORDS * 12}", "a.txt")
    assert [s.text for s in holding(found, "(e)").context] == ["The tenant must not:"]
    assert [s.text for s in holding(found, "(i)").context] == ["The tenant must not:", "(f) keep any of:"]


def test_clauses_are_cited_by_their_full_numbers():
    found = passages(
        "# Lease\n\n1. Rent\n    1. **Amount.** It is 900 euros.\n    2. It is due monthly.\n"
        "2. Ending\n    1. **Notice.** Either party may end it:\n        a. in writing; or\n        b. by leaving.\n"
    )
    assert holding(found, "900").headings == ("Lease", "1. Rent", "1.1 Amount")
    assert holding(found, "monthly").headings == ("Lease", "1. Rent")
    assert holding(found, "by leaving").headings == ("Lease", "2. Ending", "2.1 Notice")


def test_markers_decide_the_nesting():
    texts = ["1. a", "1.1 B", "(h) c", "(i) d", "(i) e", "(ii) f", "(j) g", "2. h", "J. Smith signed."]
    numbers = [block.number for block in nest(Block(Kind.PARAGRAPH, text) for text in texts)]
    assert numbers == ["1", "1.1", "1.1(h)", "1.1(i)", "1.1(i)(i)", "1.1(i)(ii)", "1.1(j)", "2", ""]


def test_a_list_under_a_numbered_heading_stays_under_it():
    blocks = [Block(Kind.HEADING, "3. Fees", level=1), Block(Kind.PARAGRAPH, "Fees are due.")]
    blocks += [Block(Kind.PARAGRAPH, "1. Pay by card."), Block(Kind.PARAGRAPH, "2. Keep the receipt.")]
    assert {passage.headings for passage in segment(nest(blocks))} == {("3. Fees",)}


def test_a_row_knows_its_caption_unit_header_and_group():
    table = "| | 2021 | 2022 |\n|-|-|-|\n| Europe | | |\n| Pumps | 4 | (7) |\n| Total | 4 | 5 |\n| Other | 1 | |\n"
    found = passages(f"Sales were as follows:\n\n(Dollars in millions)\n\n{table}")
    row = holding(found, "Pumps")
    assert [s.text for s in row.context] == ["Sales were as follows:", "(Dollars in millions)", "2021 | 2022", "Europe"]
    assert [s.spelled_out for s in row.sentences] == ["Pumps; 2021: 4; 2022: (7)"]
    assert Kind.GROUP not in {s.kind for s in holding(found, "Other").context}


def test_evidence_belongs_to_its_exhibit():
    found = passages("# Lease\n\nThe rent is 5.\n\n## Exhibit A: Parking\n\nThe fee is 7.")
    assert [passage.part for passage in found] == ["", "Exhibit A: Parking"]


def test_a_sentence_takes_the_page_and_boxes_of_its_own_words():
    boxes = (Box(1, 0, 9, 0.1, 0.9, 0.5, 0.95), Box(2, 10, 19, 0.1, 0.1, 0.5, 0.15))
    first, second = segment([Block(Kind.PARAGRAPH, "It rains. It snows.", page=1, boxes=boxes)])[0].sentences
    assert (first.page, second.page) == (1, 2)
    assert second.boxes == (Box(2, 0, 9, 0.1, 0.1, 0.5, 0.15),)


BLOCKS = st.builds(
    Block,
    st.sampled_from(Kind),
    st.builds(
        lambda marker, text, times: (marker + text * times).strip(),
        st.sampled_from(["", "1. ", "2. ", "1.2 ", "(a) ", "(i) ", "• "]),
        st.sampled_from([TEN_WORDS, "Rent. ", "As follows: ", "Late Fees "]),
        st.sampled_from([1, 2, 30]),
    ),
    level=st.integers(0, 3),
    part=st.sampled_from(["", "", "Annex"]),
    bold=st.sampled_from([0, 5]),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(BLOCKS, max_size=12))
def test_the_text_can_be_rebuilt_and_context_comes_from_earlier_passages(blocks):
    found = segment(nest(blocks))
    sentences = [sentence for passage in found for sentence in passage.sentences]
    assert [sentence.ordinal for sentence in sentences] == list(range(len(sentences)))
    assert " ".join(sentence.text for sentence in sentences) == " ".join(block.text for block in blocks)
    for passage in found:
        assert all(s in sentences[: passage.sentences[0].ordinal] for s in passage.context)
        prose = [s.text for s in passage.sentences if s.kind in (Kind.PARAGRAPH, Kind.ITEM, Kind.ASIDE)]
        assert len(prose) < 2 or len(" ".join(prose).split()) <= MOST_WORDS


@pytest.mark.parametrize(
    ("opening", "headings"),
    [
        ("**747 Program** We", ("747 Program",)),
        ("**Penalty for giving false information.** We", ("Penalty for giving false information",)),
        ("**What is withholding?** We", ("What is withholding?",)),
        ("**Acme** Holdings", ()),
        ("**The rent is 900 euros.** We", ()),
        ("**Note:** We", ()),
    ],
)
def test_a_bold_opening_is_a_heading_unless_it_is_a_name_a_statement_or_a_label(opening, headings):
    assert passages(f"{opening} completed the last of the work in May.")[0].headings == headings


def test_a_rule_of_dashes_is_no_passage():
    blocks = [Block(Kind.PARAGRAPH, text) for text in ("– –", "The rent is due.", "_____")]
    assert [passage.text for passage in segment(blocks)] == ["The rent is due."]
