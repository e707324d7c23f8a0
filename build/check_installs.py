"""Installs Hillock outside the checkout, from a wheel and from a git URL, and has each ingest and answer."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from build import smoke

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        programs = scratch / "environment" / ("Scripts" if os.name == "nt" else "bin")

        def run(*command: object) -> bytes:
            return subprocess.run(list(map(str, command)), cwd=scratch, check=True, stdout=subprocess.PIPE).stdout

        run(sys.executable, "-m", "venv", programs.parent)
        run(programs / "pip", "wheel", "--quiet", "--no-deps", ROOT)
        for origin, source in (("wheel", next(scratch.glob("*.whl"))), ("git URL", f"git+{ROOT.as_uri()}")):
            run(programs / "pip", "install", "--quiet", "--no-compile", "-c", ROOT / "requirements" / "run.txt", source)
            hillock = programs / "hillock", "--vault", f"{origin}.hillock"
            run(*hillock, "ingest", smoke.write_pdf(scratch))
            reply = json.loads(run(*hillock, "ask", "--json", smoke.QUESTION))
            smoke.expect(smoke.ANSWER in (reply["answer"] or ""), f"installed from a {origin}, it gave {reply}")
            print(f"Installed from a {origin}, it ingests and answers.")
            run(programs / "pip", "uninstall", "--quiet", "--yes", "hillock-desktop")


if __name__ == "__main__":
    main()
