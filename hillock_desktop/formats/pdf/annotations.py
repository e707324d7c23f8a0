"""What people add to a page: the values of form fields, comments, and lines struck through text."""

import ctypes
import re
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hillock_desktop.formats.pdf.document import Placement
from hillock_desktop.formats.pdf.native import wide_text
from hillock_desktop.formats.pdf.sheet import Frame, Rect, Span, usual_size

_TICKS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_HIDDEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


@dataclass(frozen=True, slots=True)
class Field:
    rect: Rect
    value: str
    name: str = ""
    is_tick: bool = False


@dataclass(slots=True)
class Annotations:
    fields: list[Field] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)
    strikes: list[Rect] = field(default_factory=list)


def annotations_of(page: pdfium.PdfPage, frame: Frame, placement: Placement) -> Annotations:
    found = Annotations()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind, box = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
        shown = kind not in _SILENT and not raw.FPDFAnnot_GetFlags(annotation) & _HIDDEN
        if shown and raw.FPDFAnnot_GetRect(annotation, box):
            rect = placement.rect(box.left, box.top, box.right, box.bottom)
            if kind == raw.FPDF_ANNOT_WIDGET:
                if page.formenv and (filled := _field(page.formenv, annotation, rect)):
                    found.fields.append(filled)
            elif text := _tidy(wide_text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")):
                author = _tidy(wide_text(raw.FPDFAnnot_GetStringValue, annotation, b"T"))
                found.comments.append(_span(f"{author}: {text}" if author else text, rect, frame))
            if kind == raw.FPDF_ANNOT_STRIKEOUT:
                found.strikes += _strikes(annotation, placement)
        raw.FPDFPage_CloseAnnot(annotation)
    return found


def _tidy(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())


def _span(text: str, rect: Rect, frame: Frame, size: float = 10) -> Span:
    base = (rect.top + rect.bottom) / 2 + 0.3 * size
    return Span(text, bytes(len(text)), rect.left, rect.right, base, size, 0, frame, alone=True)


def _strikes(annotation: Any, placement: Placement) -> list[Rect]:
    lines, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, ctypes.byref(quad))
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        left, top, right, bottom = placement.rect(min(xs), min(ys), max(xs), max(ys))
        lines.append(Rect(left, (top + bottom) / 2, right, (top + bottom) / 2))
    return lines


def _field(form: Any, widget: Any, rect: Rect) -> Field | None:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    name = wide_text(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    name = _tidy(name or re.sub(r".*\.|\[\d+\]|_", " ", wide_text(raw.FPDFAnnot_GetFormFieldName, form, widget)))
    if kind in _TICKS:
        return Field(rect, "☒" if raw.FPDFAnnot_IsChecked(form, widget) else "☐", name, is_tick=True)
    if kind not in (raw.FPDF_FORMFIELD_TEXTFIELD, *_CHOICES):
        return None
    if raw.FPDFAnnot_GetFormFieldFlags(form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
        return None
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget) if kind in _CHOICES else 0)
    chosen = [index for index in options if raw.FPDFAnnot_IsOptionSelected(form, widget, index)]
    labels = ", ".join(wide_text(raw.FPDFAnnot_GetOptionLabel, form, widget, index) for index in chosen)
    value = _tidy(labels or wide_text(raw.FPDFAnnot_GetFormFieldValue, form, widget))
    return Field(rect, value, name) if value else None


def fill_in(spans: list[Span], fields: list[Field], frame: Frame) -> None:
    """Writes each value beside the printed label of its field, or under the field's own name if it has none."""
    printed, size = list(spans), usual_size(spans)
    for entry in sorted(fields, key=lambda entry: (not entry.is_tick, entry.rect.left)):
        label = _label(entry, printed)
        if label is None:
            text = f"{entry.value} {entry.name}" if entry.is_tick else f"{entry.name}: {entry.value}".lstrip(": ")
            spans.append(_span(text.strip(), entry.rect, frame, size))
            continue
        if entry.is_tick and label.left > entry.rect.left:
            label.text, label.left = f"{entry.value} {label.text}", entry.rect.left
        else:
            glue = " " if label.alone or entry.is_tick else ": "
            label.text = f"{label.text.rstrip(' _') if label.alone else label.text.rstrip(' :_')}{glue}{entry.value}"
            label.right, label.alone = max(label.right, entry.rect.right - size), True
        label.styles = bytes(len(label.text))


def _label(entry: Field, spans: list[Span]) -> Span | None:
    box = entry.rect
    level = [span for span in spans if box.top - 2 < span.base - 0.3 * span.size < box.bottom + 2]
    after = [(span.left - box.right, span) for span in level if entry.is_tick and box.left < span.left]
    before = [(box.left - span.right, span) for span in level if span.left < box.left - 1]
    above = [
        (abs(box.top - span.base), span)
        for span in spans
        if abs(span.left - box.left) < 3 * span.size and span.base < box.top + span.size and not span.alone
    ]
    for candidates, reach in ((after, 2), (before, 3), (above, 1), (before, 14)):
        if near := [pair for pair in candidates if pair[0] < reach * pair[1].size]:
            return min(near, key=lambda pair: (round(pair[0] / pair[1].size), pair[1].base))[1]
    return None
