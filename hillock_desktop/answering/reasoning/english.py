"""Just enough English verb grammar to read a short question without a parser."""

from functools import lru_cache
from typing import NamedTuple

from hillock_desktop.domain.words import FUNCTION_WORDS, WORD, content_words
from hillock_desktop.extraction.lexicon import PREPOSITIONS, words
from hillock_desktop.store.terms import stem

# "found" is left out: in questions it is far more often the base of "founded" than the past of "find".
_IRREGULAR = """bear:born,bore,borne beat:beaten become:became begin:began,begun break:broke,broken bring:brought
build:built buy:bought catch:caught choose:chose,chosen come:came draw:drew,drawn drive:drove,driven fall:fell,fallen
fight:fought fly:flew,flown get:got give:gave,given go:went,gone grow:grew,grown hold:held keep:kept know:knew,known
lay:laid lead:led leave:left lend:lent lose:lost make:made meet:met oversee:oversaw,overseen pay:paid rise:rose,risen
run:ran say:said see:saw,seen seek:sought sell:sold send:sent shoot:shot sing:sang,sung sink:sank,sunk
speak:spoke,spoken spend:spent stand:stood steal:stole,stolen take:took,taken teach:taught tell:told think:thought
win:won withdraw:withdrew,withdrawn write:wrote,written"""
_BASE = {form: entry.split(":")[0] for entry in _IRREGULAR.split() for form in entry.split(":")[1].split(",")}
_UNCHANGING = words("set put cut shut hit let split quit run come become read cost")

BE = words("is are was were be been being")
DO = words("do does did")
HAVE = words("has have had")
MODALS = words("can could may might must shall should will would cannot")
AUXILIARIES = BE | DO | HAVE
PARTICLES = words("up out over down off away")
NEGATIONS = words("not never no neither nor without t cannot")
_FILLERS = words("also later then subsequently eventually currently now")
NEVER_A_VERB = FUNCTION_WORDS | PREPOSITIONS | PARTICLES | NEGATIONS | words("first last more most both same")


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    """What all forms of a word share. The stemmer alone keeps "die" and "died" apart."""
    return stem(_BASE.get(word, word)).removesuffix("e")


def roots(text: str) -> set[str]:
    return set(map(root, content_words(text)))


def is_past(word: str) -> bool:
    return word in _BASE or word in _UNCHANGING or (word.endswith("ed") and not word.endswith("eed"))


def base_form(word: str) -> str | None:
    """Where it is certain: spelling alone does not tell "hired" from "aired"."""
    if word in _BASE or not is_past(word) or word in _UNCHANGING:
        return _BASE.get(word, word.removesuffix("s") if not word.endswith(("ss", "es")) else word)
    return None


def singular(noun: str) -> str:
    irregular = {"children": "child", "people": "person", "men": "man", "women": "woman", "wives": "wife"}
    if noun in irregular or not noun.endswith("s") or noun.endswith(("ss", "us", "is", "series", "headquarters")):
        return irregular.get(noun, noun)
    if noun.endswith("ies") and noun != "movies":
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("sses", "ches", "shes", "xes")) else noun[:-1]


class Verb(NamedTuple):
    """ "Was bought by" is "buy" with its two ends swapped, so that both voices compare equal."""

    root: str
    tail: str = ""  # a particle, a preposition, or both
    passive: bool = False
    swapped: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.root, self.tail


def verb(phrase: list[str], *, is_passive: bool = False) -> Verb | None:
    """Reads auxiliaries, one verb, and its particle and preposition. Anything more is not such a phrase."""
    phrase = [word for word in phrase if word not in _FILLERS]
    at = next((at for at, word in enumerate(phrase) if word not in AUXILIARIES), None)
    if at is None or phrase[at] in NEVER_A_VERB or not phrase[at].replace("-", "").isalpha():
        return None
    head, tail = phrase[at], phrase[at + 1 :]
    if len(tail) > 2 or not all(word in PARTICLES or word in PREPOSITIONS for word in tail):
        return None
    after_be = not BE.isdisjoint(phrase[:at])
    if after_be and not is_past(head) and not head.endswith("ing"):
        return None
    passive = is_past(head) and (after_be or is_passive or tail[-1:] == ["by"])
    if passive and tail[-1:] == ["by"]:
        return Verb(root(head.removeprefix("co-")), " ".join(tail[:-1]), swapped=True)
    return Verb(root(head.removeprefix("co-")), " ".join(tail), passive)


@lru_cache(maxsize=4096)
def verb_of(predicate: str) -> Verb | None:
    """The verb of a fact's own wording, without what qualifies it: "did not buy" and "plans to open"."""
    phrase = WORD.findall(predicate.lower())
    for start in range(len(phrase)):
        rest = [word for word in phrase[start:] if word not in NEGATIONS and word not in MODALS]
        if found := verb([word for word in rest if not word.endswith("ly") or word == rest[-1] or word in _LY_VERBS]):
            return found
    return None


_LY_VERBS = words("supply apply rely comply reply fly imply multiply")


def listed(items: list[str], conjunction: str = "and") -> str:
    separator = "; " if any("," in item for item in items) else ", "
    return f"{separator.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
