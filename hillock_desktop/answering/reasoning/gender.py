"""Whether a name is a man's or a woman's, for pronouns and for words such as "mother"."""

from hillock_desktop.domain.facts import Entity
from hillock_desktop.extraction import first_names, lexicon
from hillock_desktop.store import people
from hillock_desktop.store.vault import Vault

OF_PRONOUN = dict.fromkeys(("he", "him", "his"), "m") | dict.fromkeys(("she", "her", "hers"), "f")
OF_ROLE = dict.fromkeys(lexicon.MALE_NOUNS, "m") | dict.fromkeys(lexicon.FEMALE_NOUNS, "f")


def of(vault: Vault, name: str, entity: Entity | None) -> str:
    """ "m", "f" or nothing: from the documents' own pronouns, or else from a title or the first name."""
    for pronoun in people.pronouns_for(vault, entity) if entity else ():
        if pronoun in OF_PRONOUN:
            return OF_PRONOUN[pronoun]
    first = name.split()[0].lower().rstrip(".")
    if first in first_names.FEMALE or first in lexicon.FEMALE_TITLES:
        return "f"
    return "m" if first in first_names.MALE or first in lexicon.MALE_TITLES else ""
