"""What is wrong with the corpus, by reason. Each count leads to its pairs."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QPushButton

from engine.align.misfits import Misfits
from engine.core.arrays import Array
from engine.corpus.cleaning import ALWAYS, OPTIONAL, REASONS
from engine.project.settings import Settings
from workbench.widgets.cards import Card
from workbench.widgets.controls import STRETCH, button, column, icon_label, label, named, row
from workbench.window.state import State
from workbench.wording import counted


class Checks(Card):
    chosen = Signal(str, object)  # a title, and the lines to show under it
    line_chosen = Signal(int)

    def __init__(self, state: State) -> None:
        self._state = state
        self._lines: dict[str, Array] = {}
        self._misfits: Misfits | None = None
        self._slip = 0
        self.boxes = {
            reason: named(QCheckBox(reason.capitalize()), f"Leave out: {reason}", meaning)
            for reason, meaning in REASONS.items()
        }
        self.counts = {reason: self._link(reason.capitalize()) for reason in REASONS}
        self._unlikely = self._link("Least likely")
        self._slips = button("Go to that line", self._go_to_slip)
        self.verdict = label("", "caption", wrap=True)
        self.warning = label("", "warning", wrap=True)
        reasons = (row(self.boxes[reason], STRETCH, self.counts[reason]) for reason in REASONS)
        unlikely = row(icon_label("trend-down", 17), label("Least likely"), STRETCH, self._unlikely)
        super().__init__(
            "Cleaning",
            column(*reasons, unlikely, gap=2),
            self.verdict,
            self.warning,
            row(self._slips, STRETCH),
            STRETCH,
        )
        self.note.setText("ticked pairs are left out of training")
        for reason, box in self.boxes.items():
            box.setEnabled(reason not in ALWAYS)
            box.clicked.connect(self._take_boxes)

    def show_settings(self, settings: Settings) -> None:
        self.boxes["too long"].setText(f"Over {settings.max_length:,} tokens")
        for reason, box in self.boxes.items():
            box.setChecked(reason in ALWAYS or reason in settings.leave_out)

    def show_unfit(self, lines: dict[str, Array]) -> None:
        for reason, count in self.counts.items():
            self._count(count, reason.capitalize(), lines.get(reason))

    def show_misfits(self, misfits: Misfits | None, least_likely: Array | None) -> None:
        self._misfits, self._slip = misfits, 0
        self._count(self._unlikely, "Least likely", least_likely)
        slipped = bool(misfits and misfits.slips)
        untrained = "Train, to see the least likely pairs and any line where the sides slip."
        self.verdict.setText("The two sides seem in step throughout." if misfits else untrained)
        self.verdict.setVisible(not slipped)
        self.warning.setVisible(slipped)
        self._slips.setVisible(slipped)
        if misfits and slipped:
            self.warning.setText(str(misfits.slips[0]))
            self._slips.setText("Go to that line")

    def _link(self, title: str) -> QPushButton:
        link = button("–", partial(self._choose, title), kind="link")
        link.setEnabled(False)  # until it is counted
        return named(link, f"Show: {title.lower()}")

    def _count(self, link: QPushButton, title: str, lines: Array | None) -> None:
        link.setText(
            "–" if lines is None else counted(len(lines), "pair") if len(lines) else "none"
        )
        link.setEnabled(lines is not None and len(lines) > 0)
        if lines is not None:
            self._lines[title] = lines

    def _choose(self, title: str) -> None:
        self.chosen.emit(title, self._lines[title])

    def _go_to_slip(self) -> None:
        assert self._misfits
        slips = self._misfits.slips
        self.warning.setText(str(slips[self._slip]))
        self.line_chosen.emit(slips[self._slip].line)
        self._slip = (self._slip + 1) % len(slips)
        if len(slips) > 1:
            self._slips.setText(f"Go to the next place ({self._slip + 1} of {len(slips)})")

    def _take_boxes(self) -> None:
        self._state.change(leave_out=tuple(r for r in OPTIONAL if self.boxes[r].isChecked()))
