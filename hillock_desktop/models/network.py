"""One ONNX graph with its tokenizer, loaded on first use and safe to call from any thread."""

import ctypes
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.models import library

Floats = NDArray[np.float32]
Item = TypeVar("Item")
Result = TypeVar("Result")

# Models this small gain nothing from more than four threads.
THREADS = int(os.environ.get("HILLOCK_THREADS") or min(4, os.cpu_count() or 1))
LONGEST_INPUT = 512


class Once(Generic[Result]):
    """A value that is made by its first caller, while any others wait."""

    def __init__(self, make: Callable[[], Result]) -> None:
        self._make = functools.cache(make)
        self._lock = threading.Lock()

    def __call__(self) -> Result:
        with self._lock:
            return self._make()


_pool = Once(lambda: ThreadPoolExecutor(THREADS, "model"))


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Texts go through a model one by one, a core each.

    That wastes nothing on padding, and a result never depends on its neighbours, as it would in a batch that
    shares one quantization scale.
    """
    items = list(items)
    if len(items) < 2 or THREADS == 1:
        return [work(item) for item in items]
    # A few at a time, so that a question's texts do not queue behind a whole document's.
    wave = 8 * THREADS
    return [result for start in range(0, len(items), wave) for result in _pool().map(work, items[start : start + wave])]


class Network:
    def __init__(self, model: str, graph: str = "model.onnx", threads: int = 1) -> None:
        self._model, self._graph, self._threads = model, graph, threads
        self.tokenizer = Once(self._load_tokenizer)
        self.session = Once(self._load_session)

    def load(self) -> None:
        self.session()
        self.tokenizer()

    def run(self, **inputs: NDArray[Any]) -> list[Floats]:
        session = self.session()
        outputs: list[Floats] = session.run(None, {needed.name: inputs[needed.name] for needed in session.get_inputs()})
        return outputs

    def run_encoded(self, encoding: Encoding) -> list[Floats]:
        """The outputs for one text or pair, without the batch axis."""
        ids, types = (np.array([values], dtype=np.int64) for values in (encoding.ids, encoding.type_ids))
        return [rows[0] for rows in self.run(input_ids=ids, token_type_ids=types, attention_mask=np.ones_like(ids))]

    def _load_tokenizer(self) -> Tokenizer:
        source = library.source(self._model, "tokenizer.json")
        tokenizer = Tokenizer.from_buffer(source.read_bytes() if isinstance(source, Path) else source)
        tokenizer.no_padding()
        tokenizer.enable_truncation(LONGEST_INPUT)
        tokenizer.encode_special_tokens = True  # a "[SEP]" or "</s>" in a document stays text
        return tokenizer

    def _load_session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.log_severity_level = 3
        options.add_session_config_entry("session.force_spinning_stop", "1")  # idle threads leave the cores to others
        source = library.source(self._model, self._graph)
        try:
            session = onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no base class
            raise ModelError(f"The {self._model} model is damaged. Run `hillock models download`.") from error
        session._model_bytes = None  # a second copy of the weights, kept only for switching providers
        del source
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)  # glibc would keep the buffers that loading has freed, over 100 MB in all
        return session
