from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.domain import dates
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.memory.temporal import ALWAYS, read_cue

TODAY = datetime(2025, 3, 12, 15, 30)  # a Wednesday


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Signed on the 3rd day of March, 2021 in Leeds", ["2021-03-03"]),
        ("from 2019 to 2021", ["2019", "2021"]),
        ("due Sept. 9, 1999 or 25/12/2020", ["1999-09-09", "2020-12-25"]),
        ("03/04/2024", ["2024"]),
        ("We met yesterday, last Friday and two months ago", ["2025-03-11", "2025-03-07", "2025-01"]),
        ("in November, then on 2 April", ["2024-11", "2025-04-02"]),
        ("Room 2019 seats 1500 people at $2020 each, and 5 may come", []),
        ("grew from 1999.5 to 2000%", []),
    ],
)
def test_dates_in_text(text, expected):
    assert [str(found.period) for found in dates.find(text, TODAY)] == expected


def test_a_document_has_no_yesterday():
    assert dates.find("It happened yesterday, on 3 March.") == []


@settings(max_examples=40)
@given(st.dates(date(1000, 1, 1), date(2199, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y"]))
def test_any_day_reads_back(day, layout):
    assert dates.parse(day.strftime(layout)).start.date() == day


@settings(max_examples=100)
@given(
    st.lists(
        st.sampled_from(
            ["29", "31", "February", "Feb", "in", "last", "999", "years ago", "2024", "before", "ſep", "Q4", "0"]
        )
    )
)
def test_no_cue_breaks_the_reader(words):
    assert read_cue(" ".join(words), TODAY).within.end <= ALWAYS.end


@pytest.mark.parametrize("typed", ["", "soon", "2024-02-31", "03/04/2024", "2024-03-01T25:00"])
def test_a_typed_time_is_exact_or_refused(typed):
    with pytest.raises(BadRequest, match="2024-03-01"):
        dates.parse(typed)


def test_as_of_a_day_includes_that_day():
    assert datetime(2024, 3, 1, 23, 59).timestamp() < dates.as_of("2024-03-01") < datetime(2024, 3, 2).timestamp()


@pytest.mark.parametrize(
    ("cue", "start", "end", "subject"),
    [
        ("what happened between March and June 2021", "2021-03-01", "2021-07-01", ""),
        ("the roof after 2022", "2023-01-01", "9999-12-31", "roof"),
        ("invoices from May 2020 until 2021", "2020-05-01", "2022-01-01", "invoices"),
        ("calls last week", "2025-03-03", "2025-03-10", "calls"),
        ("audit 2023", "2023-01-01", "2024-01-01", "audit"),
    ],
)
def test_a_cue_has_a_period_and_a_subject(cue, start, end, subject):
    read = read_cue(cue, TODAY)
    assert (*(str(edge.date()) for edge in read.within), read.subject) == (start, end, subject)
