"""A sentence's words, as the tokenizer makes them and the parser links them."""

from enum import IntEnum


class Form(IntEnum):
    PLAIN = 0
    DATE = 1
    NAME = 2
    TITLE = 3  # a name in quotation marks


class Word:
    """A word, or a whole name or date. The parser sees `stand_in` for it and fills in the tree.

    Tags are the Penn Treebank's, and dependency labels ClearNLP's. The root is its own head.
    """

    __slots__ = (
        "asides", "dep", "end", "form", "head", "index", "kids", "lemma", "lower", "stand_in", "start", "tag", "text",
        "within",
    )  # fmt: skip

    def __init__(self, text: str, start: int, end: int, form: Form = Form.PLAIN, stand_in: str = "") -> None:
        self.text = text
        self.start = start
        self.end = end
        self.form = form
        self.stand_in = stand_in or text
        self.lower = self.lemma = text.lower()
        self.asides: tuple[str, ...] = ()  # the parentheses that follow it
        self.within: tuple[Word, ...] = ()  # for "Leeds, England": the larger places
        self.index = 0
        self.tag = self.dep = ""
        self.head = self
        self.kids: list[Word] = []

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}>{self.head.index}"

    @property
    def is_name(self) -> bool:
        return self.form >= Form.NAME

    def kid(self, *deps: str) -> "Word | None":
        for kid in self.kids:
            if kid.dep in deps:
                return kid
        return None

    def each(self, *deps: str) -> "list[Word]":
        return [kid for kid in self.kids if kid.dep in deps]
