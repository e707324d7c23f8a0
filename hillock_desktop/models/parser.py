"""spaCy's tagger and dependency parser, on words that are already cut.

Its name finder, attribute ruler and lemmatizer pipe are left out: together they would double the time.
"""

import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, cast

import numpy as np

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.domain.syntax import Word
from hillock_desktop.models import library
from hillock_desktop.models.network import Once
from hillock_desktop.models.parser_encoder import Encoder, Token

MOST_WORDS = 1000
_ONE_SENTENCE = np.array([1] + [-1] * (MOST_WORDS - 1)).astype(np.uint64)
_LEFT_OUT = ["ner", "senter", "attribute_ruler", "lemmatizer"]
_INFLECTED = {"NNS": "noun", "VBD": "verb", "VBG": "verb", "VBN": "verb", "VBP": "verb", "VBZ": "verb"}


class Parser:
    """Loads on first use. Calls from several threads take turns."""

    def __init__(self) -> None:
        self._nlp = Once(_load)
        self._encoder = Once(lambda: Encoder(self._nlp()))
        self._pools = Once(_thread_pools)
        self._lock = threading.Lock()
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)

    def annotate(self, sentences: Sequence[list[Word]]) -> None:
        """Fills in each word's index, tag, lemma and place in the tree. A sentence has 1 to MOST_WORDS words."""
        if not sentences:
            return
        nlp = self._nlp()
        from spacy.tokens import Doc

        # More threads only spin on matrices this small, on cores that the embedder needs.
        with self._lock, self._pools().limit(limits=1, user_api="blas"):
            encoded = self._encoder().encode([_tokens(words) for words in sentences])
            tags = self._encoder().tags(encoded)
            docs, start = [], 0
            for words in sentences:
                # The parser reads the tensor alone, so spaCy's vocabulary need never hold a user's words.
                doc = Doc(nlp.vocab, ["_"] * len(words))
                # spaCy's stubs ask for 2-D ints and float64, but it works in uint64 and float32.
                doc.from_array(["SENT_START"], cast(Any, _ONE_SENTENCE[: len(words)]))
                doc.tensor = cast(Any, encoded[start : (start := start + len(words))])
                docs.append(doc)
            parsed = nlp.get_pipe("parser").pipe(docs, batch_size=len(docs))
            trees = np.concatenate([doc.to_array(["DEP", "HEAD"]) for doc in parsed])
        labels = {key: nlp.vocab.strings[key] for key in np.unique(trees[:, 0]).tolist()}
        rows = zip(tags, trees[:, 0].tolist(), trees[:, 1].astype(np.int64).tolist(), strict=True)
        for words in sentences:
            for index, (word, (tag, dep, offset)) in enumerate(zip(words, rows, strict=False)):
                word.index, word.tag, word.dep = index, tag, labels[dep]
                if offset:
                    word.head = words[index + offset]
                    word.head.kids.append(word)
                if not word.form and tag in _INFLECTED:
                    word.lemma = self.lemma(word.stand_in.lower(), _INFLECTED[tag])

    def knows(self, word: str, part: str) -> bool:
        """Whether the dictionary has this "noun", "verb", "adj" or "adv"."""
        return word in self._tables[part][0]

    def is_everyday(self, word: str) -> bool:
        lower = word.lower()
        return any(self.knows(lower, part) for part in ("noun", "verb", "adj")) or self.lemma(lower, "noun") != lower

    @cached_property
    def _tables(self) -> dict[str, tuple[frozenset[str], Any, Any]]:
        self._nlp()  # two threads that import spaCy at once can each see half of it
        return _load_lemma_tables()

    def _lemma(self, word: str, part: str) -> str:
        known, exceptions, rules = self._tables[part]
        if word in exceptions:
            return str(exceptions[word][0])
        stems = (word.removesuffix(old) + new for old, new in rules if word.endswith(old))
        return next((stem for stem in stems if stem in known), word)


def _tokens(words: list[Word]) -> list[Token]:
    spaces = [after.text[0] not in ",.;:'’%" and word.text != "$" for word, after in pairwise(words)]
    return [(word.stand_in, space) for word, space in zip(words, [*spaces, False], strict=True)]


def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _load() -> Any:
    folder = library.folder("parser")
    import spacy
    from thinc.api import NumpyOps

    try:
        nlp = spacy.load(folder, exclude=_LEFT_OUT)
    except (OSError, ValueError) as error:
        raise ModelError("The parser model is damaged. Run `hillock models download`.") from error
    for node in cast(Any, nlp.get_pipe("parser")).model.walk():
        node.ops = NumpyOps(use_blis=False)  # NumPy's BLAS is the faster one
    return nlp


def _load_lemma_tables() -> dict[str, tuple[frozenset[str], Any, Any]]:
    from spacy.lookups import Lookups

    lookups = Lookups().from_disk(library.folder("parser") / "lemmatizer" / "lookups")
    index, exceptions, rules = (lookups.get_table(f"lemma_{name}") for name in ("index", "exc", "rules"))
    return {
        part: (frozenset(index[part]), exceptions.get(part, {}), rules.get(part, ()))
        for part in ("noun", "verb", "adj", "adv")
    }
