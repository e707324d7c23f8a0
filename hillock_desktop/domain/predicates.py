"""The canonical predicates. Any other wording is kept as its sentence has it."""

from dataclasses import dataclass

from hillock_desktop.domain.facts import EntityKind

PERSON, PLACE, ORGANISATION = EntityKind.PERSON, EntityKind.PLACE, EntityKind.ORGANISATION


@dataclass(frozen=True, slots=True)
class Predicate:
    """`forward` wordings run from subject to object, `backward` ones the other way.

    A wording is a verb as its dictionary form ("direct"), a participle with its preposition ("born in"), or a
    noun with "of" ("father of").
    """

    name: str
    forward: str = ""  # separated by commas
    backward: str = ""
    single: bool = False  # a subject has one value, so two that differ are a conflict and not a list
    symmetric: bool = False
    subject: EntityKind | None = None
    object: EntityKind | None = None


IS = "is"  # what the subject is: "American film director"
BORN_IN, BORN_ON, DIED_IN, DIED_ON = "born in", "born on", "died in", "died on"
NATIONALITY, LOCATED_IN, RELEASED_ON, FOUNDED_ON = "nationality", "located in", "released on", "founded on"
CAUSED_BY, ALIAS, CHILD_OF, BASED_IN = "caused by", "also known as", "child of", "based in"

_ALL = (
    Predicate(IS),
    Predicate(
        BORN_IN, "born at, native of, birthplace", "birthplace of, place of birth of", True, False, PERSON, PLACE
    ),
    Predicate(BORN_ON, "date of birth, born", "date of birth of, birthday of", single=True, subject=PERSON),
    Predicate(
        DIED_IN, "die in, die at, pass away in, killed in, killed at", "place of death of", True, False, PERSON, PLACE
    ),
    Predicate(DIED_ON, "die on, date of death, pass away on, died", "date of death of", single=True, subject=PERSON),
    Predicate("died of", "die of, die from, succumb to", "cause of death of", subject=PERSON),
    Predicate("buried in", "buried at, interred in, interred at", "burial place of", True, False, PERSON, PLACE),
    Predicate(NATIONALITY, "citizen of, citizenship", "nationality of"),
    Predicate("father", "", "father of, father to", single=True, subject=PERSON, object=PERSON),
    Predicate("mother", "", "mother of, mother to", single=True, subject=PERSON, object=PERSON),
    Predicate(CHILD_OF, "son of, daughter of, born to", "parent of", subject=PERSON, object=PERSON),
    Predicate(
        "married to",
        "marry, wed, spouse, wife of, husband of, spouse of, consort of, widow of, widower of, marriage to",
        symmetric=True,
        subject=PERSON,
        object=PERSON,
    ),
    Predicate("sibling of", "brother of, sister of", symmetric=True, subject=PERSON, object=PERSON),
    Predicate(
        "studied under",
        "study under, study with, train under, trained by, taught by, mentored by, student of, pupil of",
        "teacher of, mentor of, tutor of, mentor",
        subject=PERSON,
        object=PERSON,
    ),
    Predicate(
        "studied at",
        "study at, attend, educated at, graduated from, graduate from, graduate of, alumnus of",
        "",
        False,
        False,
        PERSON,
        ORGANISATION,
    ),
    Predicate(
        "works for",
        "work for, work at, employed by, employed at, employee of, teach at, professor at, employer",
        "employer of",
        subject=PERSON,
        object=ORGANISATION,
    ),
    Predicate("member of", "belong to"),
    Predicate("led by", "headed by, chaired by, run by", "lead, head, chair, leader of, head of"),
    Predicate("directed by", "director, film by", "direct, director of", object=PERSON),
    Predicate(
        "written by",
        "authored by, author, novel by, book by, screenplay by, script by",
        "write, author of, writer of",
        object=PERSON,
    ),
    Predicate("produced by", "producer", "produce, producer of"),
    Predicate("composed by", "music by, score by, composer", "compose, composer of", object=PERSON),
    Predicate("performed by", "sung by, recorded by, song by, album by, single by", "sing, performer of, singer of"),
    Predicate("stars", "star, starring", "star in, star of, act in", object=PERSON),
    Predicate("published by", "publisher", "publish, publisher of", object=ORGANISATION),
    Predicate(RELEASED_ON, "come out on, premiere on, published on, release on, release date", "release date of"),
    Predicate(
        "founded by",
        "established by, set up by, formed by, started by, founder",
        "found, establish, set up, founder of",
        subject=ORGANISATION,
    ),
    Predicate(
        FOUNDED_ON, "established on, formed on, set up on, incorporated on, founded", "founding date of", single=True
    ),
    Predicate("invented by", "inventor", "invent, inventor of"),
    Predicate("created by", "creator", "creator of"),
    Predicate("designed by", "designer", "design, designer of, architect of"),
    Predicate("made by", "manufactured by, manufacturer", "manufacture, maker of, manufacturer of"),
    Predicate("acquired", "acquire, buy, purchase, take over, buyer of", "acquired by, bought by, purchased by"),
    Predicate("owned by", "subsidiary of, owner", "own, owner of"),
    Predicate(BASED_IN, "headquartered in, headquartered at, based at", "headquarters of", object=PLACE),
    Predicate(LOCATED_IN, "situated in, located at, situated at, lie in, is in, location", "location of", object=PLACE),
    Predicate("lives in", "live in, live at, reside in, settle in, resident of", subject=PERSON, object=PLACE),
    Predicate("capital of", "", "capital", single=True, subject=PLACE, object=PLACE),
    Predicate("part of", "division of, component of"),
    Predicate("won", "win, awarded, winner of, recipient of", "won by, awarded to"),
    Predicate("succeeded by", "successor", "succeed, successor of, successor to"),
    Predicate("named after", "named for"),
    Predicate(ALIAS, "known as, called, referred to as, nicknamed"),
    Predicate(
        CAUSED_BY,
        "result from, due to, result of, stem from, triggered by",
        "cause, lead to, result in, trigger, cause of",
    ),
)
PREDICATES = {predicate.name: predicate for predicate in _ALL}
