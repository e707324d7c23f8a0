"""The scores behind a reply, stage by stage."""

from PySide6.QtWidgets import QFrame

from hillock_desktop.domain.replies import Reply
from hillock_desktop.gui.kit.widgets import STRETCH, ElidedLabel, column, label, row, styled, tooltip

SCORES_A_STEP = 12


class WhyPanel(QFrame):
    def __init__(self, reply: Reply) -> None:
        super().__init__()
        confidence = f"Confidence {reply.confidence:.0%} · " if reply.has_answer else ""
        layout = column(label(f"{confidence}{reply.elapsed_ms:,.0f} ms", "strong"), spacing=3, margins=(14, 12, 14, 12))
        styled(self, "well").setLayout(layout)
        if not reply.trace:
            layout.addWidget(label("No scores are kept for this reply. Ask again to see them.", "caption", wrap=True))
        for step in reply.trace:
            layout.addSpacing(7)
            time = label(f"{step.elapsed_ms:,.0f} ms", "eyebrow")
            layout.addLayout(row(label(step.name.upper(), "eyebrow"), STRETCH, time))
            for name, score in step.scores[:SCORES_A_STEP]:
                signal = ElidedLabel(" ".join(name.split()), "caption", yields=True)
                signal.setToolTip(tooltip(name))
                line = row(signal, label(f"{score:,.2f}", "figure"), spacing=16)
                line.setStretch(0, 1)
                layout.addLayout(line)
