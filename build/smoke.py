"""Uses a packaged program as a new user would: from an empty home and, on Linux, with no network.

python -m build.smoke PROGRAM [--worded]
"""

import argparse
import contextlib
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from build import contents
from hillock_desktop.domain.replies import REFUSAL
from hillock_desktop.formats import worker

SENTENCE = "The Tarn Valley Observatory was founded by Mirela Okonjo in 1987."
QUESTION, ANSWER = "Who founded the Tarn Valley Observatory?", "Mirela Okonjo"
SCANNED = "The gate code is 4471."
MOST_FILE_BYTES, MOST_MEMORY_BYTES = 650e6, 1e9
_INHERITED = ("PATH", "SYSTEMROOT", "WINDIR", "WINEPREFIX")


class User:
    """Someone whose home has spaces and non-ASCII letters in its path."""

    def __init__(self, program: Path, scratch: Path) -> None:
        self.program, self.scratch = program, scratch
        self.home, self.temporary = scratch / "Zoë Ångström 文書", scratch / "temp ä"
        self.home.mkdir()
        self.temporary.mkdir()
        self.environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE"), str(self.home))
        self.environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.temporary))
        if sys.platform == "win32":  # which finds the data folder without the environment
            self.environment["HILLOCK_HOME"] = str(self.home / "data")
        self.peak_bytes = 0

    def run(self, *arguments: object, typed: bytes = b"") -> bytes:
        trace = self.scratch / "trace"
        offline = ["unshare", "--map-root-user", "--net", "strace", "-f", "--seccomp-bpf", "-qq", "-o", trace]
        offline += ["-e", "trace=connect,sendto,sendmmsg", "-e", "signal=none"]
        command = [*(offline if sys.platform == "linux" else ()), self.program, *arguments]
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
            given.write(typed)
            given.seek(0)
            process = subprocess.Popen(command, stdin=given, stdout=output, cwd=self.home, env=self.environment)
            self._watch(process)
            expect(process.returncode == 0, f"hillock {arguments} exited with {process.returncode}")
            if sys.platform == "linux":
                attempts = [line for line in trace.read_text().splitlines() if "sa_family" in line]
                expect(not attempts, f"hillock {arguments} tried to connect: {attempts}")
            output.seek(0)
            return output.read()

    def ask(self, question: str, mode: str = "strict") -> dict:
        return json.loads(self.run("ask", question, "--mode", mode, "--json"))

    def _watch(self, process: subprocess.Popen) -> None:
        """Adds up the resident memory of all its processes."""
        deadline = time.monotonic() + 900
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
                self.peak_bytes = max(self.peak_bytes, sum(member.memory_info().rss for member in family))
                for member in family if time.monotonic() > deadline else ():
                    member.kill()
            time.sleep(0.05)


def expect(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"Smoke test failed: {failure}")


def write_pdf(folder: Path) -> Path:
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(path := folder / "Sternwarte ü.pdf"))
    canvas.drawString(72, 760, SENTENCE)
    canvas.drawString(72, 745, "The Tarn Valley Observatory operates two telescopes.")
    canvas.save()
    return path


def write_other_formats(folder: Path) -> Path:
    """Their libraries have data files and plug-ins, which a build can lose."""
    import docx
    import openpyxl
    import pptx
    from PIL import Image, ImageDraw, ImageFont

    (folder := folder / "more").mkdir()
    (document := docx.Document()).add_paragraph("The dome was painted in 2004.")
    document.save(folder / "dome.docx")
    (workbook := openpyxl.Workbook()).active.append(["Mirror", "Diameter"])
    workbook.active.append(["North", "2 m"])
    workbook.save(folder / "mirrors.xlsx")
    slides = pptx.Presentation()
    slides.slides.add_slide(slides.slide_layouts[0]).shapes.title.text = "Tours start at noon."
    slides.save(folder / "tours.pptx")
    (folder / "café.txt").write_bytes("The café sells crème brûlée on Sundays.".encode("cp1252"))
    picture = Image.new("RGB", (700, 120), "white")
    ImageDraw.Draw(picture).text((30, 30), SCANNED, fill="black", font=ImageFont.load_default(40))
    picture.save(folder / "sign.png")
    return folder


