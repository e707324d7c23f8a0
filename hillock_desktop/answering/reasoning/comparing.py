"""Reading a question that sets two or more things side by side."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from hillock_desktop.answering.reasoning import english, links
from hillock_desktop.answering.reasoning.english import singular
from hillock_desktop.answering.reasoning.grammar import Grammar, Term
from hillock_desktop.answering.reasoning.links import Link, Wanted
from hillock_desktop.answering.reasoning.skeleton import NAME, Skeleton
from hillock_desktop.domain.facts import Naming


class Scale(Enum):
    DATE = auto()
    LIFESPAN = auto()
    AMOUNT = auto()


@dataclass(frozen=True, slots=True)
class Ranking:
    options: tuple[Term, ...]
    scale: Scale
    measures: tuple[Link, ...]  # the first that every option has is used
    highest: bool
    is_yes_no: bool = False  # whether the first option wins


@dataclass(frozen=True, slots=True)
class Sameness:
    options: tuple[Term, ...]
    measure: Link
    noun: str


@dataclass(frozen=True, slots=True)
class Each:
    """A yes/no question, to be put about each option."""

    options: tuple[Term, ...]
    question: str  # with {} for the name
    description: str = ""  # where the question is whether it is such a thing
    is_choice: bool = False  # which one it holds of, and not whether it holds of all


Comparison = Ranking | Sameness | Each

_AUX = r"(?:is|are|was|were|do|does|did|has|have|had)"
_WORD = r"(?!(?:of|or|and|the|both|than|between|first|last|more|is|are|was|were|do|does|did|has|have)\b)[a-z-]+"
_NAMED = rf"(?:(?:the )?{_WORD} of )??(?:the )?(?:{_WORD} ){{0,2}}?{NAME}"
_EARLY = r"first|earlier|earliest|sooner|soonest|before"
_LATE = r"last|later|latest|(?:more|most) recently|after"
_AGES = dict.fromkeys(("older", "oldest", "elder", "eldest", "earlier", "earliest", "first"), False)
_AGES |= dict.fromkeys(
    ("younger", "youngest", "newer", "newest", "later", "latest", "more recent", "most recent"), True
)
_DEGREES = {
    degree: (question, sign == "+")
    for question, entries in {
        "How tall is {}?": "+taller +tallest",
        "How high is {}?": "+higher +highest -lower -lowest",
        "How long is {}?": "+longer +longest -shorter -shortest",
        "How large is {}?": "+larger +largest +bigger +biggest +greater +greatest -smaller -smallest",
        "How wide is {}?": "+wider +widest -narrower -narrowest",
        "How deep is {}?": "+deeper +deepest -shallower -shallowest",
        "How fast is {}?": "+faster +fastest -slower -slowest",
        "How much does {} weigh?": "+heavier +heaviest -lighter -lightest",
        "How much does {} cost?": "+more_expensive +most_expensive +dearer -cheaper -cheapest -less_expensive",
        "What is the population of {}?": "+more_populous +most_populous +more_populated -less_populous",
    }.items()
    for sign, degree in ((entry[0], entry[1:].replace("_", " ")) for entry in entries.split())
}
_MORE = {"more": True, "most": True, "fewer": False, "fewest": False, "less": False, "least": False}
_OTHER_COMPARATIVES = "than|same|before|after|further|farther|closer|nearer|better|worse"
_COMPARATIVE = re.compile(rf"\b(?:{'|'.join([*_AGES, *_DEGREES, *_MORE])}|{_OTHER_COMPARATIVES})\b")
_HINT = re.compile(rf"\b(?:or|than|both|same|before|after|{NAME} and|and {NAME}|and the)\b|§\d+ (?:,|and) ")


def comparison(skeleton: Skeleton, grammar: Grammar) -> Comparison | None:
    if not _HINT.search(grammar.text) or len(skeleton.words) > 45:
        return None
    reader = _Reader(skeleton, grammar)
    return reader.sameness() or reader.ranking() or reader.each()


def is_ranking(skeleton: Skeleton) -> bool:
    """Whether it asks which of two named things has more of something, in whatever words."""
    return bool(re.search(rf"{NAME} (?:, )?or (?:the )?{NAME}$", skeleton.text)) and compares(skeleton.text)


class _Reader:
    def __init__(self, skeleton: Skeleton, grammar: Grammar) -> None:
        self._skeleton, self._grammar = skeleton, grammar
        self._text = re.sub(rf"({NAME}) , the [^,]+ , (?=or )", r"\1 ", grammar.text)  # drops an aside on an option

    def ranking(self) -> Ranking | None:
        if asked := re.fullmatch(
            rf"({_AUX}) ({_NAMED}) (.+?) (?:than|(before|after)) ({_NAMED})(?: {_AUX})?", self._text
        ):
            claim = " ".join(filter(None, (asked[1], asked[3], asked[4])))
            return self._ranked([asked[2], asked[5]], claim, is_yes_no=True)
        return self._ranked(*split) if (split := self._choice()) else None

    def sameness(self) -> Sameness | None:
        if asked := re.fullmatch(rf"({_AUX}) ({_NAMED}) (.*\bsame .+) as ({_NAMED})", self._text):
            sides, rest = [asked[2], asked[4]], asked[3]
        elif pair := self._pair():
            _, sides, rest = pair
        else:
            return None
        options, rest = self._with_role(sides, rest)
        if not options or not (asked := re.fullmatch(r"(?:(.+) )?the same ([a-z ]+)", rest)):
            return None
        verb, noun = re.sub(rf"^(?:(?:both|that|who|{_AUX}|share)\b ?)+", "", asked[1] or ""), asked[2]
        if noun in ("country", "nation") and verb in (
            "from",
            "come from",
            "originate from",
            "of",
            "in",
            "located in",
            "based in",
        ):
            return Sameness(options, links.COUNTRY, "country")
        if verb in ("", "of"):
            steps = (links.BORN,) if noun == "age" else links.by_role(noun)
            return Sameness(options, steps[0], noun) if len(steps) == 1 else None
        auxiliary = "is" if verb.split()[0] in ("in", "from", "located", "based") else "was"
        auxiliary = auxiliary if english.verb([auxiliary, *verb.split()]) or auxiliary == "is" else "did"
        link = self._link(f"which {noun} {auxiliary} §0 {verb}") or Link(f"Which {noun} {auxiliary} {{}} {verb}?")
        return Sameness(options, link, noun)

    def each(self) -> Each | None:
        if (pair := self._pair()) and "both" in self._text.split():
            auxiliary, sides, rest = pair
            auxiliary = {"are": "is", "were": "was", "do": "does", "have": "has"}.get(auxiliary, auxiliary)
            is_choice = False
        elif (split := self._choice()) and len(split[0]) == 2 and self._text.startswith(("which", "who", "what")):
            sides, (auxiliary, _, rest), is_choice = split[0], split[1].partition(" "), True
            if not re.fullmatch(_AUX, auxiliary):
                auxiliary, rest = "is it true that", split[1]
        else:
            return None
        options = [self._grammar.term(side) for side in sides]
        if not rest or not all(option and not option.links for option in options) or compares(rest):
            return None
        rest = self._skeleton.spelt(rest)
        described = auxiliary in ("is", "was") and not english.is_past(rest.split()[0])
        question = f"{auxiliary.capitalize()} {{}} {_as_singular(rest) if described and not is_choice else rest}?"
        return Each(tuple(filter(None, options)), question, rest if described else "", is_choice)

    def _pair(self) -> tuple[str, list[str], str] | None:
        """ "Are both villages, A and B, in Iran" as the auxiliary, the two, and the rest."""
        pattern = (
            rf"({_AUX}) (?:both )?(?:of )?(?:the )?(?:two )?(?:(?P<role>{_WORD}s) of )?"
            rf"(?:(?:the )?{_WORD} (?:[,:] )?){{0,2}}?"
            rf"(?P<first>{_NAMED}) (?:, )?and (?P<second>{_NAMED}) (?:, )?(?:both )?(?P<rest>.+)"
        )
        if not (asked := re.fullmatch(pattern, self._text)):
            return None
        role = f"{singular(asked['role'])} of " if asked["role"] else ""
        return asked[1], [role + asked["first"], role + asked["second"]], asked["rest"]

    def _choice(self) -> tuple[list[str], str] | None:
        """The options, and what is asked of them without "which film"."""
        several = rf"(?P<options>{_NAMED}(?: , {_NAMED}){{0,5}} (?:, )?(?:or|and) {_NAMED})"
        among = r"(?:out of|of|between|among)"
        asking = r"(?:who|which|what)"
        for pattern in (
            rf"{asking} (?P<claim>[^,:]+?) (?:[,:] )?(?:{among} )?{several}",
            rf"{among} (?:the )?(?:two )?{several} (?:, )?{asking} (?P<claim>.+)",
            rf"{asking} {among} {several} (?:, )?(?P<claim>.+)",
            rf"(?P<auxiliary>{_AUX}) {several} (?P<claim>.+)",
            rf"{asking} (?P<claim>[^,:]+?) [,:] (?P<options>[^,:]+ or [^,:]+)",
        ):
            if asked := re.fullmatch(pattern, self._text):
                if " or " not in asked["options"] and not re.search(
                    rf"\b{among} (?:the )?(?:two )?$", self._text[: asked.start("options")]
                ):
                    continue
                if (auxiliary := asked.groupdict().get("auxiliary")) and " or " not in asked["options"]:
                    continue
                claim = f"{auxiliary} {asked['claim']}" if auxiliary else self._without_kind(asked["claim"])
                return re.split(r" (?:, )?(?:or|and) | , ", asked["options"]), claim
        return None

    def _without_kind(self, claim: str) -> str:
        tokens = claim.split()
        if self._text.startswith("who") or " who " in self._text.partition(" , ")[2].join("  "):
            return claim
        for at, token in enumerate(tokens[:6]):
            is_verb = re.fullmatch(_AUX, token) or token == "whose" or english.is_past(token)
            if is_verb or (token.endswith("s") and tokens[at + 1 : at + 2] and tokens[at + 1] in _MORE):
                return " ".join(tokens[at:])
        return claim

    def _ranked(self, sides: list[str], claim: str, *, is_yes_no: bool = False) -> Ranking | None:
        options, claim = self._with_role(sides, claim)
        if not options or not (measured := self._measure(claim)):
            return None
        return Ranking(options, *measured, is_yes_no)

    def _with_role(self, sides: list[str], claim: str) -> tuple[tuple[Term, ...], str]:
        """In "has the older director" it is the options' directors that are compared."""
        steps: tuple[Link, ...] = ()
        relative = r"(?:(?:who|that|which) )?"
        if found := re.fullmatch(
            rf"(?:whose|(?:has|have|had)(?: the| an?)?) (?:({_WORD}) )??({_WORD})(?: {relative}(.+))?", claim
        ):
            for degree, noun, rest in (found.groups(), (found[2], found[3], None)):
                if (
                    noun
                    and links.is_known_role(noun)
                    and links.by_role(noun)[-1].wanted is Wanted.AGENT
                    and bool(degree) != bool(rest)
                ):
                    steps, claim = links.by_role(singular(noun)), rest or f"is {degree}"
        options = [self._option(side) for side in sides]
        return (tuple(option.then(*steps) for option in options if option) if all(options) else ()), claim

    def _option(self, side: str) -> Term | None:
        if "§" in side and (term := self._grammar.term(side)):
            return term
        return Term(Naming(0, 0, self._skeleton.spelt(side), ())) if len(side.split()) <= 7 else None

    def _measure(self, claim: str) -> tuple[Scale, tuple[Link, ...], bool] | None:
        bare = re.sub(rf"^(?:{_AUX} )?(?:the )?| one$", "", claim)
        if bare in _AGES or bare in ("came first", "came later"):
            return Scale.DATE, (links.BORN, links.FOUNDED, links.RELEASED), _AGES[bare.removeprefix("came ")]
        if lived := re.fullmatch(
            r"lived? (long|short)e(?:r|st)|(?:lived )?(?:a |the )?(long|short)e(?:r|st) life\w*", bare
        ):
            return Scale.LIFESPAN, (links.BORN, links.DIED), "long" in lived.groups()
        if bare in _DEGREES:
            return Scale.AMOUNT, (Link(_DEGREES[bare][0]),), _DEGREES[bare][1]
        if timed := re.fullmatch(rf"(?:({_AUX}) )?(.+?) (?:the )?(?:({_EARLY})|{_LATE})", claim):
            auxiliary = timed[1] or ("was" if timed[2] == "born" else "did")
            link = self._link(f"when {auxiliary} §0 {timed[2]}")
            free = Link(f"When {auxiliary} {{}} {self._skeleton.spelt(timed[2])}?", wanted=Wanted.TIME)
            known = {each.hops: each for each in (links.BORN, links.DIED, links.FOUNDED, links.RELEASED)}
            return Scale.DATE, (known.get(link.hops, link) if link else free,), not timed[3]
        return self._quantity(claim)

    def _quantity(self, claim: str) -> tuple[Scale, tuple[Link, ...], bool] | None:
        if counted := re.fullmatch(rf"(?:({_AUX}) )??([a-z]+) (?:the )?({'|'.join(_MORE)})(?: (.+))?", claim):
            what = f"many {self._skeleton.spelt(counted[4])}" if counted[4] else "much"
            verb = {"has": "have", "had": "have"}.get(counted[2]) or english.base_form(counted[2]) or counted[2]
            is_countable = not counted[4] or any(singular(word) != word for word in counted[4].split())
            if verb not in english.BE and is_countable:
                question = f"How {what} {'did' if english.is_past(counted[2]) else 'does'} {{}} {verb}?"
                return Scale.AMOUNT, (Link(question),), _MORE[counted[3]]
        if (had := re.fullmatch(r"(?:does )?(?:has|have|had) (?:the |an? )?([a-z]+) (.+)", claim)) and had[
            1
        ] in _DEGREES:
            noun = self._skeleton.spelt(had[2]).removeprefix("number of ")
            question = f"How many {noun} does {{}} have?" if "number of" in had[2] else f"What is the {noun} of {{}}?"
            return Scale.AMOUNT, (Link(question),), _DEGREES[had[1]][1]
        return None

    def _link(self, question: str) -> Link | None:
        term = self._grammar.reading(question) if self._skeleton.names and question.count("§") == 1 else None
        return term.links[0] if term and len(term.links) == 1 else None


def compares(text: str) -> bool:
    return bool(_COMPARATIVE.search(text))


def _as_singular(description: str) -> str:
    """ "American rock bands" as "an American rock band"."""
    tokens = description.split()
    end = next((at for at, token in enumerate(tokens) if token in english.NEVER_A_VERB), len(tokens))
    if not end or singular(tokens[end - 1]) == tokens[end - 1] or not tokens[end - 1].islower():
        return description
    tokens[end - 1] = singular(tokens[end - 1])
    return " ".join(["an" if tokens[0][0] in "aeiouAEIOU" else "a", *tokens])
