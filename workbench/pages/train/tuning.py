"""BLEU on the dev set, round by round, for each decoder whose weights are tuned."""

from workbench.pages.train.learned import Learned, tuning_stages
from workbench.widgets.plot_card import PlotCard
from workbench.window.state import State


class Tuning(PlotCard):
    def __init__(self, state: State) -> None:
        super().__init__("Tuning", "Round", "BLEU on the dev set")

    def show_learned(self, learned: Learned, stage: str) -> None:
        self.plot.clear()
        for colour, (tuned, title) in enumerate(tuning_stages().items()):
            if curve := learned.bleu.get(tuned):
                self.plot.set_curve(title, range(len(curve)), curve, colour)
        self.note.setText("Round 0 is untuned" if self.plot.series else "")
        self.show_instead("" if self.plot.series else "Nothing is tuned yet.")
