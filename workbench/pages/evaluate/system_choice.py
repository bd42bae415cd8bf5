"""A drop-down list of an evaluation's systems."""

from PySide6.QtWidgets import QComboBox

from engine.evaluate.evaluation import Evaluation
from workbench.widgets.controls import named


class SystemChoice(QComboBox):
    """Until the user chooses, it shows the system of this rank."""

    def __init__(self, name: str, rank: int) -> None:
        super().__init__()
        named(self, name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(170)
        self._rank, self._chosen = rank, ""
        self.activated.connect(lambda: self.choose(self.currentData()))

    def choose(self, name: str) -> None:
        self._chosen = name

    def among(self, evaluation: Evaluation) -> str:
        ranking = evaluation.ranking()
        name = self._chosen if self._chosen in ranking else ranking[: self._rank + 1][-1]
        self.clear()
        for key, system in evaluation.systems.items():
            self.addItem(system.title, key)
        self.setCurrentIndex(self.findData(name))
        return name
