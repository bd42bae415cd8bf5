"""Every pair of the corpus, or those of one kind. A pair leads to its heatmap."""

import numpy as np

from engine.core.arrays import Array
from engine.corpus.bitext import Bitext
from engine.project.project import Project
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column
from workbench.widgets.controls import button
from workbench.widgets.table import Table
from workbench.window.requests import Line
from workbench.window.state import State
from workbench.wording import counted


class PairTable(Card):
    def __init__(self, state: State) -> None:
        self._state = state
        self._columns: list[Column] = []
        self._fit: Array | None = None
        self._only: Array | None = None
        self.table = Table("Pairs", state.jobs)
        self.search = self.table.filter_box("Search the pairs")
        self.search.setFixedWidth(230)
        self._all = button("Show all", self.show_only, kind="link")
        tools = self._all, self.search, self.table.save_button()
        super().__init__("Pairs", (self.table, 1), tools=tools)
        self.table.arranged.connect(
            lambda: self.note.setText(counted(len(self.table.rows), "pair"))
        )
        self.table.row_activated.connect(lambda line: state.show(Line(line)))

    def load(self, project: Project) -> None:
        def take(bitext: Bitext) -> None:
            source, target = self._state.languages
            lines = Column("Line", np.arange(1, len(bitext) + 1), width=84)
            self._columns = [lines, Column(source, bitext.source), Column(target, bitext.target)]
            self._draw()

        self._columns, self._fit = [], None
        self.show_only()
        self._state.jobs.start(self, lambda: project["bitext"], take)

    def show_fit(self, fit: Array | None) -> None:
        self._fit = fit
        self._draw()

    def show_only(self, title: str = "Pairs", lines: Array | None = None) -> None:
        self._only = lines
        self.title.setText(title)
        self._all.setVisible(lines is not None)
        self.search.clear()
        self._draw()
        self.table.sort_by(None)

    def go_to(self, line: int) -> None:
        self.show_only()
        self.table.select(line)
        self.table.scrollTo(self.table.currentIndex(), Table.ScrollHint.PositionAtCenter)

    def _draw(self) -> None:
        fit = [Column("Fit", self._fit, ".2f")] if self._columns and self._fit is not None else []
        self.table.set_columns(self._columns + fit, self._only if self._columns else None)
