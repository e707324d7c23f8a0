"""What stands at the end of a fact: a named entity, a concept, or a value."""

from typing import NamedTuple

from hillock_desktop.domain.facts import EntityKind
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import lexicon
from hillock_desktop.extraction.phrases import Argument, is_date, is_time, named_by, phrase, text_of
from hillock_desktop.extraction.reading import Reading
from hillock_desktop.extraction.referents import Cast, Referent

_ARTICLES = ("a", "an", "the")
_SPEAKERS = {"i": "I", "me": "I", "we": "we", "us": "we", "you": "you"}
_EMPTY_NOUNS = lexicon.words(
    """one number lot kind type sort part portion majority rest thing way variety range series example case fact
    something anything nothing everything someone anyone everyone none other others % percent"""
)
_VAGUE = lexicon.words("other such certain same various many several more most own following respective first last")
_LONGEST_SUBJECT, _LONGEST_VALUE = 14, 50


class End(NamedTuple):
    text: str
    referent: Referent | None = None
    naming: tuple[int, ...] = ()
    form: Form = Form.PLAIN

    @property
    def is_name(self) -> bool:
        return self.referent is not None and self.referent.kind is not EntityKind.CONCEPT

    @property
    def is_date(self) -> bool:
        return self.form is Form.DATE


class Ends:
    def __init__(self, cast: Cast, reading: Reading) -> None:
        self.cast = cast
        self.reading = reading
        self._made: dict[Word, End] = {}

    def of(self, head: Word) -> End:
        if head not in self._made:
            self._made[head] = self._end(head)
        return self._made[head]

    def value(self, head: Word, words: list[Word] | None = None) -> End:
        """The phrase as text, with no entity behind it."""
        words = _without_article(words or phrase(head))
        if len(words) > _LONGEST_VALUE:
            return End("")
        naming = self.reading.naming
        return End(self._spell(words), None, tuple(naming[word] for word in words if word in naming))

    def spelled(self, argument: Argument) -> str:
        return f"{argument.link} {self._spell(phrase(argument.head))}".lstrip()

    def work(self) -> End | None:
        """The film, book or record that the document is about."""
        topic = self.cast.topic
        return End(topic.name, topic, (topic.sentence_id,)) if topic and topic.nouns & lexicon.WORK_NOUNS else None

    def _end(self, head: Word) -> End:
        name = named_by(head)
        referent = self.reading.referents.get(name)
        if referent and (referent.kind is not EntityKind.CONCEPT or name.tag.startswith("PRP")):
            if (joiner := head.kid("cc")) and joiner in phrase(head):
                return self.value(head)  # "A or B"
            text = text_of([name]) if name.within else referent.name
            return End(text, referent, (self.reading.naming.get(name, 0),), name.form)
        if is_date(head) or (head.tag == "CD" and head.text.isdigit() and len(head.text) == 3 and not head.kids):
            return End(head.text, form=Form.DATE)
        if speaker := _SPEAKERS.get(head.lower.removesuffix("r") if head.tag == "PRP$" else head.lower):
            return End(speaker, self.cast.concept(speaker, speaker, self.reading.sentence.id))
        if head.tag in ("PRP", "PRP$", "WDT", "WP", "DT") and not head.kids:
            return End("")
        if (owner := head.kid("poss")) and owner.lower == "whose" and owner not in self.reading.referents:
            return End("")
        value = self.value(head)
        concept = concept_of(self.cast, self.reading, head)
        return value._replace(referent=concept) if value.text.count(" ") < _LONGEST_SUBJECT else value

    def _spell(self, words: list[Word]) -> str:
        """Pronouns give way to their names, so that a fact can be read alone."""
        referents = self.reading.referents
        spelt: list[Word] = []
        for word in words:
            if word.tag in ("PRP", "PRP$", "WP$") and word in referents and word.lower not in ("we", "us", "our"):
                word = Word(referents[word].spoken + "'s" * (word.tag != "PRP"), word.start, word.end)
            elif word.tag == "NN" and word.dep == "poss" and (referent := referents.get(word)) and referent.is_topic:
                start = spelt.pop().start if spelt and spelt[-1].head is word else word.start
                word = Word(referent.spoken, start, word.end)
            elif word.index == 0 and not word.form and word.text.istitle() and word.text != "I":
                word = Word(word.lower, word.start, word.end)
            spelt.append(word)
        return text_of(spelt)


def concept_of(cast: Cast, reading: Reading, head: Word) -> Referent | None:
    """A common noun with the words that say which kind: "inlet filter". Amounts and times are values."""
    if head.tag not in ("NN", "NNS", "NNP", "NNPS") or head.lemma in _EMPTY_NOUNS or len(head.text) < 3:
        return None
    if is_time(head) or not head.text[0].isalpha() or any(kid.dep in ("nummod", "quantmod") for kid in head.kids):
        return None
    core = [head]
    for word in core:
        core += [
            kid for kid in word.each("compound", "amod", "nmod") if kid.index < word.index and kid.lower not in _VAGUE
        ]
    core.sort(key=lambda word: word.index)
    if len(core) > 5:
        return None
    texts = [word.lower if word.index == 0 and word.text.istitle() and not word.form else word.text for word in core]
    key = name_key(" ".join([*texts[:-1], head.lemma]))
    # "Anna's father" is not "Berit's father", nor "the price of steel" "the price of glass".
    owner = head.kid("poss")
    if of := next((kid for kid in head.kids if kid.lower == "of" and kid.kid("pobj")), None):
        tail = phrase(of)
        if len(tail) < 6:
            texts.append(text_of(tail))
        key += " " + name_key(text_of(tail))
    elif owner and (referent := reading.referents.get(owner)) and owner.lower != "our":
        texts.insert(0, f"{referent.spoken}'s")
        key += f" {referent.id}"
    return cast.concept(" ".join(texts), key, reading.sentence.id)


def _without_article(words: list[Word]) -> list[Word]:
    return words[1:] if len(words) > 1 and words[0].lower in _ARTICLES else words
