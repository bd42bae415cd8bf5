"""The segments of a document, each with its translation and its state."""

import numpy as np
from PySide6.QtCore import Signal

from engine.assist.documents.editor import Target
from engine.assist.documents.tags import PLACEHOLDER, TAG
from engine.project.documents.work import Work
from workbench.pages.translate.document.drafting import Drafted
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import button
from workbench.widgets.marked_cells import MarkedCells
from workbench.widgets.marked_text import Look, Mark
from workbench.widgets.table import Table
from workbench.window.jobs import JobRunner

CODE = Look("series4", 0.22)
STATES = {"✓ Confirmed": Look("series2", 0.2), "Edited": Look("series1", 0.22)}
CONFIDENCE = 4  # its column


def code_marks(text: str) -> list[Mark]:
    return [
        Mark(*found.span(), CODE) for code in (TAG, PLACEHOLDER) for found in code.finditer(text)
    ]


class SegmentList(Table):
    """A segment shows the user's or the file's own translation, and failing that a draft."""

    worst_found = Signal(int)  # the least confident segment, once they are sorted so

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__("Segments", jobs)
        self.own: list[Target] = []
        self.drafts: dict[int, str] = {}
        self._confidences = np.zeros(0)
        self._languages = "", ""
        self._seeking_worst = False
        self.doubtful = button("Least confident first", self._sort, kind="tab")
        self.doubtful.setCheckable(True)
        MarkedCells(self, self._marks)
        self.arranged.connect(self._follow_order)

    def load(self, work: Work, own: list[Target], languages: tuple[str, str]) -> None:
        self._sources = [segment.source for segment in work.segments]
        self.own, self.drafts, self._languages = own, {}, languages
        self._confidences = np.array([1.0 if each.confirmed else np.nan for each in own])
        self.contents.sorted_by = None
        self.set_columns(self._columns())

    def target(self, number: int) -> Target:
        return self.own[number] if self.own[number].text else Target(self.drafts.get(number, ""))

    def put(self, number: int, target: Target) -> None:
        self.own[number] = target
        self._confidences[number] = 1.0 if target.confirmed else np.nan
        self._redraw()

    def take(self, drafted: Drafted) -> None:
        for number, (text, confidence) in drafted.items():
            self.drafts[number] = text
            if not self.own[number].text:
                self._confidences[number] = confidence
        self._redraw()

    def following(self, number: int) -> list[int]:
        """The other segments in the order on show, from this one on and round."""
        rows: list[int] = self.rows.tolist()
        place = rows.index(number) if number in rows else -1
        return rows[place + 1 :] + rows[: max(place, 0)]

    def sort_again(self) -> None:
        if self.doubtful.isChecked():
            self.sort_by(CONFIDENCE)

    def _sort(self) -> None:
        self._seeking_worst = self.doubtful.isChecked()
        self.sort_by(CONFIDENCE if self._seeking_worst else None)

    def _follow_order(self) -> None:
        contents = self.contents
        self.doubtful.setChecked(contents.sorted_by == CONFIDENCE and not contents.descending)
        if self._seeking_worst and len(self.rows):
            self._seeking_worst = False
            self.worst_found.emit(int(self.rows[0]))

    def _redraw(self) -> None:
        """The rows stay where they are. New columns have no stale text to search."""
        self.contents.columns = self._columns()
        self.viewport().update()

    def _columns(self) -> list[Column]:
        count = len(self.own)
        return [
            Column("No.", np.arange(1, count + 1)),
            Column(self._languages[0], self._sources),
            Column(self._languages[1], Computed(count, lambda n: self.target(n).text)),
            Column("State", Computed(count, self._state), width=112),
            Column("Confidence", self._confidences, ".0%"),
        ]

    def _state(self, number: int) -> str:
        own = self.own[number]
        drafted = "Draft" if number in self.drafts else ""
        return "✓ Confirmed" if own.confirmed else "Edited" if own.text else drafted

    def _marks(self, number: int, place: int) -> list[Mark]:
        state = self._state(number) if place == 3 else ""
        return [Mark(0, len(state), STATES[state])] if state in STATES else []
