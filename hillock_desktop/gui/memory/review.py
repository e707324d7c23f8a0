"""The Review view: contradictions to settle, and the insights that reflection has derived."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from hillock_desktop.domain.documents import SHARED
from hillock_desktop.domain.memories import Contradiction, Memory, Reflection, Resolution, Side
from hillock_desktop.gui.kit.tasks import Task, TaskDialog
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    EmptyState,
    button,
    column,
    counted,
    header,
    label,
    panel,
    row,
    tool_button,
    tooltip,
)
from hillock_desktop.gui.memory import actions
from hillock_desktop.gui.memory.cards import CardColumn, MemoryCard, open_source
from hillock_desktop.gui.workspace import Page, Workspace

Entry = Contradiction | Memory

_SOURCES_SHOWN = 6


class ReviewPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._last_edit: int | None = None
        self.undo = button("Undo", self._undo, icon="undo-2", role="quiet")
        self.undo.hide()
        body = (
            "Hillock looks over new notes and documents by itself. What they agree on or disagree about appears here."
        )
        empty = EmptyState("git-compare-arrows", "Nothing to review", body)
        self.cards: CardColumn[Entry] = CardColumn(workspace, "Review", self._build, empty)
        reflect = button("Reflect now", self._reflect, icon="sparkles")
        self.setLayout(column(header("Review", self.undo, reflect), self.cards, spacing=0))
        workspace.scope_changed.connect(self.cards.blank)
        workspace.scope_changed.connect(self.undo.hide)

    def refresh(self) -> None:
        engine, view = self.workspace.engine, self.workspace.view
        self.cards.load(lambda _: [*engine.memory.contradictions(view), *engine.memory.insights(view)])

    def _build(self, entries: Sequence[Entry]) -> list[QWidget]:
        contradictions = [self._contradiction(one) for one in entries if isinstance(one, Contradiction)]
        insights = [self._insight(one) for one in entries if isinstance(one, Memory)]
        return [
            *_section("Contradictions", "Until you settle one, an answer may show both sides.", contradictions),
            *_section("Insights", "Derived from several memories. Answers cite those, never the insight.", insights),
        ]

    def _contradiction(self, found: Contradiction) -> QWidget:
        def choice(text: str, hint: str, resolution: Resolution, role: str = "") -> QWidget:
            widget = button(text, partial(self._resolve, found, resolution), role=role)
            widget.setToolTip(tooltip(hint))
            return widget

        def side(own: Side, name: str, keep: Resolution, superseded: Resolution) -> QLayout:
            card = MemoryCard(self.workspace, own.memory._replace(text=own.quote), sentence_id=own.sentence_id)
            kept = choice("Keep this", "The other side was never true.", keep)
            retired = choice("Superseded", "This held once. It still answers as of earlier dates.", superseded)
            kept.setAccessibleName(f"Keep the {name}")
            retired.setAccessibleName(f"The {name} is superseded")
            layout = column(
                label(name.capitalize(), "eyebrow"), card, row(kept, retired, STRETCH, spacing=6), spacing=6
            )
            layout.setStretchFactor(card, 1)
            return layout

        sides = row(
            side(found.first, "earlier", Resolution.KEEP_FIRST, Resolution.FIRST_SUPERSEDED),
            side(found.second, "later", Resolution.KEEP_SECOND, Resolution.SECOND_SUPERSEDED),
            spacing=12,
        )
        for index in (0, 1):
            sides.setStretch(index, 1)
        both = choice("Keep both", "Both stay, and this pair is not raised again.", Resolution.KEEP_BOTH, "quiet")
        top = row(label("These disagree", "badge-warm"), STRETCH, both)
        return panel(column(top, sides, spacing=6, margins=(12, 10, 12, 12)), "well")

    def _insight(self, insight: Memory) -> QWidget:
        forget = tool_button("trash-2", f"Forget {insight.id}", partial(actions.forget, self, insight))
        card = MemoryCard(self.workspace, insight, forget)
        sources = [
            button(str(source), partial(open_source, self.workspace, source), role="quiet")
            for source in insight.sources[:_SOURCES_SHOWN]
        ]
        card.add_line(row(label("Open a source", "caption"), *sources, STRETCH, spacing=2))
        return card

    def _resolve(self, found: Contradiction, resolution: Resolution) -> None:
        engine, view = self.workspace.engine, self.workspace.view
        self.workspace.run(
            self, lambda: engine.memory.resolve(found.id, resolution, view), self._resolved, lane="write"
        )

    def _resolved(self, edit: int | None) -> None:
        self._last_edit = edit
        self.undo.setVisible(edit is not None)
        self.workspace.notify.emit("Both sides stay." if edit is None else "Settled. Answers follow from now on.")

    def _undo(self) -> None:
        self.undo.hide()
        if (edit := self._last_edit) is not None:
            self.workspace.run(self, lambda: self.workspace.engine.graph.undo(edit), lane="write")

    def _reflect(self) -> None:
        engine, view, task = self.workspace.engine, self.workspace.view, Task()
        scopes = None if view.all_scopes else sorted(view.scopes | {SHARED})

        def done(added: Reflection) -> None:
            new = counted(len(added.contradictions), "new contradiction"), counted(len(added.insights), "new insight")
            self.workspace.notify.emit(f"{' and '.join(new)}.")
            self.workspace.check_version()

        TaskDialog(self, "Reflecting across all scopes" if view.all_scopes else "Reflecting", task).run(
            self.workspace.bridge,
            lambda: engine.memory.reflect(scopes, task.cancel, partial(task.report, "Comparing memories")),
            done,
        )


def _section(title: str, explanation: str, cards: list[QWidget]) -> list[QWidget]:
    if not cards:
        return []
    top = panel(
        column(label(title, "strong"), label(explanation, "caption", wrap=True), spacing=1, margins=(0, 8, 0, 2))
    )
    return [top, *cards]
