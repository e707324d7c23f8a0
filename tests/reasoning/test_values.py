import pytest
from hypothesis import given
from hypothesis import strategies as st

from hillock_desktop.answering.reasoning import english, values


@pytest.mark.parametrize(
    ("text", "size", "unit"),
    [
        ("1.2 km", 1200, "m"),
        ("900 metres (2,950 ft)", 900, "m"),
        ("$4.5 million", 4.5e6, "$"),
        ("2,400 euros", 2400, "€"),
        ("twenty-one people", 21, "person"),
        ("-5 degrees", -5, "degree"),
    ],
)
def test_amounts(text, size, unit):
    assert values.amount(text) == (pytest.approx(size), unit)


@pytest.mark.parametrize("text", ["over 200", "3 to 5 days", "$40 per month", "several", "1.234,50"])
def test_a_bound_a_range_or_a_rate_is_no_amount(text):
    assert values.amount(text) is None


@given(st.integers(0, 10**12))
def test_separators_do_not_change_a_number(number):
    assert values.amount(f"{number:,} kg") == values.amount(f"{number} kg") == (number, "kg")


@given(st.dates().filter(lambda date: 1000 < date.year < 2200))
def test_a_day_lies_within_its_year(date):
    day, year = values.period(f"{date.day} {date:%B %Y}"), values.period(str(date.year))
    assert year.start <= day.start < day.end <= year.end


def test_countries():
    assert values.countries("a Scottish-born painter from Austin, Texas") == ["United Kingdom", "United States"]
    assert values.countries("a French-language film") == []


@pytest.mark.parametrize("forms", ["die died dies", "sue sued sues", "buy bought buys", "marry married", "win won"])
def test_the_forms_of_a_verb_share_a_root(forms):
    assert len(set(map(english.root, forms.split()))) == 1
