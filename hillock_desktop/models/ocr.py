"""Text in pictures, read by RapidOCR with the models inside its own wheel."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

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
_SURE = 0.9


class TextLine(NamedTuple):
    text: str
    corners: tuple[complex, ...]  # `x + iy` in pixels, clockwise from the top left as the line is read
    score: float


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    paths = {f"{role}.model_path": files("rapidocr") / "models" / name for role, name in _MODELS.items()}
    if not all(path.is_file() for path in paths.values()):
        raise ModelError("The OCR models are missing from the rapidocr package. Install Hillock again.")
    settings = {"Global.log_level": "critical", "Global.max_side_len": LONGEST_SIDE, "Global.use_cls": False}
    return RapidOCR(params={key: str(path) for key, path in paths.items()} | settings | {"Rec.rec_batch_num": 1})


def recognise(picture: Image.Image) -> list[TextLine]:
    """The lines of an RGB picture, whichever way up it is."""
    pixels = np.asarray(picture)[:, :, ::-1]
    boxes = _engine()(pixels, use_det=True, use_rec=False).boxes
    if boxes is None:
        return []
    sizes = np.ptp(boxes, axis=1)
    sideways = int(np.maximum(sizes[:, 1] - sizes[:, 0], 0).sum() > np.maximum(sizes[:, 0] - sizes[:, 1], 0).sum())
    first = _read(pixels, sideways)
    if _sureness(first) >= _SURE:
        return first
    return max(
        first,
        _read(pixels, sideways + 2),
        key=lambda lines: _sureness(lines) ** 4 * sum(len(line.text) for line in lines),
    )


def _sureness(lines: list[TextLine]) -> float:
    return sum(line.score * len(line.text) for line in lines) / max(sum(len(line.text) for line in lines), 1)


def _read(pixels: Any, quarters: int) -> list[TextLine]:
    """Reads the picture turned anticlockwise, and gives corners in the picture as it was."""
    height, width = pixels.shape[:2]
    result = _engine()(np.ascontiguousarray(np.rot90(pixels, quarters)), use_det=True, use_rec=True)
    if not getattr(result, "txts", None):
        return []
    origin = (0, width, complex(width, height), complex(0, height))[quarters]
    return [
        TextLine(" ".join(text.split()), tuple(complex(x, y) * 1j**quarters + origin for x, y in box.tolist()), score)
        for text, box, score in zip(result.txts, result.boxes, result.scores, strict=True)
        if text.strip()
    ]
