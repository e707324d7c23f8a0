import io
import json


def lines(result):
    assert result[0] == 0, result
    return [json.loads(line) for line in result[1].splitlines()]


def test_a_notes_life_on_the_command_line(hillock, monkeypatch):
    first = "The site went down because the disk filled up."
    assert (
        hillock("remember", first, "--scope", "acme", "--tag", "ops", "--time", "2024-03-03")[1]
        == "Remembered as n1, in scope acme.\n"
    )
    (second,) = lines(
        hillock("remember", "Acme wants a refund.", "--scope", "acme", "--caused-by", "n1", "--json", "--no-facts")
    )
    assert second["links"] == [{"kind": "caused_by", "target": "n1"}]
    assert hillock("revise", "n2", "Acme wants a full refund.", "--no-facts")[1] == "Revised n2.\n"
    assert [one["text"] for one in lines(hillock("notes", "n2", "--json"))] == [
        "Acme wants a refund.",
        "Acme wants a full refund.",
    ]
    assert [one["id"] for one in lines(hillock("notes", "--scope", "acme", "--containing", "#OPS", "--json"))] == ["n1"]
    assert "only shared knowledge" in hillock("recall", "outage")[2]
    assert "effect of n1" in hillock("recall", "n1", "--scope", "acme", "--strategy", "causal")[1]
    assert len(lines(hillock("prime", "acme", "--json"))) == 2
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"our disk is full and the site is down\n" * 2)))
    assert [one["id"] for one in lines(hillock("subscribe", "--scope", "acme", "--json"))] == ["n1"]
    assert "Erased" in hillock("forget", "--scope", "acme", "--older-than", "2025-01-01")[1]
    assert [one["id"] for one in lines(hillock("notes", "--all-scopes", "--json"))] == ["n2"]
    assert "Erased" in hillock("forget", "--id", "n2")[1]


def test_reflect_and_review(hillock, engine):
    for text in ("The clinic is open on Saturdays.", "The clinic is closed on Saturdays."):
        engine.memory.remember(text)
    assert "Contradiction 1" in hillock("reflect")[1]
    assert hillock("review", 1, "--superseded", "first")[0] == 0
    assert hillock("review")[1] == ""


def test_mistakes_get_one_line(hillock, engine):
    engine.memory.remember("A note that must survive.")
    for arguments in (
        ["forget"], ["forget", "--all-scopes"], ["forget", "--scope", ""], ["forget", "--older-than", "old"],
        ["forget", "--id", "n9"], ["revise", "x"], ["recall", " "], ["recall", "a", "-k", "0"],
        ["recall", "a", "--weights", "1,2"], ["review", "1"], ["review", "9" * 30, "--keep", "both"],
        ["serve", "--scope", "a"],
    ):  # fmt: skip
        status, _, error = hillock(*arguments)
        assert (status, error.count("\n"), "nexpected" in error) == (1, 1, False), arguments
    assert len(lines(hillock("notes", "--json"))) == 1


def test_a_note_needs_no_quotation_marks(hillock):
    assert hillock("remember", "The", "van", "is", "blue.", "--no-facts")[0] == 0
    assert "The van is blue." in hillock("notes")[1]
