import pytest

from hillock_desktop.domain.facts import substituted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tuva Okeke is an engineer. She lives in Cork.", {"She": "Tuva Okeke"}),
        (
            "John Smith hired Mary Lee. She was born in Cork. He lives in Dover.",
            {"She": "Mary Lee", "He": "John Smith"},
        ),
        ("Norvik Ltd is based in Cork. It employs 40 people.", {"It": "Norvik Ltd"}),
        ("Paul Dunn lives in Cork. Dunn runs a shop.", {"Dunn": "Paul Dunn"}),
        ("The Civil Aviation Board (CAB) met. CAB approved it.", {"CAB": "Civil Aviation Board"}),
        (
            'Norvik Ltd, a firm with offices in Dover (the "Company"), agrees. The Company sells nails.',
            {"The Company": "Norvik Ltd"},
        ),
        ("# Cold Harbour\n\nCold Harbour is a 1950 film. The film stars Sara Penn.", {"The film": "Cold Harbour"}),
        ("# Paul Dunn\n\nHe was born in Cork.", {"He": "Paul Dunn"}),
    ],
)
def test_resolved(read, text, expected):
    assert read(text).mentions.items() >= expected.items()


@pytest.mark.parametrize(
    "text",
    [
        "Anna Berg met Clara Voss. She was born in Oslo.",
        "Anna Berg and Clara Voss met. She was born in Oslo.",
        "Norvik acquired Alder Mills. It is based in Leeds.",
        "Norvik Ltd is based in Cork. It is hard to sell nails.",
        "Paul Dunn lives in Cork. She was born in Oslo.",
        "Paul Dunn lives in Cork.\n\n# Another matter\n\nHe was born in Oslo.",
        "Paul Dunn lives in Cork. Paul Voss lives in Dover. Paul runs a shop.",
        "Paul Dunn wrote the rules. A member pays his or her dues.",
        "Jack London wrote novels. The office is in London.",
        'Data sent by Norvik Ltd ("Confidential Information") is secret. Confidential Information is valuable.',
    ],
)
def test_doubtful_ones_stay_unresolved(read, text):
    assert read(text).mentions == {}


def test_a_mention_points_at_the_sentence_with_the_name(read):
    result = read("Paul Dunn lives in Cork. He likes it there. His father was Ivo Dunn.")
    his = result.found.mentions[-1]
    assert result.texts[his.naming_id] == "Paul Dunn lives in Cork."
    assert substituted(result.texts[his.sentence_id], [his]) == "Paul Dunn's father was Ivo Dunn."
    [father] = [fact for fact in result.found.facts if fact.predicate == "father"]
    assert (father.subject, father.naming_ids) == ("Paul Dunn", (his.naming_id,))
