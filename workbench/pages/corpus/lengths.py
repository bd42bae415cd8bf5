"""The lengths of the corpus's sentences, in two plots."""

from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.core.arrays import Array
from engine.project.survey import Survey
from workbench.widgets.controls import GAP, row
from workbench.widgets.plot_card import PlotCard
from workbench.window.chores import Chores

MOST_BARS = 40
MOST_POINTS, MOST_ODD_POINTS = 2_000, 500
USUAL, ODD = "Pairs", "Wild length ratio"


class Spread(NamedTuple):
    """As little to draw for a large corpus as for a small one."""

    top: int  # the longest length shown
    width: int  # of a bar
    bars: list[tuple[Array, Array]]  # of each side: middles and heights
    step: int  # one pair in so many is a point
    points: dict[str, Array]  # [side, pair]


def spread_of(survey: Survey) -> Spread:
    """On a worker."""
    sides = [side.lengths for side in survey.sides]
    step = len(sides[0]) // MOST_POINTS + 1
    # A few endless sentences must not squeeze all the others into a corner.
    top = int(np.percentile(np.maximum(sides[0][::step], sides[1][::step]), 99.5) * 1.25) + 2
    width = -(-top // MOST_BARS)
    counts = (np.bincount(side // width)[: top // width + 1] for side in sides)
    bars = [((np.arange(len(each)) + 0.5) * width - 0.5, each) for each in counts]
    lopsided = survey.unfit["length ratio"]
    odd, jitter = np.flatnonzero(lopsided), np.random.default_rng(0).uniform
    drawn = {USUAL: np.flatnonzero(~lopsided)[::step], ODD: odd[:: len(odd) // MOST_ODD_POINTS + 1]}
    points = {
        name: np.array([side[lines] for side in sides]) + jitter(-0.4, 0.4, (2, len(lines)))
        for name, lines in drawn.items()
        if len(lines)
    }
    return Spread(top, width, bars, step, points)


class Lengths(QWidget):
    """A plot is slow to draw, so each of the two is done by itself."""

    def __init__(self, chores: Chores) -> None:
        super().__init__()
        self._chores = chores
        self.histogram = PlotCard("Sentence lengths", "Tokens", "Sentences")
        self.scatter = PlotCard("Length against length")
        self._shown: tuple[Spread, tuple[str, str]] | None = None
        self.setLayout(row((self.histogram, 1), (self.scatter, 1), gap=GAP))

    def clear(self) -> None:
        if self._shown:
            self._shown = None
            self.histogram.plot.clear()
            self.scatter.plot.clear()

    def show_spread(self, spread: Spread, languages: tuple[str, str]) -> None:
        self.clear()
        self._shown = spread, languages
        self._chores.do([self._draw_histogram, self._draw_scatter])

    def _draw_histogram(self) -> None:
        if self._shown:
            spread, languages = self._shown
            self.histogram.plot.set_bars(
                dict(zip(languages, spread.bars, strict=True)), spread.width
            )

    def _draw_scatter(self) -> None:
        if not self._shown:
            return
        (spread, languages), plot = self._shown, self.scatter.plot
        plot.item.setRange(xRange=(0, spread.top), yRange=(0, spread.top), padding=0.02)
        plot.set_titles(*(f"{language} tokens" for language in languages))
        for name, (x, y) in spread.points.items():
            plot.set_points(name, x, y, size=6 if name == ODD else 3)
        self.scatter.note.setText(f"one pair in {spread.step:,}" if spread.step > 1 else "")
