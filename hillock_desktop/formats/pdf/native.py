"""PDFium's smallest getters, called hundreds of thousands of times a document.

The stock bindings check and convert each argument, which costs three times the call itself. These do not, so
every pointer given to them must be a `Handle` or come from `ctypes.byref`.
"""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Handle(ctypes.c_void_p):
    """A subclass, because ctypes turns a plain void pointer that it returns into an int."""


def handle(pointer: Any) -> Handle:
    return ctypes.cast(pointer, Handle)


def _unchecked(function: Any, returns: Any = ctypes.c_int) -> Callable[..., Any]:
    bare: Any = ctypes.PYFUNCTYPE(returns)(handle(function).value or 0)
    bare.argtypes = None
    return bare  # type: ignore[no-any-return]


char_box = _unchecked(raw.FPDFText_GetLooseCharBox)
char_code = _unchecked(raw.FPDFText_GetUnicode)
char_matrix = _unchecked(raw.FPDFText_GetMatrix)
char_origin = _unchecked(raw.FPDFText_GetCharOrigin)
char_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
char_object = _unchecked(raw.FPDFText_GetTextObject, Handle)
object_font = _unchecked(raw.FPDFTextObj_GetFont, ctypes.c_size_t)
object_bounds = _unchecked(raw.FPDFPageObj_GetBounds)
fill_colour = _unchecked(raw.FPDFPageObj_GetFillColor)
path_length = _unchecked(raw.FPDFPath_CountSegments)
path_mode = _unchecked(raw.FPDFPath_GetDrawMode)
# Most objects are text and only have their type asked, so these three deal in addresses and make no handles.
object_type = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(handle(raw.FPDFPageObj_GetType).value or 0)
page_object = _unchecked(raw.FPDFPage_GetObject, ctypes.c_void_p)
form_object = _unchecked(raw.FPDFFormObj_GetObject, ctypes.c_void_p)


class Results:
    """An array that a getter fills, a row a call, through pointers that are made once. For one thread only."""

    _ROWS = 4096

    def __init__(self, kind: Any, columns: int, pointers: int) -> None:
        memory = (kind * (columns * self._ROWS))()
        step = ctypes.sizeof(kind)
        self._array = np.ctypeslib.as_array(memory).reshape(-1, columns)
        self._pointers = [
            [ctypes.byref(memory, (row * columns + column) * step) for row in range(self._ROWS)]
            for column in range(pointers)
        ]

    def of(self, getter: Callable[..., Any], items: Sequence[Any], owner: Handle | None = None) -> Floats:
        results = np.empty((len(items), self._array.shape[1]))
        owners: tuple[Iterable[Handle], ...] = () if owner is None else (repeat(owner),)
        for start in range(0, len(items), self._ROWS):
            batch = items[start : start + self._ROWS]
            done = bytes(map(getter, *owners, batch, *self._pointers))
            results[start : start + len(batch)] = self._array[: len(batch)]
            if 0 in done:
                results[start : start + len(batch)][np.frombuffer(done, np.uint8) == 0] = 0
        return np.nan_to_num(results, copy=False, posinf=0, neginf=0) if not np.isfinite(results.sum()) else results


def wide_text(getter: Callable[..., int], *arguments: Any) -> str:
    """The result of a getter that first tells the length of its UTF-16 text, then fills a buffer."""
    length = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(length)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), length)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
