"""The card that lists the runs, and picks the one to try."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QPushButton

from workbench.pages.pronounce.runs import Run, Runs
from workbench.widgets.cards import Card
from workbench.widgets.controls import button, duration, label, named
from workbench.widgets.theme import theme


class RunList(Card):
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self.list = named(QListWidget(), "Runs")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._save = self._tool("floppy-disk", "Save the model…", runs.save)
        self._remove = self._tool("trash", "Remove the run", runs.remove)
        opener = button("", runs.ask_to_open, icon="folder-open", kind="quiet", tip="Open a model…")
        self._hint = label(
            "Each model that you train or open is listed here.", "caption", wrap=True
        )
        super().__init__(
            "Runs", self._hint, (self.list, 1), tools=(opener, self._save, self._remove)
        )
        self.header.setSpacing(0)
        self.list.currentRowChanged.connect(lambda row: runs.choose(runs.all[row]))
        for change in runs.changed, runs.advanced, theme.changed:
            change.connect(self._refresh)
        self._refresh()

    def _tool(self, icon: str, tip: str, act: Callable[[Run], object]) -> QPushButton:
        runs = self._runs
        return button(
            "", lambda: runs.chosen and act(runs.chosen), icon=icon, kind="quiet", tip=tip
        )

    def _refresh(self) -> None:
        runs = self._runs
        with QSignalBlocker(self.list):
            if self.list.count() != len(runs.all):
                self.list.clear()
                self.list.addItems([""] * len(runs.all))
            for number, run in enumerate(runs.all):
                self.list.item(number).setText(f"{run.name}\n{self._standing(run)}")
                self.list.item(number).setIcon(_dot(run.colour))
            self.list.setCurrentRow(runs.all.index(runs.chosen) if runs.chosen else -1)
        self._hint.setVisible(not runs.all)
        self._save.setEnabled(bool(runs.chosen and runs.chosen.model))
        self._remove.setEnabled(bool(runs.chosen))

    def _standing(self, run: Run) -> str:
        if not run.model or not run.model.history:
            return "Starting" if run is self._runs.learning else ""
        if run is self._runs.learning:
            stage = "training"
        else:
            stage = "stopped" if not run.model.finished else "not saved" if run.unsaved else "saved"
        return f"{duration(run.model.history[-1].seconds)}  ·  {stage}"


def _dot(colour: int) -> QIcon:
    """In the colour of the run's curves."""
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.series(colour))
        painter.drawEllipse(6, 6, 18, 18)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
