"""A document without pages, typeset from its stored sentences."""

import html
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from hillock_desktop.domain.blocks import Kind, Mark
from hillock_desktop.domain.documents import Sentence
from hillock_desktop.gui.kit.theme import colors

REACH = 150  # sentences typeset on either side of the one in sight; scrolling to an end moves on
MOST_COLUMNS = 7
ZOOM_RANGE = (0.7, 2.5)
_TABULAR = (Kind.HEADER, Kind.GROUP, Kind.ROW)


def matches(sentences: Sequence[Sentence], needle: str) -> list[int]:
    """Positions of the sentences that hold the needle."""
    pattern = _pattern(needle)
    return [index for index, sentence in enumerate(sentences) if pattern.search(sentence.text)]


def _pattern(needle: str) -> re.Pattern[str]:
    words = r"\s+".join(map(re.escape, needle.split()))
    return re.compile(f"({words or '(?!)'})", re.IGNORECASE)


class TextView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Text")
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("role", "reader")
        self.document().setDocumentMargin(22)
        self.sentences: Sequence[Sentence] = ()
        self.cited: Collection[int] = ()
        self.zoom = 1.0
        self._needle = _pattern("")
        self._match: int | None = None
        self._centre = 0
        self._follows = False  # the centre stays in sight through a resize, until the user scrolls
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.verticalScrollBar().sliderReleased.connect(self._scrolled)

    def load(self, sentences: Sequence[Sentence], cited: Collection[int]) -> None:
        self.sentences, self.cited, self._needle, self._match = sentences, cited, _pattern(""), None
        self._show(next((index for index, sentence in enumerate(sentences) if sentence.id in cited), 0))

    def show_match(self, needle: str, index: int | None) -> None:
        self._needle, self._match = _pattern(needle), index
        self._show(self._centre if index is None else index)

    def clear_matches(self) -> None:
        if self._match is not None:
            self._needle, self._match = _pattern(""), None
            self.recolor()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = max(ZOOM_RANGE[0], min(zoom, ZOOM_RANGE[1]))
        self.recolor()

    def recolor(self) -> None:
        bar = self.verticalScrollBar()
        share = bar.value() / max(bar.maximum(), 1)
        self._typeset()
        if self._follows:
            self._reveal(0.35)
        else:
            bar.setValue(round(share * self.document().size().height() - share * self.viewport().height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._follows:
            self._reveal(0.35)

    def _show(self, centre: int, height: float = 0.35) -> None:
        self._centre, self._follows = centre, True
        self._typeset()
        self._reveal(height)

    def _reveal(self, height: float) -> None:
        """Put the centre sentence at that fraction of the view's height."""
        bar = self.verticalScrollBar()
        self.document().size()  # finishes the layout
        bar.setMaximum(bar.maximum() + self.viewport().height())
        self.scrollToAnchor("centre")
        top = bar.value()
        bar.setMaximum(max(0, round(self.document().size().height()) - self.viewport().height()))
        bar.setValue(top - round(self.viewport().height() * height))

    def _scrolled(self) -> None:
        bar, self._follows = self.verticalScrollBar(), False
        if bar.isSliderDown():
            return
        if bar.sliderPosition() <= 0 and self._centre > REACH:
            self._show(self._centre - REACH, 0.05)
        elif bar.sliderPosition() >= bar.maximum() and self._centre + REACH + 1 < len(self.sentences):
            self._show(self._centre + REACH, 0.9)
        self._follows = False

    def _typeset(self) -> None:
        shown = self.sentences[max(0, self._centre - REACH) : self._centre + REACH + 1]
        self.document().setDefaultStyleSheet(
            f"p, td {{ font-size: {round(13 * self.zoom)}px; }} p {{ line-height: 130%; margin: 0 0 10px 0; }}"
            f".heading {{ font-size: {round(15 * self.zoom)}px; font-weight: 600; margin: 14px 0 6px 0; }}"
            f".item {{ margin-left: 14px; }} .aside, .unit, .name {{ color: {colors().muted}; }}"
            f".caption, .header, .group {{ font-weight: 600; }} .struck {{ text-decoration: line-through; }}"
            f"table {{ border-collapse: collapse; margin-bottom: 12px; }}"
            f"td {{ padding: 5px 7px; border: 1px solid {colors().strong_border}; }}"
            f".cited {{ background-color: {colors().mark}; }} .found {{ background-color: {colors().accent_soft}; }}"
            f".current {{ background-color: {colors().accent}; color: {colors().on_accent}; }}"
        )
        self.setHtml("".join(self._blocks(shown)))

    def _blocks(self, sentences: Sequence[Sentence]) -> Iterator[str]:
        for block, group in groupby(sentences, lambda each: -1 if each.kind in _TABULAR else each.block):
            run = list(group)
            if block == -1:
                yield self._table(run)
            else:
                yield f'<p class="{run[0].kind}">{" ".join(self._words(each, each.text) for each in run)}</p>'

    def _table(self, rows: Sequence[Sentence]) -> str:
        """A grid where the columns are few and named; otherwise a line for each row, with the names of its cells."""
        data = [row for row in rows if row.kind is Kind.ROW]
        columns = list(dict.fromkeys(cell.column for row in data for cell in row.cells))
        if not 0 < len(columns) <= MOST_COLUMNS or any(len(dict(row.cells)) != len(row.cells) for row in data):
            return "".join(f'<p class="{row.kind}">{self._words(row, row.spelled_out)}</p>' for row in rows)
        lines = []
        for row in rows:
            if row.kind is Kind.GROUP or (row.kind is Kind.ROW and not row.cells):
                lines.append(f'<td class="{row.kind}" colspan="{len(columns)}">{self._words(row, row.text)}</td>')
            else:
                texts = [name if row.kind is Kind.HEADER else dict(row.cells).get(name, "") for name in columns]
                lines.append("".join(f'<td class="{row.kind}">{self._words(row, text)}</td>' for text in texts))
        return f'<table width="100%"><tr>{"</tr><tr>".join(lines)}</tr></table>'

    def _words(self, sentence: Sentence, text: str) -> str:
        found = "current" if self._match is not None and sentence is self.sentences[self._match] else "found"
        pieces = enumerate(map(html.escape, self._needle.split(text)))
        markup = "".join(f'<span class="{found}">{piece}</span>' if odd % 2 else piece for odd, piece in pieces)
        for style, applies in (("struck", Mark.STRUCK in sentence.marks), ("cited", sentence.id in self.cited)):
            markup = f'<span class="{style}">{markup}</span>' if applies else markup
        return f'<a name="centre">{markup}</a>' if sentence is self.sentences[self._centre] else markup
