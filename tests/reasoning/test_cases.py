"""Model-labelled pitfalls: roles, denials, namesakes, conflicts, chains and comparisons."""

import pytest

from hillock_desktop.domain.names import name_key


def is_right(case, reply):
    answer = f" {name_key(reply.answer or '')} "

    def holds(part):
        return f" {name_key(part)} " in answer

    is_whole = all(map(holds, case["all"])) and not any(map(holds, case.get("none", ())))
    return reply.status == case.get("status", "answered") and is_whole


@pytest.mark.parametrize("name", ["engineering", "haulage", "practice"])
def test_no_wrong_answer_and_few_refusals(suite, name):
    engine, cases = suite(name)
    wrong, refused = [], []
    for case in cases:
        reply = engine.ask(case["question"])
        if reply.has_answer and not (case["kind"] == "answerable" and is_right(case, reply) and reply.citations):
            wrong.append((case["question"], reply.answer))
        elif not reply.has_answer and case["kind"] == "answerable":
            refused.append((case["question"], reply.reason))
    assert not wrong
    assert len(refused) <= 0.1 * sum(case["kind"] == "answerable" for case in cases), refused
