"""The first run: getting the models."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from hillock_desktop.domain.errors import Cancelled, describe
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.tasks import ProgressBar, Task
from hillock_desktop.gui.kit.widgets import button, column, glyph, label, row, styled
from hillock_desktop.gui.workspace import Workspace


def _bytes_missing() -> int:
    from hillock_desktop.models import library

    return sum(file.size for model in library.missing() for file in model.files)


class ModelSetup(QFrame):
    """A banner that stays until the models are in place. Files can be added and read meanwhile."""

    ready = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._task = Task()
        self._task.progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        self.text, self.bar = label("", "muted", wrap=True), ProgressBar()
        self.download = button("Download", self._download, icon="download", role="primary")
        self.copy = button("Import…", self._import)
        self.stop = button("Stop", self._task.cancel.set)
        words = column(label("Hillock needs its models before it can answer", "strong"), self.text, self.bar, spacing=3)
        layout = row(
            glyph("package", "accent", 22), 4, words, 8, self.copy, self.download, self.stop, margins=(20, 12, 14, 12)
        )
        layout.setStretchFactor(words, 1)
        styled(self, "banner").setLayout(layout)
        self.hide()
        workspace.closing.connect(self._task.cancel.set)

    def check(self) -> None:
        self._workspace.run(self, _bytes_missing, self._show_missing)

    def _show_missing(self, size: int) -> None:
        self._workspace.lacks_models = size > 0
        self.setVisible(size > 0)
        self._set_working(False)
        self.text.setText(
            f"One download of {size / 1e6:,.0f} MB, from huggingface.co and conda-forge; nothing of yours is sent. "
            "With no network, import a folder made by “hillock models export”."
        )
        if not size:
            self.ready.emit()

    def _download(self) -> None:
        from hillock_desktop.models import library

        self._start(partial(library.download, self._task.report))

    def _import(self) -> None:
        from hillock_desktop.models import library

        dialogs.open_folder(self, "Import the models", lambda folder: self._start(partial(library.import_from, folder)))

    def _start(self, work: Callable[[], None]) -> None:
        self._task.cancel.clear()
        self._set_working(True)
        self._show_progress("Starting", 0, 0)
        self._workspace.run(self, work, lambda _: self.check(), self._fail, lane="long")

    def _show_progress(self, doing: str, done: float, total: float) -> None:
        self.text.setText(f"{doing} · {done / 1e6:,.0f} of {total / 1e6:,.0f} MB" if total else f"{doing}…")
        self.bar.show_share(done, total)

    def _fail(self, error: Exception) -> None:
        self._set_working(False)
        stopped = "Stopped. The download will go on from where it was."
        self.text.setText(stopped if isinstance(error, Cancelled) else describe(error))

    def _set_working(self, working: bool) -> None:
        for widget in (self.bar, self.stop, self.download, self.copy):
            widget.setVisible(working == (widget in (self.bar, self.stop)))
