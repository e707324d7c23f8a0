"""The rules and pictures of a page."""

import ctypes
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hillock_desktop.formats.pdf import native
from hillock_desktop.formats.pdf.document import Placement
from hillock_desktop.formats.pdf.native import Floats, Handle
from hillock_desktop.formats.pdf.sheet import Drawing, Rect, Rule

_BOUNDS = native.Results(ctypes.c_float, 4, 4)
_COLOURS = native.Results(ctypes.c_uint, 4, 4)
_THIN = 3.2  # points: a thicker shape is an area, not a rule
_MOST_DOTS = 200
_MOST_OUTLINES = 3000  # more paths or segments than this are a chart or a map


def drawing_of(page: pdfium.PdfPage, placement: Placement, strikes: list[Rect]) -> Drawing:
    """`strikes` are lines that annotations add to the page's own."""
    count = raw.FPDFPage_CountObjects(page)
    objects = list(map(native.page_object, repeat(native.handle(page.raw)), range(count)))
    shapes, pictures = (placement.boxes(np.concatenate(found)) for found in zip(*_walk(objects), strict=True))
    lines = np.concatenate((shapes, np.array(strikes).reshape(-1, 4)))
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    dots = shapes[(width > 2) & (width < 7) & (np.abs(width - height) < 0.2 * width)][:_MOST_DOTS]
    across, down = _rules(lines), _rules(lines[:, [1, 0, 3, 2]])
    return Drawing(
        across, down, [Rect(*box) for box in pictures.tolist()], [Rect(*box) for box in dots.tolist()], len(shapes)
    )


def _walk(objects: list[int]) -> Iterator[tuple[Floats, Floats]]:
    """The boxes of shapes and of pictures, those of nested forms included."""
    kinds = np.frombuffer(bytes(map(native.object_type, objects)), np.uint8)
    paths, images, forms = (
        [Handle(objects[index]) for index in np.flatnonzero(kinds == kind).tolist()]
        for kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)
    )
    boxes = _BOUNDS.of(native.object_bounds, paths)
    is_area = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) > _THIN
    edges = [edge for index in np.flatnonzero(is_area)[:_MOST_OUTLINES].tolist() for edge in _outline(paths[index])]
    if is_area.any():
        # A narrow cell of a shaded row is as thin as a rule, but has the colour of the wide ones.
        colours = _COLOURS.of(native.fill_colour, paths) @ (1 << 16, 1 << 8, 1, 0)
        shades = colours[is_area & (colours > 0x404040)]
        boxes = boxes[is_area | ~np.isin(colours, shades) | ((boxes[:, 2:] - boxes[:, :2]).min(axis=1) < 0.7)]
    yield np.concatenate((boxes, np.array(edges).reshape(-1, 4))), _BOUNDS.of(native.object_bounds, images)
    for form in forms:
        typed = ctypes.cast(form, raw.FPDF_PAGEOBJECT)
        inner = [native.form_object(form, ctypes.c_ulong(i)) for i in range(raw.FPDFFormObj_CountObjects(typed))]
        for shapes, pictures in _walk(inner):
            yield _transformed(shapes, typed), _transformed(pictures, typed)


def _outline(path: Handle) -> list[list[float]]:
    """The straight edges of a stroked path, or the boxes of the pieces of a filled one."""
    if native.path_length(path) > _MOST_OUTLINES:
        return []
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    native.path_mode(path, ctypes.byref(fill), ctypes.byref(stroke))
    if not stroke.value and native.path_length(path) <= 5:
        return []
    typed = ctypes.cast(path, raw.FPDF_PAGEOBJECT)
    x, y = ctypes.c_float(), ctypes.c_float()
    boxes: list[list[float]] = []
    last = [0.0, 0.0]
    for index in range(native.path_length(path)):
        segment = raw.FPDFPath_GetPathSegment(typed, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind, point = raw.FPDFPathSegment_GetType(segment), [x.value, y.value]
        if stroke.value:
            if kind == raw.FPDF_SEGMENT_LINETO:
                boxes.append(last + point)
        elif kind == raw.FPDF_SEGMENT_MOVETO or not boxes:
            boxes.append(point + point)
        else:
            boxes[-1] = [*map(min, boxes[-1][:2], point), *map(max, boxes[-1][2:], point)]
        last = point
    return _transformed(np.array(boxes).reshape(-1, 4), typed).tolist()  # type: ignore[no-any-return]


def _transformed(corners: Floats, owner: Any) -> Floats:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(owner, matrix)
    points = corners.reshape(-1, 2) @ np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]]) + (matrix.e, matrix.f)
    moved: Floats = points.reshape(-1, 4)
    return moved


def _rules(boxes: Floats) -> list[Rule]:
    """The horizontal rules among the boxes. Tables are often drawn a cell's edge at a time, so pieces are joined."""
    length, thickness = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    thin = boxes[(thickness <= _THIN) & (length > 1.5 * thickness) & (length > 1)]
    if not len(thin):
        return []
    middles = (thin[:, 1] + thin[:, 3]) / 2
    order = np.argsort(middles)
    thin, middles = thin[order], middles[order]
    levels = np.concatenate(([0], np.cumsum(np.diff(middles) > 0.8)))
    order = np.lexsort((thin[:, 0], levels))
    # An offset for each level lets one running maximum serve them all.
    starts, ends = thin[order, 0] + levels * 1e6, np.maximum.accumulate(thin[order, 2] + levels * 1e6)
    firsts = np.flatnonzero(np.concatenate(([True], starts[1:] > ends[:-1] + 2)))
    columns = middles[order][firsts], thin[order, 0][firsts], np.maximum.reduceat(thin[order, 2], firsts)
    return sorted(Rule(*rule) for rule in np.stack(columns, axis=1).tolist() if rule[2] - rule[1] > 4)
