"""The confirmed translations, newest first."""

from datetime import datetime

from engine.project.desk.corrections import Correction
from engine.project.desk.desk import Desk
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.listing import Change, Listing
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import column
from workbench.window.requests import Pair
from workbench.wording import counted


class CorrectionsPanel(Listing):
    def __init__(self, bench: Bench) -> None:
        hint = "Edit a translation and confirm it: it is listed here, and every decoder learns it."
        super().__init__(bench, "Corrections", hint, "Forget")
        self._found: list[Correction] = []
        self.setLayout(column(self.header, (self.table, 1), gap=4))
        self.table.row_activated.connect(
            lambda n: self.state.show(Pair(self._found[n].source, self._found[n].target))
        )

    def refresh(self) -> None:
        self.ask("all", lambda desk: desk.corrections()[::-1], self._show)

    def remove(self, number: int) -> None:
        chosen = [self._found[number]]

        def forget(desk: Desk) -> Change:
            desk.forget(chosen)
            return lambda desk: desk.restore(chosen)

        self.change(forget)

    def _show(self, corrections: list[Correction] | None) -> None:
        self._found = found = corrections or []
        self.count.setText(counted(len(found), "correction"))
        source, target = self.state.languages
        columns = [
            Column(source, [each.source for each in found]),
            Column(target, [each.target for each in found]),
            Column("From", [each.origin for each in found], width=120),
            Column("When", Computed(len(found), lambda n: _local(found[n].time)), width=140),
        ]
        self.table.set_columns(columns if found else [])


def _local(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"
