"""A paragraph gathered from styled runs of text, as Word, PowerPoint and HTML hold it."""

from dataclasses import replace
from typing import NamedTuple

from hillock_desktop.domain.blocks import Block, Mark
from hillock_desktop.formats.blocks import tidy


class Style(NamedTuple):
    bold: bool = False
    struck: bool = False
    raised: bool = False


class Runs:
    def __init__(self) -> None:
        self.marks = Mark.NONE
        self._kept: list[str] = []
        self._struck: list[str] = []
        self._bold = 0  # how many of the kept runs are the bold opening
        self._in_opening = True

    def add(self, text: str, style: Style) -> None:
        if style.raised and text.strip()[:1].isdigit():
            # A raised figure must not fuse with the one before it: 100¹ is not 1001.
            text = f"^{text}" if self._kept and self._kept[-1][-1:].isalnum() else f"[{text.strip()}]"
        if style.struck and text.strip():
            self._struck.append(text)
            return
        self._kept.append(text)
        if self._in_opening and text.strip():
            self._in_opening = style.bold
            self._bold = len(self._kept) if style.bold else self._bold

    @property
    def text(self) -> str:
        """With its line breaks. Words struck out of a paragraph are left out, or they would read as part of it."""
        kept = "".join(self._kept)
        return kept if kept.strip() else " ".join(self._struck)

    def blocks(self, shape: Block, texts: list[str] | None = None, marker: str = "") -> list[Block]:
        """Blocks like `shape`: one for the paragraph, or one for each of `texts` if it was cut into those."""
        marks = self.marks | shape.marks
        if self._struck:
            marks |= Mark.AMENDED if "".join(self._kept).strip() else Mark.STRUCK
        texts = [text for text in ([tidy(self.text)] if texts is None else texts) if text]
        blocks = [replace(shape, text=text, marks=marks) for text in texts]
        if blocks:
            text = marker + blocks[0].text
            bold = len(tidy(marker + "".join(self._kept[: self._bold]))) if self._bold else 0
            blocks[0] = replace(blocks[0], text=text, bold=min(bold, len(text)))
        return blocks
