import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.domain.limits import MAX_SENTENCE_WORDS
from hillock_desktop.formats.sentences import split


def sentences(text):
    return [text[start:end] for start, end in split(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. A. J. Perrin joined in 2014.", "He left in 2019."],
        ["It cost $4.5 million.", "85 people work there."],
        ["Acme Inc. bought Bolt Ltd. in May.", "The price was secret."],
        ["Tom Hale founded Norvik Ltd.", "Sara Penn lives in Oslo."],
        ["Shares of Acme Inc. Common Stock are listed.", "He stated that Acme Inc. Class Shares were sold."],
        ["She moved to the U.S.", "Her brother joined the U.S. Army."],
        ["See No. 5 and Fig. 2, e.g. Oslo.", "The answer was no.", "Nobody came."],
        ["8.4. Exceptions apply.", "Section 2. Each House keeps a journal."],
        ['He said "Stop."', "They stopped."],
        ["It spreads in cells.[3]", "mRNA is made from it."],
        ["Smith v. Jones was decided on Jan. 5, 1990.", "E. coli was the cause."],
        ["Is it due?", "Yes!", "Pay by 5 p.m. on Friday."],
        ["Notice is given under Fed. R. Bankr. P. 2008.", "(b) It must be written."],
        ["今日は晴れです。", "明日は雨です。"],
    ],
)
def test_boundaries(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_sentence_too_long_to_quote_is_cut_at_its_semicolons():
    pieces = sentences("; ".join(["the tenant keeps the roof, the walls and the yard in repair"] * 60) + ".")
    assert len(pieces) > 2
    assert all(piece.endswith(";") for piece in pieces[:-1])


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text('aA1.;!?"( \n。', max_size=6), max_size=12), st.integers(1, 200))
def test_sentences_hold_all_the_text_and_none_is_too_long(pieces, times):
    text = " ".join(pieces) * times
    found = sentences(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() for piece in found)
    assert all(len(re.findall(r"\w+", piece)) <= MAX_SENTENCE_WORDS for piece in found)
