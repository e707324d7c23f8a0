"""Saved conversations, below the window."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hillock_desktop.domain.conversations import Response, Turn, to_markdown
from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.domain.replies import Citation, Reply, Status, Step, refusal

SHARED = View()


@pytest.fixture
def quotes(engine, tmp_path):
    """A citation from each of two documents."""
    for name, text in (("a.txt", "The heron is called Quillon."), ("b.txt", "The otter is called Marlowe.")):
        (tmp_path / name).write_text(text)
    engine.library.ingest([tmp_path / "a.txt", tmp_path / "b.txt"], until=Stage.TEXT)
    return [engine.sources.search(word, SHARED)[0] for word in ("heron", "otter")]


def answer(question, *citations, **fields):
    text = " ".join(each.quote for each in citations)
    return Turn(question, (Response(Reply(Status.ANSWERED, text, text, 0.5, citations, **fields)),))


def stored(engine):
    engine.close()
    return engine.vault.path.read_bytes().lower()


def test_erasure_reaches_every_place_that_a_reply_can_hold_a_documents_words(engine, quotes):
    heron, otter = quotes
    saved = engine.conversations
    conversation, _ = saved.add(SHARED, None, answer("both?", heron, otter))
    details = {
        "suggestions": ("Who is Quillon?",),
        "read_as": "Quillon?",
        "trace": (Step("gate", 1, (("Quillon", 1),)),),
    }
    _, worded = saved.add(SHARED, conversation, turn := answer("otter?", otter, **details))
    saved.reword(worded, replace(turn.responses[0].reply, text="Unlike Quillon, it is Marlowe.", worded=True))
    saved.add(SHARED, conversation, Turn("near?", (Response(refusal("Only Quillon.", (heron,))),)))
    saved.add(SHARED, conversation, Turn("reason?", (Response(refusal("Nothing links Quillon.")),)))
    saved.add(
        SHARED, conversation, Turn("which?", (Response(Reply(Status.AMBIGUOUS, "Quillon?", choices=("Quillon",))),))
    )
    saved.add(SHARED, conversation, Turn("each?", (Response(refusal("No."), "a.txt", heron.document_id),)))
    saved.add(SHARED, conversation, answer("Who is Quillon?", heron), offered=True)
    saved.add(SHARED, None, answer("What is Quillon?", heron), offered=True)
    assert saved.turns(conversation)[1].responses[0].reply.worded

    engine.library.forget([heron.document_id])

    turns = saved.turns(conversation)
    assert [(turn.question, len(turn.responses)) for turn in turns] == [
        ("both?", 0), ("otter?", 1), ("near?", 0), ("reason?", 1), ("which?", 1), ("each?", 0),
    ]  # fmt: skip
    assert turns[1].responses[0].reply.text == otter.quote
    assert [each.id for each in saved.listed(SHARED)] == [conversation]
    assert b"quillon" not in stored(engine)


def test_an_answer_whose_document_went_before_it_was_saved_is_not_kept(engine, quotes):
    engine.library.forget([quotes[0].document_id])
    conversation, _ = engine.conversations.add(SHARED, None, answer("heron?", quotes[0]))
    assert engine.conversations.turns(conversation)[0].responses == ()
    assert b"quillon" not in stored(engine)


def test_conversations_and_their_quotes_keep_to_their_scope(engine, quotes):
    saved, acme = engine.conversations, View(frozenset({"acme"}))
    conversation, _ = saved.add(acme, None, answer("heron?", quotes[0]))
    assert saved.latest_view() == acme
    assert saved.listed(SHARED) == saved.listed(View(frozenset({"other"}))) == []
    assert len(saved.listed(acme, "QUILLON")) == 1

    engine.library.move([quotes[0].document_id], "other")
    assert saved.listed(acme, "quillon") == [] and saved.turns(conversation)[0].responses == ()
    engine.library.move([quotes[0].document_id], "acme")
    assert saved.turns(conversation)[0].responses[0].reply.citations == (quotes[0],)


@given(
    st.text("ab1 .)-+#*_[]()!<>&`\\|~=", min_size=1, max_size=40).map(lambda text: " ".join(text.split())).filter(bool)
)
def test_exported_text_stays_text(text):
    reply = Reply(Status.ANSWERED, text, text, citations=(Citation(text, None, None, text),))
    tokens = MarkdownIt().parse(to_markdown([Turn(text, (Response(reply),))]))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert [[child.content for child in children] for children in inline] == [[text]] * 3 + [[f"— {text}"]]
