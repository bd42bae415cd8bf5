"""What every panel above the sentences is."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.evaluate.evaluation import Evaluation
from workbench.window.state import State


class Panel(QWidget):
    """`work_out` runs on a worker, and `present` gets its result."""

    picked = Signal(str, object)  # what some sentences have in common, and their lines

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.evaluation: Evaluation
        self.measure = "f"

    def show_evaluation(self, evaluation: Evaluation, metric: str) -> None:
        def take(result: Any) -> None:
            self.evaluation, self.measure = evaluation, metric
            self.present(result)

        self.state.jobs.start(self, self.work_out(evaluation, metric), take)

    def work_out(self, evaluation: Evaluation, metric: str) -> Callable[[], Any]:
        raise NotImplementedError

    def present(self, result: Any) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        self.show_evaluation(self.evaluation, self.measure)
