"""What run.sh and run.bat do: make the environment, install the pinned packages, get the models, start Hillock.

With `--developer MODULE ...` it also installs the developers' packages, and runs that module instead.
Until the packages are in, only the standard library is there.
"""

import os
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEEDS_NO_MODELS = {"models", "doctor", "-h", "--help", "--version"}


def main(arguments: list[str]) -> int:
    if Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
        say("Making Hillock's own Python environment in .venv")
        run(sys.executable, "-m", "venv", "--without-pip", ENVIRONMENT, failure=f"Could not write to {ROOT}.")
        return run(PYTHON, __file__, *arguments)
    developer = arguments[:1] == ["--developer"]
    for pins in ("run.txt", "develop.txt") if developer else ("run.txt",):
        install(ROOT / "requirements" / pins)

    sys.path[0] = str(ROOT)
    from hillock_desktop import launch
    from hillock_desktop.models import library

    if (developer or not NEEDS_NO_MODELS.intersection(arguments)) and library.missing():
        say("Getting the models. This happens once.")
        # In a process of its own, so that the memory it takes is given back.
        run(PYTHON, ROOT / "main.py", "models", "download", failure="Run this again to resume.")
    if developer:
        os.environ["PYTHONPATH"] = str(ROOT)
        return run(PYTHON, "-m", *arguments[1:])
    return launch.main(arguments)


def install(pins: Path) -> None:
    """A copy of the pins among the packages says that they are all in, for this version of Python."""
    receipt = Path(sysconfig.get_path("purelib")) / f"hillock-{pins.name}"
    if receipt.is_file() and receipt.read_bytes() == pins.read_bytes():
        return
    from importlib.util import find_spec

    if find_spec("pip") is None:
        remedy = f"sudo apt install python{sys.version_info.major}.{sys.version_info.minor}-venv"
        run(PYTHON, "-m", "ensurepip", failure=f"This Python cannot install packages. On Debian or Ubuntu: {remedy}")
    say(f"Installing the packages in {pins.relative_to(ROOT)}. This happens once.")
    options = "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"
    failure = (
        "The packages did not install. Check the connection and run this again; docs/install.md lists the systems."
    )
    run(PYTHON, "-m", "pip", "install", *options, "-r", pins, failure=failure)
    receipt.write_bytes(pins.read_bytes())


def run(*command: object, failure: str | None = None) -> int:
    """A step with a `failure` is set-up: it must succeed, and it keeps off standard output, where results go."""
    import subprocess

    if failure is None and os.name != "nt":
        os.execv(str(command[0]), list(map(str, command)))
    streams = {"stdin": subprocess.DEVNULL, "stdout": sys.stderr} if failure else {}
    status = subprocess.call(list(map(str, command)), **streams)
    if status and failure:
        sys.exit(failure)
    return status


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        say("Stopped. Run this again to carry on.")
        sys.exit(130)
