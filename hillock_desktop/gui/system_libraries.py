"""Names the system libraries that Qt lacks on Linux. Qt itself aborts, and blames libxcb-cursor whichever it is."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# Debian names a library's package after its file, except for these.
_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0", "libz.so.1": "zlib1g"}


def problem() -> str | None:
    """One line that says why no window can open here, with the remedy."""
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "There is no screen to open the window on. `hillock --help` lists the commands for a terminal."
    if getattr(sys, "frozen", False) or not (lacking := missing(f"libq{platform}.so")):
        return None
    if shutil.which("dnf"):
        command = "sudo dnf install " + " ".join(f"'{name}()(64bit)'" for name in lacking)
    else:
        command = "sudo apt install " + " ".join(dict.fromkeys(map(debian_package, lacking)))
    return f"The window needs {', '.join(lacking)}. Install with: {command}"


def missing(plugin: str) -> list[str]:
    qt = importlib.util.find_spec("PySide6")
    if not (qt and qt.origin and shutil.which("ldd")):
        return []
    command = "ldd", Path(qt.origin).parent / "Qt" / "plugins" / "platforms" / plugin
    report = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"}).stdout
    return sorted(set(re.findall(r"(\S+) => not found", report)))


def debian_package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    return _PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)
