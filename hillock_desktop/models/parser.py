"""spaCy's tagger and dependency parser, on words that are already cut.

Its name finder, attribute ruler and lemmatizer pipe are left out: together they would double the time.
"""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.domain.syntax import Word
from hillock_desktop.models import library
from hillock_desktop.models.network import Once

_LEFT_OUT = ["ner", "senter", "attribute_ruler", "lemmatizer"]
_INFLECTED = {"NNS": "noun", "VBD": "verb", "VBG": "verb", "VBN": "verb", "VBP": "verb", "VBZ": "verb"}


class Parser:
    """Loads on first use. Calls from several threads take turns."""

    def __init__(self) -> None:
        self._nlp = Once(_load)
        self._tables = Once(_load_lemma_tables)
        self._lock = threading.Lock()
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)

    def annotate(self, sentences: Sequence[list[Word]]) -> None:
        """Fills in each word's index, tag, lemma and place in the tree. No sentence may be empty."""
        if not sentences:
            return
        nlp = self._nlp()
        from spacy.tokens import Doc

        # The zone drops the batch's strings afterwards, so the vocabulary neither grows nor keeps a user's words.
        with self._lock, nlp.memory_zone():
            docs = [
                Doc(nlp.vocab, [word.stand_in for word in words], _spaces(words), sent_starts=_one_sentence(words))
                for words in sentences
            ]
            for _, pipe in nlp.pipeline:
                docs = list(pipe.pipe(docs, batch_size=len(docs)))
            trees = np.concatenate([doc.to_array(["TAG", "DEP", "HEAD"]) for doc in docs])
            labels = {key: nlp.vocab.strings[key] for key in np.unique(trees[:, :2]).tolist()}
            del docs
        rows = zip(*trees[:, :2].T.tolist(), trees[:, 2].astype(np.int64).tolist(), strict=True)
        for words in sentences:
            for index, (word, (tag, dep, offset)) in enumerate(zip(words, rows, strict=False)):
                word.index, word.tag, word.dep = index, labels[tag], labels[dep]
                if offset:
                    word.head = words[index + offset]
                    word.head.kids.append(word)
                if not word.form and word.tag in _INFLECTED:
                    word.lemma = self.lemma(word.stand_in.lower(), _INFLECTED[word.tag])

    def knows(self, word: str, part: str) -> bool:
        """Whether the dictionary has this "noun", "verb", "adj" or "adv"."""
        return word in self._tables()[part][0]

    def _lemma(self, word: str, part: str) -> str:
        known, exceptions, rules = self._tables()[part]
        if word in exceptions:
            return str(exceptions[word][0])
        stems = (word.removesuffix(old) + new for old, new in rules if word.endswith(old))
        return next((stem for stem in stems if stem in known), word)


def _spaces(words: list[Word]) -> list[bool]:
    return [
        after.text[0] not in ",.;:'’%" and word.text != "$" for word, after in zip(words, words[1:], strict=False)
    ] + [False]


def _one_sentence(words: list[Word]) -> list[Any]:
    return [1] + [-1] * (len(words) - 1)


def _load() -> Any:
    folder = library.folder("parser")
    import spacy

    try:
        return spacy.load(folder, exclude=_LEFT_OUT)
    except (OSError, ValueError) as error:
        raise ModelError("The parser model is damaged. Run `hillock models download`.") from error


def _load_lemma_tables() -> dict[str, tuple[frozenset[str], Any, Any]]:
    from spacy.lookups import Lookups

    lookups = Lookups().from_disk(library.folder("parser") / "lemmatizer" / "lookups")
    index, exceptions, rules = (lookups.get_table(f"lemma_{name}") for name in ("index", "exc", "rules"))
    return {
        part: (frozenset(index[part]), exceptions.get(part, {}), rules.get(part, ()))
        for part in ("noun", "verb", "adj", "adv")
    }
