"""One entry for every kind of file. Readers are imported on first use, so the child process starts quickly."""

from dataclasses import replace
from pathlib import PurePath
from pkgutil import resolve_name

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Kind, Parsed
from hillock_desktop.domain.errors import HillockError, UnreadableFile
from hillock_desktop.formats.clauses import nest
from hillock_desktop.formats.language import NOT_ENGLISH, is_english
from hillock_desktop.formats.parts import mark_parts
from hillock_desktop.formats.tables import mark_captions

# A reader, the options that it takes after the file's bytes, and its suffixes.
_FORMATS = (
    ("pdf.reader:read_pdf", ("password", "ocr"), ".pdf"),
    ("images:read_image", ("ocr",), ".png .jpg .jpeg .tif .tiff .bmp .webp"),
    ("text:read_text", (), ".txt .text"),
    ("markdown:read_markdown", (), ".md .markdown"),
    ("delimited:read_delimited", (), ".csv .tsv"),
    ("html:read_html", (), ".html .htm .xhtml"),
    ("epub:read_epub", (), ".epub"),
    ("mail:read_mail", ("ocr",), ".eml"),
    ("office.word:read_word", (), ".docx .docm .dotx"),
    ("office.slides:read_slides", (), ".pptx .pptm"),
    ("office.sheets:read_sheets", (), ".xlsx .xlsm"),
)
_READERS = {suffix: (reader, options) for reader, options, suffixes in _FORMATS for suffix in suffixes.split()}
SUFFIXES = frozenset(_READERS)
PICTURE_SUFFIXES = frozenset(suffix for suffix, (reader, _) in _READERS.items() if reader.startswith("images:"))


def read(name: str, data: bytes, password: str | None = None, ocr: bool = False) -> Parsed:
    """The file's blocks in reading order. Raises a HillockError that names the cause if it gives no text."""
    parsed = parse(name, data, password, ocr)
    blocks = [block for block in parsed.blocks if block.text]
    limits.check_count(sum(len(block.text) for block in blocks), limits.MAX_TEXT_CHARACTERS, "characters")
    blocks = mark_parts(nest(mark_captions(blocks)))
    opening = [block for block in blocks[:50] if block.kind is not Kind.ASIDE][:1]
    # A heading that is its own place only names a sheet or a slide.
    title = parsed.title or next((b.text for b in opening if b.kind is Kind.HEADING and b.text != b.place), "")
    warnings = parsed.warnings if is_english(blocks) else (*parsed.warnings, NOT_ENGLISH)
    return replace(parsed, blocks=tuple(blocks), title=title, warnings=warnings)


def parse(name: str, data: bytes, password: str | None, ocr: bool) -> Parsed:
    """What the format itself says, before clauses, captions and parts are worked out."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in _READERS:
        raise UnreadableFile(f"Hillock does not read {suffix or 'such'} files. Save it as PDF, DOCX, XLSX or text.")
    if not data:
        raise UnreadableFile("The file is empty.")
    limits.check_file_size(len(data))
    reader, options = _READERS[suffix]
    given = {"password": password, "ocr": ocr}
    function = resolve_name(f"{__package__}.{reader}")
    try:
        parsed: Parsed = function(data, *(given[option] for option in options))
    except (HillockError, MemoryError, ImportError):
        raise
    except Exception as error:  # a library's own message may quote the document, so it is not passed on
        raise UnreadableFile(
            f"The file is damaged, or is not the {suffix[1:].upper()} file that its name says."
        ) from error
    if not parsed.ocr_pages and not any(block.text for block in parsed.blocks):
        raise UnreadableFile("No text was found in the file.")
    return parsed
