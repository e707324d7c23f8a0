"""How soon the window shows, how long its event loop waits during an ingest, and how soon a citation opens."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, pairwise
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pypdf import PdfReader, PdfWriter
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from hillock_desktop.domain.documents import Stage
from hillock_desktop.domain.events import Idle
from hillock_desktop.domain.locations import models_folder
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.ask.welcome import ANSWERED, SAMPLE
from hillock_desktop.gui.shell.collector import take_over_collection
from hillock_desktop.gui.shell.window import MainWindow
from tests.gui.driving import ask, click, drop, finish_ingest, settle, until

TICK_MS = 5
CITATIONS = 20

LAUNCH = """
import os, sys, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from hillock_desktop.launch import main

def painted():
    next(each for each in QApplication.topLevelWidgets() if hasattr(each, "desk")).repaint()
    print(time.time(), flush=True)
    os._exit(0)

application = QApplication([])
QTimer.singleShot(0, painted)
main(["--vault", sys.argv[1]])
"""


def report(name: str, seconds: list[float], target: str) -> None:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"| {name} | {len(seconds):,} | {median:,.0f} | {worst:,.0f} | {target} |", flush=True)


def launch_time(vault: Path) -> float:
    start = time.time()
    shown = subprocess.run([sys.executable, "-c", LAUNCH, vault], capture_output=True, check=True)
    return float(shown.stdout) - start


def long_pdf(source: Path, pages: int, target: Path) -> Path:
    writer = PdfWriter()
    for page in islice(cycle(PdfReader(source).pages), pages):
        writer.add_page(page)
    writer.write(target)
    return target


def gaps_during_ingest(window: MainWindow, pdf: Path) -> list[float]:
    """Between the ticks of a timer, from the drop to the end of the last stage, with the Library in view."""
    ticks, loop = [time.perf_counter()], QEventLoop()
    timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    window.desk.workspace.engine_event.connect(lambda event: isinstance(event, Idle) and loop.quit())
    timer.start()
    drop(window, pdf)
    loop.exec()
    assert [each.stage for each in window.desk.workspace.engine.library.documents()] == [Stage.FACTS]
    return [later - earlier for earlier, later in pairwise(ticks)]


def time_to_show(window: MainWindow, citation: Citation, act) -> float:
    """From a closed pane to the page painted with its highlight."""
    window.desk.close_source()
    settle(window.desk.workspace)
    start = time.perf_counter()
    act()
    pages = window.desk.source.pages
    until(lambda: pages.marks.get("sentence") and citation.page in pages.images)
    pages.viewport().repaint()
    return time.perf_counter() - start


def citation_times(window: MainWindow) -> list[float]:
    workspace = window.desk.workspace
    (document,) = workspace.engine.library.documents()
    sentences = workspace.engine.sources.sentences(document.id)
    times = []
    for sentence in sentences[:: len(sentences) // CITATIONS + 1]:
        citation = Citation(document.name, sentence.page, None, sentence.text, document.id, (sentence.id,))
        times.append(time_to_show(window, citation, lambda citation=citation: workspace.open_citation.emit(citation)))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--pages", type=int, default=40, help="of the PDF that is ingested; the target is for 500")
    args = parser.parse_args()
    print("| Measured | Samples | Median, ms | Worst, ms | Target, ms |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"HILLOCK_MODELS": str(models_folder()), "HILLOCK_HOME": folder}
        vault = Path(folder, "vault.hillock")
        pdf = long_pdf(args.shared / "eval/documents/annual-report.pdf", args.pages, Path(folder, "long.pdf"))
        sys.setswitchinterval(0.0005)  # as at launch
        application = QApplication([])
        take_over_collection(application)
        window = MainWindow(vault)
        window.resize(1280, 720)
        window.show()
        window.desk.show_page("Library")
        name = f"Between {TICK_MS} ms ticks, while the models load and {args.pages} pages are ingested"
        report(name, gaps_during_ingest(window, pdf), "100")
        first, *others = citation_times(window)
        report("The first page opens unforeseen, so the renderer has to start", [first], "")
        report(f"A citation opens, anywhere in those {args.pages} pages", others, "150")

        window.desk.show_page("Ask")
        drop(window, SAMPLE)
        finish_ingest(window.desk.workspace)
        card = ask(window, ANSWERED[0]).cards[0]
        report(
            "A new answer's citation opens, in another file",
            [time_to_show(window, card.citation, lambda: click(card))],
            "150",
        )
        window.close()
        application.quit()
        report("From starting Python to the painted window", [launch_time(vault) for _ in range(5)], "1,000")


if __name__ == "__main__":
    main()
