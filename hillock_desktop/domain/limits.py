"""How much Hillock takes. Each limit is well above real use, and docs/formats.md states it."""

from hillock_desktop.domain.errors import LimitExceeded

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 1024 * MEGABYTE
MAX_TEXT_CHARACTERS = 100_000_000
MAX_PAGES = 20_000
MAX_PIXELS = 200_000_000
MAX_TABLE_ROWS = 500_000
MAX_TABLE_COLUMNS = 2_000
MAX_MAIL_DEPTH = 10
MAX_QUESTION_CHARACTERS = 2_000
MAX_SENTENCE_WORDS = 250

PARSER_MEMORY_BYTES = 2048 * MEGABYTE


def parser_seconds(size: int, ocr: bool = False) -> float:
    """The processor time that a parser gets for a file of `size` bytes."""
    return (60 + 60 * size / MEGABYTE) * (20 if ocr else 1)


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitExceeded(f"The file is larger than {MAX_FILE_BYTES // MEGABYTE} MB. Split it and add the parts.")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitExceeded(f"The file has more than {limit:,} {what}. Split it and add the parts.")
