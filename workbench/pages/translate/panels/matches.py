"""The corrections and corpus pairs that are closest to the sentence."""

from functools import partial

import numpy as np

from engine.project.desk.matches import Match, close_matches
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.drafts import ordinary_target
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.columns import Column
from workbench.widgets.controls import column, label, row, styled
from workbench.widgets.marked_cells import MarkedCells
from workbench.widgets.marked_text import DIFFERENT, Mark, MarkedText
from workbench.widgets.table import Table

NO_SENTENCE = "The sentences in the memory that are closest to yours are listed here."
NO_MATCH = "No correction or corpus sentence is at least half like this sentence."


class MatchesPanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.table = Table("Close matches", self.state.jobs)
        self.asked = styled(MarkedText("This sentence"), "")
        self.asked.setFixedHeight(44)
        self._matches: list[Match] = []
        self._key = label("Double-click a match to edit from it.", "caption")
        header = row((self.asked, 1), column(self._key, None), gap=20)
        header.setContentsMargins(7, 4, 0, 0)
        self.setLayout(column(header, (self.table, 1), gap=0))
        MarkedCells(self.table, self._marks)
        self.table.row_selected.connect(self._compare)
        self.table.row_activated.connect(self._reuse)

    def refresh(self) -> None:
        text = self.bench.focus.source if self.bench.focus else ""
        self.ask(text or None, lambda desk: close_matches(desk, text, 8), self._show)

    def _show(self, found: list[Match] | None) -> None:
        self._matches = matches = found or []
        self.table.placeholder = NO_SENTENCE if found is None else NO_MATCH
        self._key.setVisible(bool(found))
        self.asked.setVisible(bool(found))
        self.asked.set_text(self.bench.focus.source if self.bench.focus else "")
        source, target = self.state.languages
        columns = [
            Column("Match", np.array([match.percent / 100 for match in matches]), ".0%"),
            Column(source, [match.pair.source for match in matches]),
            Column(target, [match.pair.target for match in matches]),
            Column("From", [match.pair.place for match in matches], width=100),
        ]
        self.table.set_columns(columns if matches else [])
        if matches:
            self._compare(0)

    def _reuse(self, number: int) -> None:
        if project := self.state.project:
            work = partial(ordinary_target, project, self._matches[number].pair, self.asked.text)
            self.state.jobs.start((self, "reuse"), work, self.bench.reused.emit)

    def _compare(self, number: int) -> None:
        differences = self._matches[number].differences
        self.asked.set_marks("differences", (Mark(*d.asked, DIFFERENT) for d in differences))

    def _marks(self, number: int, place: int) -> list[Mark]:
        differences = self._matches[number].differences if place == 1 else ()
        return [Mark(*difference.found, DIFFERENT) for difference in differences]
