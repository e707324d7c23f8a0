"""Mending the attachments that the parser most often gets wrong, where the order of the words settles them."""

from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction import lexicon


def repair(words: list[Word]) -> None:
    for word in words:
        if not word.is_name:
            continue
        before = words[word.index - 1] if word.index else word
        after = words[word.index + 1] if word.index + 1 < len(words) else None
        head = word.head
        if word.dep == "nsubj" and head.dep == "pcomp" and head.head is before and before.lower == "by":
            # "directed by X starring Y"
            _attach(word, before, "pobj")
            _attach(head, before.head, "conj")
        elif word.dep in ("appos", "npadvmod") and _follows_in_a_list(words, word):
            _attach(word, words[word.index - 2], "conj")
        # "the brother of X who plays for Y"
        if after and after.lower == "who" and after.head.dep == "relcl" and before.head.lower in lexicon.KIN:
            _attach(after.head, word, "relcl")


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
