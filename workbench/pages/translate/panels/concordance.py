"""A word or phrase in its sentences, with its translations marked and counted."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from engine.core.jobs import Job
from engine.project.desk.concordance import Concordance, Example, concordance
from engine.project.desk.desk import Desk
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import GAP, column, label, row, search_box
from workbench.widgets.marked_cells import MarkedCells
from workbench.widgets.marked_text import Look, Mark
from workbench.widgets.segmented import SideChoice
from workbench.widgets.table import Table
from workbench.window.requests import Line, Pair
from workbench.wording import counted

FOUND = Look("accent", 0.22)
FIRST_ROWS = 20

type Examples = Callable[[int], Example]


def _looked_up(desk: Desk, text: str, reverse: bool) -> Job[tuple[Concordance, Examples]]:
    """An example takes a moment to mark, so those that show first are marked on the worker."""
    found = yield from concordance(desk, text, reverse)
    example = lru_cache(500)(found.__getitem__)
    for number in range(min(len(found), FIRST_ROWS)):
        example(number)
    return found, example


class ConcordancePanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.search = search_box("Word or phrase")
        self.language = SideChoice("Language")
        self.count = label(kind="caption")
        self.renderings = Table("Translations", self.state.jobs, "")
        self.table = Table("Concordance", self.state.jobs)
        for narrow in (self.search, self.renderings):
            narrow.setFixedWidth(240)
        self._found: Concordance | None = None
        self._example: Examples
        header = row(self.search, self.language, (self.count, 1), self.table.save_button(), gap=GAP)
        self.setLayout(column(header, (row(self.renderings, (self.table, 1), gap=GAP), 1), gap=4))
        MarkedCells(self.table, self._marks)
        self.search.textChanged.connect(self.refresh)
        self.language.chosen.connect(self.refresh)
        self.renderings.row_selected.connect(self._narrow)
        self.table.row_activated.connect(self._show_heatmap)

    def receive(self, request: tuple[str, int]) -> None:
        if request[0]:
            self.language.set_side(request[1])
            self.search.setText(request[0])
            self.refresh()
        self.search.setFocus()
        self.search.selectAll()

    def refresh(self) -> None:
        self.language.set_languages(self.state.languages)
        text, reverse = self.search.text().strip(), bool(self.language.side)
        about = (text, reverse) if text else None
        self.ask(about, lambda desk: _looked_up(desk, text, reverse), self._show)

    def _show(self, looked_up: tuple[Concordance, Examples] | None) -> None:
        self._found = found = looked_up[0] if looked_up else None
        hint = "Type a word or phrase to see how it has been translated."
        self.table.placeholder = hint if found is None else "No sentence holds it."
        self.count.setText(counted(len(found), "occurrence") if found else "")
        self.renderings.setVisible(bool(found))
        if not looked_up or not found:
            self.table.set_columns([])
            return
        self._example = example = looked_up[1]
        texts = ["All", *(each.text or "(not linked)" for each in found.renderings)]
        counts = np.array([len(found), *(len(each.hits) for each in found.renderings)])
        self.renderings.set_columns([Column("Translated as", texts), Column("Times", counts)])
        self.renderings.select(0)
        source, target = self.state.languages
        self.table.set_columns(
            [
                Column(source, Computed(len(found), lambda n: example(n).pair.source)),
                Column(target, Computed(len(found), lambda n: example(n).pair.target)),
                Column("From", Computed(len(found), lambda n: example(n).pair.place), width=96),
            ]
        )

    def _narrow(self, number: int) -> None:
        if self._found:
            self.table.set_subset(self._found.renderings[number - 1].hits if number else None)

    def _marks(self, number: int, place: int) -> list[Mark]:
        example = self._example(number)
        spans = (example.source_marks, example.target_marks, [])[place]
        return [Mark(*span, FOUND) for span in spans]

    def _show_heatmap(self, number: int) -> None:
        pair = self._example(number).pair
        self.state.show(Pair(pair.source, pair.target) if pair.line is None else Line(pair.line))
