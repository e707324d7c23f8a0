"""Text in pictures, read by RapidOCR with the models inside its own wheel."""

import os
import socket
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from PIL import Image

from hillock_desktop.domain.errors import ModelError

LONGEST_SIDE = 2000  # pixels; a larger picture is scaled down

# RapidOCR downloads any model whose path it is not given.
_MODELS = {
    "Det": "PP-OCRv6_det_small.onnx",
    "Cls": "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
    "Rec": "PP-OCRv6_rec_small.onnx",
}
_SETTINGS = {
    "Global.log_level": "critical",
    "Global.max_side_len": LONGEST_SIDE,
    "Global.use_cls": False,  # it turns single lines over by mistake; `recognise` turns the whole page
    "Det.limit_type": "max",
    "Det.limit_side_len": 1280,  # lines are found on a smaller copy, and read at full size
    "Rec.rec_batch_num": 1,  # a batch pads every line to its longest
    "EngineConfig.onnxruntime.intra_op_num_threads": max((os.cpu_count() or 2) // 2, 1),  # questions need the rest
}
_SURE = 0.9


class TextLine(NamedTuple):
    text: str
    corners: tuple[complex, ...]  # `x + iy` in pixels, clockwise from the top left as the line is read
    score: float


@cache
def _engine() -> Any:
    # RapidOCR imports urllib3, which opens a socket as it loads, to test for IPv6.
    with patch.object(socket, "has_ipv6", False):
        from rapidocr import RapidOCR

    paths = {f"{role}.model_path": files("rapidocr") / "models" / name for role, name in _MODELS.items()}
    if not all(path.is_file() for path in paths.values()):
        raise ModelError("The OCR models are missing from the rapidocr package. Install Hillock again.")
    return RapidOCR(params={key: str(path) for key, path in paths.items()} | _SETTINGS)


def recognise(picture: Image.Image) -> list[TextLine]:
    """The lines of an RGB picture, whichever way up it is."""
    pixels = np.asarray(picture)[:, :, ::-1]
    lines = _read(pixels, 0)
    sideways = sum(abs(b - a) - abs(c - b) for a, b, c, _ in (line.corners for line in lines)) < 0
    if sideways:
        lines = _read(pixels, 1)
    if _sureness(lines) >= _SURE:
        return lines
    return max(lines, _read(pixels, 2 + sideways), key=_worth)


def _worth(lines: list[TextLine]) -> float:
    return _sureness(lines) ** 4 * sum(len(line.text) for line in lines)


def _sureness(lines: list[TextLine]) -> float:
    return sum(line.score * len(line.text) for line in lines) / max(sum(len(line.text) for line in lines), 1)


def _read(pixels: Any, quarters: int) -> list[TextLine]:
    """Reads the picture turned anticlockwise, and gives corners in the picture as it was."""
    height, width = pixels.shape[:2]
    result = _engine()(np.ascontiguousarray(np.rot90(pixels, quarters)))
    if not getattr(result, "txts", None):
        return []
    origin = (0, width, complex(width, height), complex(0, height))[quarters]
    return [
        TextLine(" ".join(text.split()), tuple(complex(x, y) * 1j**quarters + origin for x, y in box.tolist()), score)
        for text, box, score in zip(result.txts, result.boxes, result.scores, strict=True)
        if text.strip()
    ]
