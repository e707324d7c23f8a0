"""Linking a sentence's names, short names, defined terms and "the company" to their referents."""

from collections.abc import Iterator

from hillock_desktop.domain.facts import EntityKind, Mention
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import definitions, lexicon
from hillock_desktop.extraction.ends import concept_of
from hillock_desktop.extraction.reading import Reading
from hillock_desktop.extraction.referents import Cast, Referent, kind_of
from hillock_desktop.models.parser import Parser

_WE = ("we", "us", "our")
_SAME_KIND = ({"film", "movie", "picture", "documentary", "comedy", "drama"}, {"song", "single"}, {"book", "novel"})
_LOCATIVES = ("in", "at", "near", "from", "into", "across")


def link_names(cast: Cast, reading: Reading, parser: Parser) -> None:
    sentence_id = reading.sentence.id
    cast.own_terms.update(map(name_key, definitions.introduced(reading.words)))
    for word in reading.words:
        if not word.form and word.text[0].isupper() and _opens_as_name(cast, word, parser):
            word.form, word.tag = Form.NAME, "NNP"
        if word.is_name and word.lower in lexicon.OFFICES:
            continue  # "the CEO" says what somebody is, not who
        if word.is_name and name_key(word.text):
            found: Referent | None = _referent(cast, word, sentence_id)
        elif word.lower in _WE:
            found = cast.terms.get("we")
        elif word.tag == "NN":
            found = _described(cast, word)
        else:
            continue
        if found:
            found.mentions += 1
            if found.mentions == 1:
                found.looks_personal = _looks_personal(found.name, parser)
            reading.referents[word] = found
    for name, term, is_acronym in definitions.defined(reading.words):
        if referent := reading.referents.get(name):
            cast.define(referent, term, sentence_id, joins=is_acronym)
    root = next(word for word in reading.words if word.head is word)
    subject = root.kid("nsubj", "nsubjpass")
    if (
        subject
        and subject.tag == "NN"
        and subject not in reading.referents
        and (concept := concept_of(cast, reading, subject))
    ):
        concept.sentence_id = sentence_id
        reading.referents[subject] = concept  # so that "it" can point here


def mentions(reading: Reading) -> Iterator[Mention]:
    """What the sentence calls by less than its name. Also notes, for its facts, where each name stands."""
    sentence_id = reading.sentence.id
    for word in reading.words:
        referent = reading.referents.get(word)
        is_pronoun = word.tag in ("PRP", "PRP$") and not word.form
        if not referent or word.lower == "whose" or (referent.kind is EntityKind.CONCEPT and not is_pronoun):
            continue
        key = name_key(word.text)
        if not is_pronoun and (
            name_key(referent.spoken) in key or word.within or (referent.aliases.get(word.text) and " " in key)
        ):
            referent.sentence_id = sentence_id
            continue
        source = referent.defined_in.get("we" if word.lower in _WE else key, referent.sentence_id)
        reading.naming[word] = source
        before = reading.words[word.index - 1]
        has_article = word.index and before.head is word and before.lower in ("the", "this") and not is_pronoun
        name = referent.spoken if referent.kind is not EntityKind.CONCEPT else f"the {referent.name}"
        start = before.start if has_article else word.start
        yield Mention(sentence_id, start, word.end, name, source, word.tag == "PRP$", is_pronoun)


def is_person(cast: Cast, name: str) -> bool:
    known = cast.known(name)
    return (known.kind if known else kind_of(name)) is EntityKind.PERSON and name.count(" ") < 4


def _looks_personal(name: str, parser: Parser) -> bool:
    """ "Berit Lund", but not "Farrow Glass" or "Quillon Optics"."""
    first, _, last = name.partition(" ")
    return bool(last) and not parser.is_everyday(first) and not (last.endswith("s") and parser.is_everyday(last))


def _opens_as_name(cast: Cast, word: Word, parser: Parser) -> bool:
    """A sentence's first word has a capital whatever it is."""
    if word.lower in lexicon.OPENERS or word.text in lexicon.COUNTRY_OF or word.stand_in != word.text:
        return False
    if word.dep in ("nsubj", "nsubjpass", "poss") and not word.kid("det") and cast.might_name(word.text):
        return True
    if word.tag in ("NNP", "NNPS"):
        is_inflected = word.lower.endswith("ing") or (word.tag == "NNPS" and word.lower.endswith("s"))
        return not (is_inflected or word.dep in ("compound", "ROOT")) or not parser.is_everyday(word.text)
    return (
        word.dep in ("nsubj", "nsubjpass", "poss")
        and word.tag[0] == "N"
        and word.text.isalpha()
        and not parser.is_everyday(word.lemma)
    )


def _referent(cast: Cast, word: Word, sentence_id: int) -> Referent:
    if word.within:
        return cast.place([place.text for place in (word, *word.within)], sentence_id)
    if word.form is Form.TITLE:
        return cast.titled(word.text, sentence_id)
    # "in London" and "the London office" are not Jack London.
    is_place_like = word.dep == "pobj" and word.head.lower in _LOCATIVES
    may_shorten = not is_place_like and word.dep not in ("compound", "nmod") and not word.kid("det")
    return cast.named(word.text, sentence_id, may_shorten=may_shorten)


def _described(cast: Cast, noun: Word) -> Referent | None:
    """ "The film", in a document about a film."""
    topic = cast.topic
    article = noun.kid("det")
    if not topic or not article or article.lower not in ("the", "this") or noun.dep in ("attr", "appos"):
        return None
    if article.index != noun.index - 1 or topic.kind is EntityKind.PERSON:
        return None
    if any(kid.dep in ("appos", "acl") or kid.lower == "of" or kid.is_name for kid in noun.kids):
        return None
    if (clause := noun.kid("relcl")) and not any(kid.lower == "which" for kid in clause.kids):
        return None
    same = next((group for group in _SAME_KIND if noun.lower in group), {noun.lower})
    return topic if same & topic.nouns and (noun.dep in ("nsubj", "nsubjpass", "poss") or len(same) > 1) else None
