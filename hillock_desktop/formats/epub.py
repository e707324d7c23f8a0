"""EPUB books: the chapters, in the order of the spine."""

import posixpath
from urllib.parse import unquote

from lxml import etree

from hillock_desktop.domain.blocks import Block, Parsed
from hillock_desktop.domain.errors import UnreadableFile
from hillock_desktop.formats.archives import open_archive
from hillock_desktop.formats.blocks import tidy
from hillock_desktop.formats.html import html_blocks
from hillock_desktop.formats.text import decode


def read_epub(data: bytes) -> Parsed:
    archive = open_archive(data)
    names = set(archive.namelist())

    def xml(name: str) -> etree._Element:
        return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))

    path = xml("META-INF/container.xml").findall(".//{*}rootfile")[0].get("full-path", "")
    package = xml(path)
    files = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    locked: set[str] = set()
    if "META-INF/encryption.xml" in names:
        locked = {unquote(c.get("URI", "")) for c in xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")}

    blocks: list[Block] = []
    warnings: list[str] = []
    for reference in dict.fromkeys(entry.get("idref") for entry in package.iterfind(".//{*}itemref")):
        item = files.get(reference)
        if item is None or "html" not in item.get("media-type", "") or "nav" in item.get("properties", "").split():
            continue
        name = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
        if name in locked:
            raise UnreadableFile("The book is copy-protected (DRM), so its text cannot be read.")
        if name in names:
            blocks += html_blocks(decode(archive.read(name)))
        else:
            warnings.append(f"The chapter {posixpath.basename(name)} is missing from the book.")
    return Parsed(tuple(blocks), title=tidy(package.findtext(".//{*}title") or ""), warnings=tuple(warnings))
