"""Installs llama.cpp into this environment as a release needs it: with Vulkan, or Metal on macOS."""

import asyncio
import os
import subprocess
import sys
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from hillock_desktop.models import llm_compile

VULKAN_HEADERS = "libvulkan-headers 1.4.*"


def ensure(work: Path) -> None:
    """The compiled wheel is kept under `work`, so this takes minutes only once."""
    installed = find_spec("llama_cpp")
    backend = "metal" if sys.platform == "darwin" else "vulkan"
    if installed and any(Path(installed.origin).parent.glob(f"lib/*ggml-{backend}.*")):
        return
    wheels = work / "wheels"
    pattern = llm_compile.REQUIREMENT.replace("-", "_").replace("==", "-") + "-*.whl"
    if not any(wheels.glob(pattern)):
        # pip's cache does not know which settings a wheel was compiled with.
        arguments = "--no-deps", "--no-cache-dir", "--wheel-dir", wheels
        _pip("wheel", *arguments, *llm_compile.pip_arguments(vulkan=backend == "vulkan"), *_newer_headers(work))
    _pip("uninstall", "--yes", "llama-cpp-python")
    _pip("install", next(wheels.glob(pattern)))
    invalidate_caches()


def _newer_headers(work: Path) -> list[str]:
    """Debian 12's Vulkan headers are too old for llama.cpp, though its loader and shader compiler will do."""
    if sys.platform != "linux" or "VULKAN_SDK" in os.environ:
        return []
    import rattler

    async def fetch() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [VULKAN_HEADERS], virtual_packages=machine)
        await rattler.install([r for r in records if r.name.normalized in VULKAN_HEADERS.split()], work / "vulkan")

    asyncio.run(fetch())
    return [f"--config-settings=cmake.define.Vulkan_INCLUDE_DIR={work / 'vulkan' / 'include'}"]


def _pip(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments)], check=True)
