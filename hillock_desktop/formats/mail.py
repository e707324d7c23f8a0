"""Saved mail. Each attachment is a part of the document, read as a file of its own kind."""

import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import EmailMessage
from typing import cast

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Block, Kind, Parsed
from hillock_desktop.domain.errors import LimitExceeded, PasswordNeeded, UnreadableFile
from hillock_desktop.formats.blocks import tidy
from hillock_desktop.formats.html import html_blocks
from hillock_desktop.formats.read import parse
from hillock_desktop.formats.text import decode, text_blocks

_QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)


def read_mail(data: bytes, ocr: bool = False) -> Parsed:
    return _message(_load(data), ocr, depth=0)


def _load(data: bytes) -> EmailMessage:
    return email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)


def _message(message: EmailMessage, ocr: bool, depth: int) -> Parsed:
    limits.check_count(depth, limits.MAX_MAIL_DEPTH, "messages inside one another")
    subject = tidy(str(message["Subject"] or ""))
    blocks = [Block(Kind.HEADING, subject, level=1)] if subject else []
    fields = [(name, message[name]) for name in ("From", "To", "Cc", "Date")]
    blocks += [Block(Kind.PARAGRAPH, tidy(f"{name}: {value}")) for name, value in fields if value]
    attached: list[Block] = []
    warnings: list[str] = []
    ocr_pages: list[int] = []
    for piece in _pieces(message):
        if _is_body(piece):
            blocks += _body(piece)
            continue
        name = tidy(piece.get_filename() or "") or "attachment"
        try:
            parsed = _attachment(name, piece, ocr, depth)
        except PasswordNeeded:
            warnings.append(f"The attachment {name} has a password. Save it and add it as a file of its own.")
        except (UnreadableFile, LimitExceeded) as error:
            warnings.append(f"The attachment {name} was not read. {error}")
        else:
            name = name if piece.get_filename() else parsed.title or name
            attached += [_attached(block, name) for block in parsed.blocks]
            warnings += [f"{name}: {warning}" for warning in parsed.warnings]
            ocr_pages += parsed.ocr_pages
    return Parsed((*blocks, *attached), subject, ocr_pages=tuple(sorted(set(ocr_pages))), warnings=tuple(warnings))


def _pieces(message: EmailMessage) -> Iterator[EmailMessage]:
    """The bodies and attachments: one of each set of alternatives, and no logos or digital signatures."""
    inner = cast("list[EmailMessage]", list(message.iter_parts()))
    kind = message.get_content_type()
    if kind == "multipart/alternative":
        inner = inner[-1:] if inner and inner[-1].get_content_type() != "text/calendar" else inner[-2:-1]
    if message.get_content_maintype() == "multipart":
        for piece in inner:
            yield from _pieces(piece)
    elif not kind.endswith("-signature") and not _is_logo(message):
        yield message


def _is_logo(piece: EmailMessage) -> bool:
    is_embedded = piece.get_content_maintype() == "image" and bool(piece["Content-ID"]) and not piece.is_attachment()
    return is_embedded and len(_bytes(piece)) < 50_000


def _is_body(piece: EmailMessage) -> bool:
    return piece.get_content_type() in ("text/plain", "text/html") and not piece.get_filename()


def _bytes(piece: EmailMessage) -> bytes:
    return cast("bytes", piece.get_payload(decode=True) or b"")


def _body(piece: EmailMessage) -> list[Block]:
    # Mailers often declare Latin-1 or ASCII and send something wider.
    is_declared = piece.get_content_charset() not in (None, "us-ascii", "iso-8859-1", "unknown-8bit")
    text = piece.get_content().replace("\r\n", "\n") if is_declared else decode(_bytes(piece))
    return html_blocks(text) if piece.get_content_subtype() == "html" else list(text_blocks(_QUOTING.sub("", text)))


def _attachment(name: str, piece: EmailMessage, ocr: bool, depth: int) -> Parsed:
    if piece.get_content_type() == "message/rfc822":
        return _message(piece.get_content(), ocr, depth + 1)
    if name.lower().endswith(".eml"):
        return _message(_load(_bytes(piece)), ocr, depth + 1)
    return parse(name, _bytes(piece), None, ocr)


def _attached(block: Block, name: str) -> Block:
    """An attachment's pages are not the document's, so they are named in the place."""
    place = ", ".join(filter(None, [name, block.place or (block.page and f"page {block.page}") or ""]))
    return replace(block, part=block.part or name, place=place, page=None, boxes=())
