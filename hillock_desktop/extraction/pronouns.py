"""The built-in pronoun resolver: a small log-linear ranker for he and she, and cautious rules for it."""

import json
import math
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from hillock_desktop.domain.facts import EntityKind
from hillock_desktop.domain.locations import resources
from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction import clauses, lexicon
from hillock_desktop.extraction.phrases import named_by
from hillock_desktop.extraction.reading import Reading
from hillock_desktop.extraction.referents import Cast, Referent

GENDERS = dict.fromkeys(("he", "him", "his"), "m") | dict.fromkeys(("she", "her", "hers"), "f")
SURE = 0.6  # the probability below which a pronoun stays unresolved
# What the fit cannot learn: its snippets have no titles and no paragraphs.
_PRIORS = {"topic": 1.0, "is topic": 1.0, "earlier paragraph": -1.5}
WINDOW = 4
_ROLES = {"nsubj": "subject", "nsubjpass": "subject", "dobj": "object", "dative": "object", "pobj": "oblique"}
_ROLES |= {"poss": "owner", "compound": "modifier", "nmod": "modifier", "appos": "appos", "conj": "conj"}
_ANIMATE = (EntityKind.PERSON, EntityKind.NAME)

Features = dict[str, float]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A word that a pronoun may point back to. With no referent it stands for somebody who has no name here."""

    referent: Referent | None
    features: Features


@cache
def weights() -> Features:
    """Fitted by `python -m benchmarks.gap --fit`."""
    fitted: Features = json.loads((resources() / "pronoun_weights.json").read_bytes())
    return fitted


class BuiltInResolver:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._recent: deque[Reading] = deque(maxlen=WINDOW)

    def new_section(self) -> None:
        self._recent.clear()

    def resolve(self, reading: Reading) -> None:
        for word in reading.words:
            if word in reading.referents or word.form:
                continue
            if word.lower in GENDERS:
                if _is_anybody(reading.words, word):
                    continue
                if found := self.choose(reading, word):
                    found.gender = GENDERS[word.lower]
                    found.learn(EntityKind.PERSON)
                    reading.referents[word] = found
            elif (
                word.lower == "whose" and (found := reading.referents.get(clauses.antecedent(word.head.head) or word))
            ) or (word.lower in ("it", "its") and word.text != "IT" and (found := self._thing(reading, word))):
                reading.referents[word] = found
        self._recent.append(reading)

    def choose(self, reading: Reading, pronoun: Word) -> Referent | None:
        fitted = weights()
        odds: dict[Referent | None, float] = defaultdict(float)
        for candidate in self.candidates(reading, pronoun):
            score = sum((fitted.get(name, 0) + _PRIORS.get(name, 0)) * x for name, x in candidate.features.items())
            odds[candidate.referent] += math.exp(score)
        best = max(odds, key=odds.__getitem__)
        if best is None or odds[best] < SURE * sum(odds.values()):
            return None
        return None if self._has_rival(reading, best, GENDERS[pronoun.lower]) else best

    def _has_rival(self, reading: Reading, best: Referent, gender: str) -> bool:
        """After "Anna met Berit" or "Anna and Berit met", "she" is either, unless the text is about Anna already."""
        if best.is_topic or best.gender or best.mentions > 1 or not self._recent or best in reading.referents.values():
            return False
        named = self._recent[-1].referents
        for word in (word for word, referent in named.items() if referent is best):
            partners = [word.kid("conj"), word.head if word.dep == "conj" else None]
            if word.dep == "nsubj":
                partners.append(word.head.kid("dobj"))
            for rival in filter(None, (named.get(partner) for partner in partners if partner)):
                theirs = rival.gender or rival.likely_gender
                if rival.kind in _ANIMATE and (theirs == gender or (not theirs and rival.looks_personal)):
                    return True
        return False

    def candidates(self, reading: Reading, pronoun: Word) -> Iterator[Candidate]:
        gender = GENDERS[pronoun.lower]
        case = _role(pronoun)
        case = case if case in ("subject", "owner") else "object"
        governors = _governors(pronoun)
        opens_paragraph = not self._recent or self._recent[-1].sentence.block != reading.sentence.block
        yield Candidate(None, {"nobody": 1})
        rank, distance, met = 0, 0, set()
        for back, earlier in enumerate((reading, *reversed(self._recent))):
            before = earlier.words if back else earlier.words[: pronoun.index]
            ahead = [] if back else [word for word in governors if word.index > pronoun.index and word.is_name]
            for word in (*reversed(before), *ahead):
                distance += 1
                referent = earlier.referents.get(word)
                if (features := _nature(word, referent, gender)) is None:
                    continue
                role, place = _role(word), min(back, 2)
                names = [f"back {back}", f"{role}, {case}", f"{role}, back {place}"]
                if role == "subject" and word.head.head is word.head:
                    names.append(f"main subject, back {place}")
                    if back == 1 and word.tag == "PRP":
                        names.append("the pronoun that led the last sentence")
                if not back:
                    names += _bindings(word, pronoun, governors, case)
                elif governors and case != "subject" and earlier.referents and governors[0].is_name:
                    names.append(f"outside a named subject's clause, {case}")
                if earlier.sentence.block != reading.sentence.block and not opens_paragraph:
                    names.append("earlier paragraph")
                if referent in met:
                    names.append("repeated")
                features |= dict.fromkeys(names, 1) | {"rank": math.log1p(rank), "distance": math.log(distance)}
                rank += 1
                met.add(referent or word)
                yield Candidate(referent, features)
        topic = self._cast.topic
        if topic and topic.kind is EntityKind.PERSON and topic.gender in ("", gender):
            yield Candidate(topic, {"topic": 1})

    def _thing(self, reading: Reading, pronoun: Word) -> Referent | None:
        if pronoun.lower == "it" and (pronoun.dep not in ("nsubj", "nsubjpass") or _is_empty_it(pronoun)):
            return None
        for governor in _governors(pronoun):
            if governor.index < pronoun.index:
                found = reading.referents.get(governor)
                if found and found.kind is EntityKind.PERSON:
                    return None
                return found if found and not self._could_be_object(reading, governor, pronoun) else None
        if not self._recent or any(word.is_name for word in reading.words[: pronoun.index] if word.dep != "pobj"):
            return None
        previous = self._recent[-1]
        root = next((word for word in previous.words if word.head is word), None)
        subject = root and root.kid("nsubj", "nsubjpass")
        found = previous.referents.get(subject) if subject and not subject.kid("conj") else None
        if not subject or not found or found.kind is EntityKind.PERSON:
            return None
        return None if self._could_be_object(previous, subject, None) else found

    def _could_be_object(self, reading: Reading, subject: Word, pronoun: Word | None) -> bool:
        """After "Quillon acquired Farrow", "it" is either, unless the document is about the first."""
        if reading.referents[subject].is_topic or (
            pronoun and pronoun.lower == "its" and _governors(pronoun)[0] is subject
        ):
            return False
        target = subject.head.kid("dobj")
        if not target or target.tag not in ("NN", "NNP") or (pronoun and target.index > pronoun.index):
            return False
        other = reading.referents.get(target)
        return not other or other.kind is not EntityKind.PERSON


def _is_anybody(words: list[Word], pronoun: Word) -> bool:
    """Either half of "his or her"."""
    around = [word.lower for word in words[max(0, pronoun.index - 2) : pronoun.index + 3]]
    return any(
        a in GENDERS and b == "or" and c in GENDERS for a, b, c in zip(around, around[1:], around[2:], strict=False)
    )


def _is_empty_it(pronoun: Word) -> bool:
    """ "It is said that", "it is hard to"."""
    verb = pronoun.head
    if verb.lemma in ("seem", "appear", "rain", "snow", "take", "follow"):
        return True
    complement = verb.kid("acomp", "attr")
    if verb.lemma == "be" and complement:
        return bool(verb.kid("ccomp", "xcomp") or complement.kid("ccomp", "xcomp")) or (
            complement.dep == "acomp" and bool(verb.kid("advcl"))
        )
    return bool(verb.kid("auxpass") and verb.kid("ccomp"))


def _role(word: Word) -> str:
    if word.dep == "appos" and not word.head.is_name:
        word = word.head
    return _ROLES.get(word.dep, "other")


def _governors(pronoun: Word) -> list[Word]:
    """The subjects of the clauses that hold the pronoun, innermost first."""
    subjects: list[Word] = []
    word = pronoun
    while word.head is not word:
        word = word.head
        subject = clauses.subject_of(word) if word.tag.startswith("V") else None
        if subject and pronoun not in (subject, *subject.kids) and named_by(subject) not in subjects:
            subjects.append(named_by(subject))
    return subjects


def _bindings(word: Word, pronoun: Word, governors: list[Word], case: str) -> list[str]:
    names = []
    if word.index > pronoun.index:
        names.append("ahead")
    if word in governors:
        names.append(f"governor {min(governors.index(word), 1)}, {case}")
    verb = pronoun.head.head if pronoun.dep == "pobj" else pronoun.head
    if case == "object" and verb.tag.startswith("V") and clauses.subject_of(verb) is word:
        names.append("own clause's subject")
    if case == "owner" and pronoun.head.dep in ("conj", "appos") and pronoun.head.head is word:
        names.append(f"{pronoun.head.dep} with what is owned")
    if pronoun.index - word.index in (2, 3):
        names.append(f"just before, {case}")
    return names


def _nature(word: Word, referent: Referent | None, gender: str) -> Features | None:
    """What the word itself says of being this pronoun's antecedent; None where it cannot be."""
    if word.lower in GENDERS and not word.form:
        return {"pronoun" if referent else "unresolved pronoun": 1} if GENDERS[word.lower] == gender else None
    if referent is None or referent.kind is EntityKind.CONCEPT:
        other = lexicon.FEMALE_NOUNS if gender == "m" else lexicon.MALE_NOUNS
        is_person = word.tag == "NN" and word.lower in lexicon.PERSON_NOUNS and word.lower not in other
        return (
            {"noun": 1}
            if is_person
            and word.dep in _ROLES
            and word.dep not in ("appos", "compound", "nmod")
            and not word.kid("appos")
            else None
        )
    if referent.kind not in _ANIMATE or referent.is_title or referent.nouns & lexicon.WORK_NOUNS:
        return None
    names = [referent.kind.value, f"{min(referent.name.count(' '), 2) + 1} words"]
    if (referent.gender or ("" if referent.is_topic else referent.likely_gender)) not in ("", gender):
        return None
    if referent.gender:
        names.append("known gender")
    elif referent.likely_gender == gender:
        names.append("likely gender")
    if word.kid("det"):
        names.append("article")
    if word.dep == "pobj":
        names.append("place-like" if word.head.lower in ("in", "at", "on", "from", "into") else "after a preposition")
    if referent.is_topic:
        names.append("is topic")
    return dict.fromkeys(names, 1) | {"mentions": math.log1p(min(referent.mentions, 8))}
