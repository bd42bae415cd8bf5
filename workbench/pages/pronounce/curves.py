"""The learning curves of all the runs, laid over each other."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.core.arrays import Array
from engine.pronounce.model import Epoch
from workbench.pages.pronounce.runs import Run
from workbench.widgets.controls import GAP, row
from workbench.widgets.plot import Plot
from workbench.widgets.plot_card import PlotCard
from workbench.widgets.segmented import Segmented
from workbench.window.chores import Chores

AXES = {"number": "Epoch", "seconds": "Seconds"}
LOSS, ACCURACY = "Nats per phone", "Words right, %"
LEAST_LOSS = 1e-4  # the axis is logarithmic
ACCURACY_SPAN = 12  # points below the weakest run's best: its first epochs would flatten the rest


class Curves(QWidget):
    def __init__(self, chores: Chores) -> None:
        super().__init__()
        self._chores = chores
        self.axis = Segmented("Axis", {"number": "By epoch", "seconds": "By time"})
        self._shown: dict[str, tuple[int, tuple[Epoch, ...]]] = {}  # colour and history, by name
        self._cards = row(gap=GAP)
        self.setLayout(self._cards)
        self.axis.chosen.connect(self._change_axis)

    def add_loss(self) -> None:
        self.loss = self._add_plot("Training loss", LOSS)
        self.loss.item.setLogMode(y=True)

    def add_accuracy(self) -> None:
        self.accuracy = self._add_plot("Dev accuracy", ACCURACY)

    def show_runs(self, runs: Sequence[Run]) -> None:
        shown = {r.name: (r.colour, r.model.history) for r in runs if r.model and r.model.history}
        if shown != self._shown:
            self._shown = shown
            self._chores.do([self._draw_loss, self._draw_accuracy])

    def _draw(self, plot: Plot, heights: Callable[[Sequence[Epoch]], Array]) -> None:
        if plot.series.keys() - self._shown.keys():
            plot.clear()
        for name, (colour, history) in self._shown.items():
            plot.set_curve(name, _series(history, self.axis.value), heights(history), colour)

    def _draw_loss(self) -> None:
        self._draw(self.loss, lambda history: _series(history, "loss").clip(LEAST_LOSS))

    def _draw_accuracy(self) -> None:
        self._draw(self.accuracy, lambda history: 100 * _series(history, "dev_accuracy"))
        members = (_lines(history, "dev_accuracy") for _, history in self._shown.values())
        if bests := [100 * max(line) for lines in members for line in lines]:
            low, high = max(min(bests) - ACCURACY_SPAN, 0), min(max(bests) + 2, 100)
            self.accuracy.item.setYRange(low, high)

    def _add_plot(self, title: str, unit: str) -> Plot:
        self._cards.addWidget(card := PlotCard(title, AXES["number"], unit), 1)
        return card.plot

    def _change_axis(self, axis: str) -> None:
        self.loss.set_titles(AXES[axis], LOSS)
        self.accuracy.set_titles(AXES[axis], ACCURACY)
        self._chores.do([self._draw_loss, self._draw_accuracy])


def _lines(history: Sequence[Epoch], field: str) -> list[list[float]]:
    """One line, or one for each member of an ensemble."""
    members: dict[str, list[float]] = {}
    for epoch in history:
        members.setdefault(epoch.member, []).append(getattr(epoch, field))
    return list(members.values())


def _series(history: Sequence[Epoch], field: str) -> Array:
    """The lines as one, with a NaN to lift the pen between them."""
    return np.array([value for line in _lines(history, field) for value in (np.nan, *line)][1:])
