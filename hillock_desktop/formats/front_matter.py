"""The YAML block that may open a text or Markdown file, and the title and scope that it gives."""

import re
from typing import NamedTuple

from hillock_desktop.domain.errors import UnreadableFile
from hillock_desktop.formats.blocks import tidy

_BLOCK = re.compile(r"\s*---[ \t]*\n((?:#.*\n|[ \t]*\n)*[\w\"' -]+:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")


class FrontMatter(NamedTuple):
    end: int = 0
    title: str = ""
    scope: str | None = None


def front_matter(text: str) -> FrontMatter:
    """A lost `entity_id` would share the file with every scope, so it is read leniently or else refused."""
    block = _BLOCK.match(text)
    if block is None:
        return FrontMatter()
    fields = {re.sub(r"[\W_]", "", key).lower(): value for key, value in _fields(block[1]).items()}
    title, scope = fields.get("title"), fields.get("entityid") or ""
    if isinstance(scope, list) and len(scope) == 1:
        scope = scope[0]
    if not isinstance(scope, str):
        raise UnreadableFile("A file has one scope. Give `entity_id` in its front matter a single plain name.")
    return FrontMatter(block.end(), tidy(title) if isinstance(title, str) else "", tidy(scope) or None)


def _fields(block: str) -> dict[str, object]:
    import yaml

    try:
        fields = yaml.load(block, yaml.BaseLoader)  # every value stays text: "007" is not 7
    except yaml.YAMLError:
        fields = None
    if isinstance(fields, dict):
        return fields
    # A title with a bare colon, or a key with no space after it.
    return {key: value.strip("\"' ") for key, value in re.findall(r"(?m)^(\w[\w -]*):(.*)$", block)}
