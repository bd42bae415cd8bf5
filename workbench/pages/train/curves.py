"""The log-likelihood and the perplexity of both directions, pass by pass."""

from collections.abc import Sequence

from engine.align.model import PassScore
from workbench.widgets.plot import Plot
from workbench.widgets.plot_card import PlotCard
from workbench.window.overview import Overview


def mark_chain(plot: Plot, history: Sequence[PassScore]) -> None:
    """Name each model of a chain above its own passes."""
    spans = {s.model: (n - s.number + 0.5, n + 0.5) for n, s in enumerate(history, 1)}
    plot.set_sections(spans if len(spans) > 1 else {})
    plot.item.setXRange(1, max(len(history), 5))


class Curve(PlotCard):
    """`measure` is a field of `Likelihood`. A chain of models is drawn as one curve."""

    def __init__(self, title: str, measure: str, *, logarithmic: bool = False) -> None:
        super().__init__(title, "Pass")
        self._measure, self._logarithmic = measure, logarithmic

    def show_history(self, history: Sequence[PassScore], overview: Overview) -> None:
        names = [overview.probability(side) for side in (0, 1)]
        if list(self.plot.series) != names:
            self.plot.clear()
            self.plot.item.setLogMode(y=self._logarithmic)
        for name, direction in zip(names, ("forward", "reverse"), strict=True):
            points = {
                number: getattr(likelihood, self._measure)
                for number, score in enumerate(history, 1)
                if (likelihood := getattr(score, direction))
            }
            self.plot.set_curve(name, list(points), list(points.values()))
        mark_chain(self.plot, history)
        self.plot.item.getAxis("left").setStyle(showValues=bool(history))
        models = {score.model for score in history}
        self.note.setText(models.pop() if len(models) == 1 else "")
