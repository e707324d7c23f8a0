"""How answers are worded, and by which language model."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QWidget

from hillock_desktop.domain.llm import LanguageModel, Origin
from hillock_desktop.domain.replies import Mode
from hillock_desktop.gui.ask.composer import MODES
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.tasks import Task, TaskDialog
from hillock_desktop.gui.kit.widgets import STRETCH, button, column, combo_box, label, row
from hillock_desktop.gui.workspace import Workspace


def choose_mode(parent: QWidget, workspace: Workspace, mode: Mode) -> None:
    """A mode that needs a language model is entered only once there is one, and nothing is fetched without a yes."""
    engine = workspace.engine

    def set_up() -> None:
        task = Task()
        dialog = TaskDialog(parent, "Setting up the language model", task)
        dialog.run(workspace.bridge, lambda: engine.wording.set_up(task.report, task.cancel), lambda _: enter(None))

    def enter(offer: str | None) -> None:
        workspace.set_mode(workspace.mode if offer else mode)
        if offer:
            dialogs.confirm(parent, "Set up a language model?", f"{offer} It runs on this computer.", "Set up", set_up)

    if mode is Mode.STRICT:
        enter(None)
    else:
        workspace.run(parent, lambda: engine.wording.missing(), enter, key="mode")


def _short(model: LanguageModel) -> LanguageModel:
    return replace(model, name=Path(model.name).name) if model.origin is Origin.FILE else model


class WordingTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._choices: list[LanguageModel] = []
        self.modes = {mode: QRadioButton(f"{mode.capitalize()}: {meaning}") for mode, meaning in MODES.items()}
        for mode, choice in self.modes.items():
            choice.clicked.connect(lambda _=False, mode=mode: choose_mode(self, workspace, mode))
        self.models = combo_box("Language model")
        self.models.setPlaceholderText("None is set up")
        self.models.activated.connect(lambda number: self._pick(self._choices[number]))
        self.note = label("", "caption", wrap=True)
        chooser = row(self.models, button("GGUF file…", self._pick_file))
        chooser.setStretch(0, 1)
        promise = "A language model only rewords what is already verified. Strict uses none."
        self.setLayout(
            column(
                label("Wording", "strong"),
                label(promise, "muted", wrap=True),
                *self.modes.values(),
                14,
                label("Language model", "strong"),
                chooser,
                self.note,
                STRETCH,
            )
        )
        workspace.mode_changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        engine = self._workspace.engine
        self.modes[self._workspace.mode].setChecked(True)
        self._workspace.run(
            self, lambda: (engine.wording.choices(), engine.wording.current()), self._show, key="models"
        )

    def _show(self, found: tuple[list[LanguageModel], LanguageModel | None]) -> None:
        self._choices, current = found
        self.models.clear()
        self.models.addItems([_short(model).label for model in self._choices])
        self.models.setCurrentIndex(self._choices.index(current) if current in self._choices else -1)
        self.note.setText(current.note if current else "")

    def _pick(self, model: LanguageModel) -> None:
        if model.installed:
            self._use(model.name)
            return
        self._load()
        body = f"{model.note}\n\n{model.size_text}, {model.licence}, from huggingface.co.".strip()
        dialogs.confirm(self, f"Download {model.name}?", body, "Download", lambda: self._use(model.name))

    def _pick_file(self) -> None:
        kinds = "Language models (*.gguf);;All files (*)"
        dialogs.open_file(self, "Choose a language model", kinds, lambda path: self._use(str(path)))

    def _use(self, name: str) -> None:
        engine, task = self._workspace.engine, Task()
        dialog = TaskDialog(self, "Changing the language model", task)
        dialog.finished.connect(self._load)
        dialog.run(self._workspace.bridge, lambda: engine.wording.choose(name, task.report, task.cancel))
