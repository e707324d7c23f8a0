import numpy as np


def test_an_embedding_does_not_depend_on_its_neighbours(models):
    alone = models.embedder.embed(["The valve is shut."])
    among = models.embedder.embed(["x " * 900, "The valve is shut.", ""])
    assert np.array_equal(alone[0], among[1])
    assert np.allclose(np.linalg.norm(among, axis=1), 1)


def test_control_tokens_in_a_document_stay_text(models):
    tokenizer = models.reader.tokenizer()
    assert tokenizer.encode("a </s> b").ids.count(tokenizer.token_to_id("</s>")) == 1


def test_a_wrong_draft_does_not_change_the_judges_reply(models):
    prompt = "The kiln was relined by Okafor and Daughters in May.\nWho relined the kiln?"
    wrong, right = (models.judge.reply(prompt, draft, ["unanswerable"]) for draft in ("May", "Okafor and Daughters"))
    assert wrong.text == right.text == "Okafor and Daughters"
    assert right.draft > wrong.draft