def answers(user: User, worded: bool) -> None:
    pdf = write_pdf(user.home)
    user.run("ingest", pdf)
    reply = user.ask(QUESTION)
    expect(ANSWER in (reply["answer"] or ""), f"the answer is wrong: {reply}")
    cited = reply["citations"][0]
    expect((cited["document"], cited["page"], cited["quote"]) == (pdf.name, 1, SENTENCE), f"it cites {cited}")
    expect(user.ask("Who won the chess olympiad?")["text"] == REFUSAL, "it did not refuse")
    report("peak memory in strict mode", f"{user.peak_bytes / 1e6:.0f} MB")
    expect(user.peak_bytes < MOST_MEMORY_BYTES, "it takes too much memory")
    for mode in ("balanced", "conversational"):
        reply = user.ask(QUESTION, mode)
        expect(ANSWER in reply["text"] and reply.get("worded", False) == worded, f"{mode} gave {reply}")
        report(mode, reply["text"])
    user.run("ingest", write_other_formats(user.home))
    expect(SCANNED in json.dumps(user.ask("What is the gate code?")), "it did not read the picture")
    user.run("doctor")
    expect(not any(user.temporary.iterdir()), "it left temporary files")


def imports_everything(user: User) -> None:
    """Through the parsers' child, which calls what it is told to. This reaches code that no short run would."""
    lazy = "faiss", "huggingface_hub.file_download", "rapidocr.main", "spacy", "uvicorn.server"
    names = [*contents.modules_of("hillock_desktop"), *lazy]
    calls = b"".join(pickle.dumps(("pkgutil:resolve_name", (f"{name}:__name__",))) for name in names)
    replies = io.BytesIO(user.run(worker.FLAG, typed=calls))
    pickle.load(replies)
    failed = [name for name in names if pickle.load(replies) != name]
    expect(not failed, f"these do not import: {failed}")


def leaves_nothing_on_the_host(program: Path, scratch: Path) -> None:
    (stick := scratch / "stick").mkdir()
    user = User(Path(shutil.copy(program, stick)), scratch)
    user.environment.pop("HILLOCK_HOME", None)
    user.run("--vault", stick / "vault.hillock", "ingest", write_pdf(stick))
    expect(ANSWER in user.ask(QUESTION, "balanced")["text"], "the vault beside the program was not used")
    left = [*user.home.iterdir(), *user.temporary.iterdir()]
    expect(not left, f"portable use left {left}")


@contextlib.contextmanager
def screen() -> Iterator[str]:
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE) as server:
        try:
            yield f":{server.stdout.readline().decode().strip()}"
        finally:
            server.terminate()


def opens_its_window(command: list[object], environment: dict[str, str]) -> None:
    with screen() as display:
        environment, began, seen = environment | {"DISPLAY": display}, time.monotonic(), {}
        with subprocess.Popen(command, env=environment) as program:
            while "window" not in seen and program.poll() is None and time.monotonic() < began + 120:
                for what, title in (("splash", "^Starting"), ("window", "Hillock$")):
                    search = ["xdotool", "search", "--onlyvisible", "--name", title]
                    if subprocess.run(search, env=environment, capture_output=True).stdout:
                        seen.setdefault(what, time.monotonic() - began)
                time.sleep(0.03)
            time.sleep(2)
            is_open = program.poll() is None
            program.terminate()
    expect("window" in seen and is_open, "its window did not open and stay open")
    for what, seconds in seen.items():
        report(f"{what} after", f"{seconds:.1f} s")


def size_without_gguf(program: Path) -> int:
    with zipfile.ZipFile(program) as archive:
        return program.stat().st_size - sum(e.file_size for e in archive.infolist() if e.filename.endswith(".gguf"))


def report(what: str, result: str) -> None:
    print(f"  {what}: {result}", flush=True)


def run(program: Path, worded: bool) -> None:
    print(f"Smoke test of {program.name}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        user = User(program, Path(scratch))
        imports_everything(user)
        user.peak_bytes = 0
        answers(user, worded)
        if sys.platform == "linux":
            opens_its_window([program], user.environment)
    if sys.platform != "darwin":
        with tempfile.TemporaryDirectory() as scratch:
            leaves_nothing_on_the_host(program, Path(scratch))
        report("size without a GGUF", f"{size_without_gguf(program) / 1e6:.0f} MB")
        expect(size_without_gguf(program) < MOST_FILE_BYTES, "it is too large")
    print("Smoke test passed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--worded", action="store_true", help="it has a language model built in")
    args = parser.parse_args()
    run(args.program.resolve(), args.worded)
