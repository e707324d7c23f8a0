"""How a document gets its scope: front matter, then an `entities/NAME/` folder, then what was asked for."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePath

from hillock_desktop.domain.documents import SHARED
from hillock_desktop.domain.scopes import ScopeOrigin, scope_name

_WORD = re.compile(r"[^\W_]+")


def by_path(path: str, given: str) -> tuple[str, ScopeOrigin]:
    names = [name for above, name in pairwise(PurePath(path).parent.parts) if above.casefold() == "entities"]
    return (scope_name(names[-1]), ScopeOrigin.FOLDER) if names else (given, ScopeOrigin.GIVEN)


def by_content(declared: str | None, scope: str, origin: ScopeOrigin) -> tuple[str, ScopeOrigin]:
    """A move by the user outranks everything that the file says."""
    if origin is not ScopeOrigin.MOVED and (name := scope_name(declared or "")):
        return name, ScopeOrigin.FRONT_MATTER
    return scope, origin


def override_notice(scope: str, origin: ScopeOrigin, given: str) -> str | None:
    if given in (SHARED, scope) or origin not in (ScopeOrigin.FOLDER, ScopeOrigin.FRONT_MATTER):
        return None
    return f"Its {origin} puts it in scope {scope}, not in {given}."


def suggest(texts: Iterable[str], scopes: tuple[str, ...]) -> str | None:
    """The existing scope that the text names most often. "acme-corp" is named by "Acme Corp"."""
    by_words, pattern = _matcher(scopes)
    if not by_words:
        return None
    named = Counter(_words(match) for text in texts for match in pattern.findall(text.casefold()))
    return by_words[named.most_common(1)[0][0]] if named else None


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


@lru_cache(maxsize=1)
def _matcher(scopes: tuple[str, ...]) -> tuple[dict[tuple[str, ...], str], re.Pattern[str]]:
    by_words = {words: scope for scope in scopes if (words := _words(scope))}
    names = "|".join(r"[\W_]+".join(words) for words in sorted(by_words, key=len, reverse=True))
    return by_words, re.compile(rf"(?<![^\W_])(?:{names})(?![^\W_])")
