"""Start-up and ingest through the command line: time, and the peak memory of all its processes together.

Large inputs are made from the evaluation kit's prose, at two sizes, to show how the time grows.
"""

import argparse
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

HILLOCK = [sys.executable, str(Path(__file__).parents[1] / "main.py")]
LINES_A_PAGE = 36  # about 500 words


def paragraphs(shared: Path) -> Iterator[str]:
    suites = [json.loads((shared / f"eval/suites/{name}.json").read_bytes()) for name in ("wiki", "articles")]
    texts = [text for suite in suites for text in suite["documents"].values()]
    return itertools.cycle([line for text in texts for line in text.splitlines() if len(line) > 200])


def make_manual(path: Path, pages: int, prose: Iterator[str]) -> Path:
    from reportlab.lib.utils import simpleSplit
    from reportlab.pdfgen.canvas import Canvas

    lines = (line for paragraph in prose for line in [*simpleSplit(paragraph, "Helvetica", 10, 470), ""])
    canvas = Canvas(str(path))
    for _ in range(pages):
        text = canvas.beginText(60, 760)
        text.setFont("Helvetica", 10)
        text.textLines(list(itertools.islice(lines, LINES_A_PAGE)))
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return path


def make_folder(folder: Path, files: int, prose: Iterator[str]) -> Path:
    """One paragraph a file, and no two files alike."""
    for number in range(files):
        path = folder / f"{number // 500}" / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{next(prose)} See note {number}.", encoding="utf-8")
    return folder


def run(*arguments: object) -> tuple[float, float]:
    """Seconds, and megabytes."""
    began, peak = time.perf_counter(), 0
    process = psutil.Popen([*HILLOCK, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        try:
            if status := process.wait(0.1):
                sys.exit(f"hillock {' '.join(map(str, arguments))} ended with status {status}")
            return time.perf_counter() - began, peak / 1e6
        except psutil.TimeoutExpired:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))


def start_up(*arguments: object) -> float:
    def once() -> float:
        began = time.perf_counter()
        subprocess.run([*HILLOCK, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--full", action="store_true", help="up to 5,000 pages and 10,000 files")
    args = parser.parse_args()
    pages, files = ((500, 5_000), (1_000, 10_000)) if args.full else ((50, 200), (100, 400))
    with tempfile.TemporaryDirectory() as temporary:
        scratch, prose = Path(temporary), paragraphs(args.shared)
        inputs = {"annual-report.pdf (190 pages)": args.shared / "eval/documents/annual-report.pdf"}
        inputs |= {f"PDF of {n:,} pages": make_manual(scratch / f"{n}.pdf", n, prose) for n in pages}
        inputs |= {f"{n:,} small files": make_folder(scratch / f"{n} files", n, prose) for n in files}
        print("| Input | `--until text` | Whole ingest | Peak memory | Again, unchanged | Vault |\n" + "|---" * 6 + "|")
        for number, (name, path) in enumerate(inputs.items()):
            vault = scratch / f"{number}.hillock"
            text, _ = run("--vault", scratch / f"{number} text.hillock", "ingest", path, "--until", "text")
            whole, peak = run("--vault", vault, "ingest", path)
            again, _ = run("--vault", vault, "ingest", path)
            size = vault.stat().st_size / 1e6
            print(
                f"| {name} | {text:.1f} s | {whole:.1f} s | {peak:,.0f} MB | {again:.1f} s | {size:,.0f} MB |",
                flush=True,
            )
        print(f"\n| Command | Median of 5 |\n|---|---|\n| `--help` | {start_up('--help'):.2f} s |")
        print(f"| `documents`, 1 document | {start_up('--vault', scratch / '0.hillock', 'documents'):.2f} s |")
        print(f"| `documents`, {files[-1]:,} documents | {start_up('--vault', vault, 'documents'):.2f} s |")


if __name__ == "__main__":
    main()
