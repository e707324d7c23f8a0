"""Compiles llama.cpp's Python bindings, which PyPI has only as source."""

import contextlib
import importlib
import importlib.util
import subprocess
import sys
import time

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.domain.locations import data_folder, resources
from hillock_desktop.models.download import Progress

REQUIREMENT = "llama-cpp-python==0.3.38"
_COMPILERS = {
    "linux": "sudo apt install build-essential",
    "darwin": "xcode-select --install",
    "win32": "winget install Microsoft.VisualStudio.2022.BuildTools, with its C++ workload",
}


def is_installed() -> bool:
    return importlib.util.find_spec("llama_cpp") is not None


def pip_arguments(*, vulkan: bool = False) -> list[str]:
    settings = {
        # Backends become plug-ins: one that the machine cannot run is skipped, where linking it would stop all.
        "GGML_BACKEND_DL": "ON",
        "GGML_NATIVE": "OFF",
        "GGML_OPENMP": "OFF",
        "LLAVA_BUILD": "OFF",
        "CMAKE_PROJECT_llama.cpp_INCLUDE": (resources() / "llama.cmake").as_posix(),
    } | ({"GGML_VULKAN": "ON"} if vulkan else {})
    return [REQUIREMENT, *(f"--config-settings=cmake.define.{name}={value}" for name, value in settings.items())]


def install(progress: Progress) -> None:
    """Takes minutes. `progress` is called twice a second, and stops the compiler by raising."""
    import psutil

    if importlib.util.find_spec("pip") is None:
        raise ModelError(f"This environment has no pip. Install {REQUIREMENT} with the tool that made it.")
    log = data_folder() / "llama-build.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "pip", "install", *pip_arguments()]
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as pip,
    ):
        try:
            while pip.poll() is None:
                progress("Compiling llama.cpp", 0, 0)
                time.sleep(0.5)
        finally:
            if pip.poll() is None:
                compilers = psutil.Process(pip.pid).children(recursive=True)
                pip.kill()
                for compiler in compilers:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        compiler.kill()
    if pip.returncode:
        compiler_hint = _COMPILERS.get(sys.platform, "see your system's manual")
        raise ModelError(
            f"llama.cpp did not compile. It needs the network and a C++ compiler ({compiler_hint}). See {log}."
        )
    importlib.invalidate_caches()
