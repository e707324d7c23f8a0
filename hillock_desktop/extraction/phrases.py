"""Noun phrases in a dependency tree, and the statements that are made of them."""

from dataclasses import dataclass, field
from operator import attrgetter

from hillock_desktop.domain.facts import Qualifier
from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import dates, lexicon

_position = attrgetter("index")
_EDGE_DEPS = ("punct", "cc", "preconj")


@dataclass(slots=True)
class Argument:
    head: Word
    link: str = ""  # the preposition before it

    @property
    def text(self) -> str:
        return f"{self.link} {text_of(phrase(self.head))}".lstrip()


@dataclass(slots=True)
class Statement:
    """An open tuple in the sentence's own words. The first argument is the object."""

    subject: Word
    wording: str  # "was not born"
    key: str  # the wording as the router knows it, without the first argument's preposition: "born"
    arguments: list[Argument] = field(default_factory=list)
    qualifiers: Qualifier = Qualifier.NONE
    verb: Word | None = None

    def as_tuple(self) -> tuple[str, str, str]:
        first, *rest = self.arguments
        texts = [text_of(self.own(first.head)), *(argument.text for argument in rest)]
        return text_of(self.own(self.subject)), f"{self.wording} {first.link}".strip(), " ".join(texts)

    def own(self, head: Word) -> list[Word]:
        """A phrase up to where this statement's own clause, or the name that it describes, hangs on it."""
        words = phrase(head)
        inner = self.verb or self.subject
        while inner.head is not head and inner.head is not inner:
            inner = inner.head
        if inner.head is not head or inner.index <= head.index:
            return words
        start = min(word.index for word in phrase(inner))
        return [word for word in words if word.index < start]


def conjuncts(head: Word) -> list[Word]:
    """The items of an "and" list that starts at `head`. Alternatives stay one phrase, as none is asserted alone."""
    items = [head]
    for item in items:
        items += [kid for kid in item.kids if kid.dep == "conj" and not kid.tag.startswith("V")]
    if len(items) > 1 and not splits(head):
        return [head]
    return items


def splits(head: Word) -> bool:
    """Whether the list that `head` is in is read item by item."""
    while head.dep == "conj" and not head.head.tag.startswith("V"):
        head = head.head
    if head.tag.startswith("V") or head.head.lower == "between":
        return False
    second = head.kid("conj")
    is_bare = second and not head.is_name and not second.is_name and not second.kid("det", "poss")
    # Both items share the other words of "Acme's rights and duties" or "the form and content of X".
    if second and is_bare and (head.kid("poss") or any(kid.index > second.index for kid in head.each("prep"))):
        return False
    item: Word | None = head
    while item:
        if (joiner := item.kid("cc")) and joiner.lower in ("or", "and/or", "but", "than", "of"):
            return False
        item = item.kid("conj")
    return True


def phrase(head: Word) -> list[Word]:
    """The head with its dependents, less the other items of its list and what is said of it in passing."""
    words = [head]
    is_noun = not head.tag.startswith("V")
    # A clause picks out which "employees" are meant, but only adds to what is known of a name or of "X is a film".
    is_identified = head.is_name or head.dep in ("attr", "appos") or (head.dep == "conj" and head.head.dep == "attr")
    set_off = False
    for kid in head.kids:
        if kid.index > head.index and is_noun:
            set_off = set_off or kid.text in (",", ";", ":", "--", "—")
            if kid.dep in ("conj", "cc") or (
                kid.text == "," and any(o.dep == "conj" and o.index > kid.index for o in head.kids)
            ):
                if splits(head) or kid.tag.startswith("V"):
                    continue
            elif set_off or (is_identified and (kid.dep == "relcl" or (kid.dep == "acl" and kid.tag != "VB"))):
                continue
        _gather(kid, words)
    words.sort(key=_position)
    while words[-1] is not head and words[-1].dep in _EDGE_DEPS:
        words.pop()
    while words[0] is not head and words[0].dep in _EDGE_DEPS:
        del words[0]
    return words


def _gather(word: Word, into: list[Word]) -> None:
    into.append(word)
    for kid in word.kids:
        if kid.dep != "relcl" or not any(other.text == "," and other.index < kid.index for other in word.kids):
            _gather(kid, into)


def text_of(words: list[Word]) -> str:
    parts: list[str] = []
    end = -1
    for word in words:
        if word.start != end and parts and word.text not in (",", "'s", "’s"):
            parts.append(" ")
        parts.append(", ".join(place.text for place in (word, *word.within)) if word.within else word.text)
        end = word.end
    return "".join(parts)


def is_date(word: Word) -> bool:
    return word.form is Form.DATE or (word.tag == "CD" and bool(dates.YEAR.fullmatch(word.text.removesuffix("s"))))


def is_time(word: Word) -> bool:
    """A point in time. "30 days" is an amount."""
    return is_date(word) or (word.lower in lexicon.TIME_NOUNS and not word.kid("nummod"))


def named_by(head: Word) -> Word:
    """The name in "her teacher, Henrik Vasala" or "the city of Tartu"; otherwise the head itself."""
    if head.is_name and head.lower.rpartition(" ")[2] not in lexicon.OFFICES:
        return head
    if head.tag in ("NN", "NNP"):
        for kid in head.kids:
            if kid.dep == "appos" and kid.is_name:
                return kid
            if kid.lower == "of" and head.lemma in ("city", "town", "village", "state", "island"):
                place = kid.kid("pobj")
                if place and place.is_name:
                    return place
    return head
