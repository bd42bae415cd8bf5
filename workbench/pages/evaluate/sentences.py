"""The test set sentence by sentence, and the selected one in full."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.core.arrays import Array
from engine.core.jobs import Job, Progress
from engine.evaluate.evaluation import Evaluation
from engine.evaluate.metrics.registry import METRICS
from workbench.pages.evaluate.detail import Detail
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column
from workbench.widgets.controls import GAP, button, literal, row
from workbench.widgets.table import Table
from workbench.window.requests import Pair
from workbench.window.state import State
from workbench.wording import counted

TEXT_WIDTH = 260


class Listing(NamedTuple):
    evaluation: Evaluation
    metric: str
    columns: list[Column]
    counted: Array  # by any system


def listing_of(evaluation: Evaluation, metric: str, known: Sequence[Column]) -> Job[Listing]:
    """Columns of text are made ready to search now, or taken from those that are `known`."""
    test, systems, form = evaluation.test, evaluation.systems.values(), METRICS[metric].format
    columns = [Column("Line", np.arange(1, len(test) + 1), width=62)]
    for system in systems:
        scores = np.where(system.scores.counted, system.scores.by_sentence(metric), np.nan)
        short = METRICS[metric].title.removesuffix("-score")
        columns.append(Column(f"{short}, {system.title}", scores, form))
    texts = [("Reference", test.references[0]), *((s.title, s.lines) for s in systems)]
    for title, lines in texts + ([] if test.source is None else [("Source", test.source)]):
        same = (c for c in known if c.values is lines and c.title == title)
        columns.append(next(same, Column(title, lines, width=TEXT_WIDTH)))
        for _ in columns[-1].folded():
            yield Progress("Listing the sentences")
    counted = np.flatnonzero(np.any([system.scores.counted for system in systems], axis=0))
    return Listing(evaluation, metric, columns, counted)


class Sentences(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._listing: Listing | None = None
        self._picked: Array | None = None
        self._wanted: int | None = None  # to be selected again once the new rows are in order
        self.table = Table("Sentences", state.jobs)
        self.filter = self.table.filter_box("Search the sentences")
        self.filter.setFixedWidth(190)
        self.chip = button("All", self.show_all, icon="x", kind="link", tip="Show all sentences")
        self.chip.setAccessibleName("Show all sentences")
        self.chip.hide()
        tools = (self.chip, self.filter, self.table.save_button())
        self.list = Card("Sentences", (self.table, 1), tools=tools)
        self.list.body.setSpacing(4)
        self.detail = Detail()
        self.full = Card("Sentence", (self.detail, 1), self.detail.legend)
        self.setLayout(row((self.list, 1), (self.full, 1), gap=GAP))
        self.table.arranged.connect(self._arranged)
        self.table.row_selected.connect(self._show_in_full)
        self.table.row_activated.connect(self._show_heatmap)
        self.detail.heatmap_wanted.connect(lambda *pair: state.show(Pair(*pair)))

    def show_listing(self, listing: Listing) -> None:
        before, selected = self._listing, self.table.current_row
        self._listing = listing
        if not before or before.evaluation.test is not listing.evaluation.test:
            self._picked = selected = None
            self.chip.hide()
        scrolled = self.table.verticalScrollBar().value()
        self._wanted = selected
        self.table.set_columns(listing.columns, self._rows())
        self.table.verticalScrollBar().setValue(scrolled if selected is not None else 0)

    def show_only(self, caption: str, lines: Array) -> None:
        self._picked = lines
        elided = self.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, 170)
        self.chip.setText(literal(elided))
        self.chip.show()
        self.table.select(None)
        self.table.set_subset(self._rows())

    def show_all(self) -> None:
        self._picked = None
        self.chip.hide()
        self.table.set_subset(self._rows())

    def _rows(self) -> Array:
        assert self._listing
        rows = self._listing.counted
        return rows if self._picked is None else rows[np.isin(rows, self._picked, kind="table")]

    def _arranged(self) -> None:
        rows = self.table.rows
        self.list.note.setText(
            f"{len(rows):,}" if self.chip.isVisible() else counted(len(rows), "line")
        )
        if self._wanted is not None:
            self.table.select(self._wanted)
            self._wanted = None
        if self.table.current_row is None and len(rows):
            self.table.select(int(rows[0]))
        self._show_in_full(self.table.current_row)

    def _show_in_full(self, line: int | None) -> None:
        if listing := self._listing:
            self.full.title.setText("Sentence" if line is None else f"Line {line + 1:,}")
            self.full.note.setText("" if line is None else "Click a word to correct its label")
            self.detail.show_line(listing.evaluation, line, listing.metric)

    def _show_heatmap(self, line: int) -> None:
        if self._listing and (test := self._listing.evaluation.test).source is not None:
            self._state.show(Pair(test.source[line], test.references[0][line]))
