"""When two spellings are the same name."""

import hashlib
import re
from functools import lru_cache

from hillock_desktop.domain.words import fold

# "C++" and "C#" are not "C", and "1.5" is not "15".
_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*[+#]*")
_POSSESSIVE = re.compile(r"['’]s\b")


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """The name without case, accents, punctuation, possessive endings or a leading "the"."""
    return " ".join(_WORD.findall(_POSSESSIVE.sub("", fold(name)))).removeprefix("the ")


def hashed(*parts: object) -> int:
    """An id that survives JSON, which keeps 53 bits. Never 0."""
    digest = hashlib.blake2b("\0".join(map(str, parts)).encode(), digest_size=7).digest()
    return int.from_bytes(digest) >> 4 or 1


def entity_id(name: str) -> int:
    return hashed(name_key(name))
