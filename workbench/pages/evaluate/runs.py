"""The runs that the project keeps."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from engine.project.evaluating.runs import Run, forget_run, runs_sheet
from workbench.pages.evaluate.columns import columns_of
from workbench.widgets.cards import Card
from workbench.widgets.controls import button
from workbench.widgets.questions import agrees_to_remove
from workbench.widgets.table import Table
from workbench.window.state import State


class Runs(Card):
    wanted = Signal(object)  # a run to compare with
    forgotten = Signal(object)

    def __init__(self, state: State) -> None:
        self.table = Table("Runs", state.jobs, "Each evaluation of a decoder is kept here.")
        self.compare = button("Compare with now", self._compare, icon="scales")
        self.remove = button("Remove", self._remove, icon="trash")
        tools = (self.compare, self.remove, self.table.save_button())
        super().__init__("Runs", (self.table, 1), tools=tools)
        self.note.setText("Each decoder’s output is kept, with the settings that it was made with")
        self._state = state
        self._runs: Sequence[Run] = ()
        self.table.row_selected.connect(self._enable)
        self.table.arranged.connect(self._enable)
        self.table.row_activated.connect(self._compare)

    def show_runs(self, runs: Sequence[Run]) -> None:
        if project := self._state.project:
            self._runs = runs[::-1]
            widths = [56, 136, 90, 80, None, 150]
            self.table.set_columns(columns_of(runs_sheet(project, self._runs), widths))

    def _enable(self) -> None:
        for control in (self.compare, self.remove):
            control.setEnabled(self.table.current_row is not None)

    def _compare(self) -> None:
        if (place := self.table.current_row) is not None:
            self.wanted.emit(self._runs[place])

    def _remove(self) -> None:
        project, place = self._state.project, self.table.current_row
        if project and place is not None:
            run = self._runs[place]
            if agrees_to_remove(self, f"run {run.number}", "Its output and settings are lost."):
                self._state.jobs.start(
                    (self, run.number),
                    lambda: forget_run(project, run),
                    lambda _: self.forgotten.emit(run),
                )
