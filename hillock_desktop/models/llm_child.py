"""What runs in the language model's own process. llama.cpp aborts where it fails, and no handler can catch that."""

import contextlib
import ctypes
import functools
import importlib
import os
import re
import sys
from pathlib import Path
from typing import Any

from hillock_desktop.domain.errors import ModelError

CONTEXT_TOKENS = 2048
_CPU_DEVICE = 0

Message = dict[str, str]  # a role and its content


def complete(path: Path, use_gpu: bool, messages: list[Message], max_tokens: int, temperature: float) -> str:
    return _loaded(path, use_gpu).complete(messages, max_tokens, temperature)


@functools.cache
def _loaded(path: Path, use_gpu: bool) -> "_Model":
    _keep_to_itself()
    return _Model(path, use_gpu)


class _Model:
    def __init__(self, path: Path, use_gpu: bool) -> None:
        import psutil

        llama_cpp = _load_backends(use_gpu)
        # Its threads spin while they wait, so one that loses its core to the window holds up all the others.
        threads = min(8, max(1, (psutil.cpu_count(logical=False) or 1) - 1))
        try:
            self._llama = llama_cpp.Llama(
                str(path),
                n_ctx=CONTEXT_TOKENS,
                n_batch=128,  # the compute buffer grows with the batch, by a vocabulary of floats a token
                n_gpu_layers=-1 if use_gpu else 0,
                n_threads=threads,
                n_threads_batch=threads,
                verbose=False,
            )
        except (ValueError, MemoryError) as error:
            raise ModelError(
                "it is damaged, too large for the memory, or of a kind that llama.cpp cannot run"
            ) from error
        if "tokenizer.chat_template" not in self._llama.metadata:
            raise ModelError("it is not a chat model")
        vocabulary = self._llama._model
        control = (
            vocabulary.token_get_text(token)
            for token in range(vocabulary.n_vocab())
            if vocabulary.token_get_attr(token) & llama_cpp.LLAMA_TOKEN_ATTR_CONTROL
        )
        self._control_tokens = re.compile("|".join(re.escape(token) for token in control if token) or "(?!)")

    def complete(self, messages: list[Message], max_tokens: int, temperature: float) -> str:
        """Empty if too long. The start that a prompt shares with the last one is not evaluated again."""
        try:
            # The handler, unlike `create_chat_completion`, passes on the switch that stops a model thinking aloud.
            [choice] = self._llama._chat_handlers["chat_template.default"](
                llama=self._llama,
                messages=[message | {"content": self._as_text(message["content"])} for message in messages],
                max_tokens=max_tokens,
                temperature=temperature,
                repeat_penalty=1.0,
                enable_thinking=False,
            )["choices"]
        except ValueError:  # the prompt does not fit the context
            return ""
        return "" if choice["finish_reason"] == "length" else str(choice["message"]["content"] or "")

    def _as_text(self, content: str) -> str:
        """A document that spells out a control token must not end its turn in the prompt."""
        return self._control_tokens.sub(lambda token: f"{token[0][0]} {token[0][1:]}", content)


def _load_backends(use_gpu: bool) -> Any:
    features = importlib.import_module("numpy._core._multiarray_umath").__cpu_features__
    if features.get("SSE2") and not features["AVX2"]:
        raise ModelError("this processor lacks AVX2, which llama.cpp needs")
    try:
        import llama_cpp
    except (ImportError, OSError, RuntimeError) as error:
        raise ModelError(f"llama.cpp did not load ({error})") from error
    folder = Path(llama_cpp.__file__).parent / "lib"
    # A wheel holds copies where llama.cpp has links, so libggml.so is not the library that libllama uses. Look-ups
    # in libllama reach the right one, except on Windows, which has only one.
    libggml = ctypes.CDLL(str(folder / "ggml.dll")) if os.name == "nt" else llama_cpp.llama_cpp._lib
    # Left alone, llama.cpp would look for its plug-ins in the working directory.
    if use_gpu:
        libggml.ggml_backend_load_all_from_path(str(folder).encode())
    else:
        for plugin in folder.glob("*ggml-cpu.*"):
            libggml.ggml_backend_load(str(plugin).encode())
    libggml.ggml_backend_dev_by_type.restype = ctypes.c_void_p
    if not libggml.ggml_backend_dev_by_type(_CPU_DEVICE):
        raise ModelError("llama.cpp has no backend for this processor")
    return llama_cpp


def _keep_to_itself() -> None:
    """No core file with evidence in it, and first to go when memory runs out."""
    # The first would start a debugger on an abort. Without the second, Mesa connects to the display server.
    os.environ.update(GGML_NO_BACKTRACE="1", NODEVICE_SELECT="1")
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
