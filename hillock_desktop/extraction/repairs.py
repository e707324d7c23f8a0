"""Mending the attachments that the parser most often gets wrong, where the order of the words settles them."""

from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction import lexicon
from hillock_desktop.models.parser import Parser


def repair(words: list[Word], parser: Parser) -> None:
    for word in words:
        if word.is_name:
            _repair_name(words, word)
        elif word.tag == "JJ" and word.lower.endswith("ed") and word.kid("dobj"):
            word.tag, word.lemma = "VBD", parser.lemma(word.lower, "verb")  # "and later married X"
        elif word.lower == "that" and word.dep == "dobj" and len(word.head.each("dobj")) > 1:
            word.tag, word.dep = "IN", "mark"  # "a rumour that X bought Y" has no gap for the rumour to fill
        elif word.dep == "acl" and word.head.is_name and word.head.dep in ("pobj", "conj"):
            _repair_participle(words, word)
        elif (
            word.lower == "not"
            and 0 < word.index < len(words) - 1
            and words[word.index - 1].lower in (",", "and", "but")
        ):
            after = words[word.index + 1]
            if after.is_name or after.tag == "IN":  # "by A, not by B"
                _attach(word, after, "neg")


def _repair_name(words: list[Word], name: Word) -> None:
    if name.dep != "ROOT":
        name.tag = "NNP"
    before = words[name.index - 1] if name.index else name
    after = words[name.index + 1] if name.index + 1 < len(words) else name
    head = name.head
    if name.dep == "nsubj" and head.dep == "pcomp" and head.head is before and before.lower == "by":
        # "directed by X starring Y"
        _attach(name, before, "pobj")
        _attach(head, before.head, "conj")
    elif name.dep in ("appos", "npadvmod") and _follows_in_a_list(words, name):
        _attach(name, words[name.index - 2], "conj")
    if after.lower == "who" and after.head.dep == "relcl" and before.head.lower in lexicon.KIN:
        _attach(after.head, name, "relcl")  # "the brother of X who plays for Y"


def _repair_participle(words: list[Word], verb: Word) -> None:
    """In "a film produced by X, directed by Y" it is the film that Y directed."""
    agent = verb.head
    while agent.dep in ("conj", "pobj") and agent.is_name:
        agent = agent.head
    is_parallel = verb.lower == "starring" or (words[verb.index - 1].text == "," and verb.kid("agent"))
    if is_parallel and agent.dep == "agent":
        _attach(verb, agent.head, "conj")


def _follows_in_a_list(words: list[Word], name: Word) -> bool:
    """The B of "A, B and C"."""
    if name.index < 2 or words[name.index - 1].text != "," or not words[name.index - 2].is_name:
        return False
    for word in words[name.index + 1 :]:
        if word.lower == "and":
            return word.index + 1 < len(words) and words[word.index + 1].is_name
        if word.text != "," and not word.is_name:
            return False
    return False


def _attach(word: Word, head: Word, dep: str) -> None:
    above = head
    while above is not word and above.head is not above:
        above = above.head
    if above is not word:  # which would make a cycle
        word.head.kids.remove(word)
        word.head, word.dep = head, dep
        head.kids.append(word)
        head.kids.sort(key=lambda kid: kid.index)
