"""A table that sorts, filters and saves as CSV, and stays smooth at a million rows."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QLineEdit, QMenu, QPushButton, QTableView

from engine.core.arrays import Array
from workbench.widgets.columns import Column, arrange, save_csv
from workbench.widgets.controls import literal, named, save_button, search_box
from workbench.widgets.files import ask_to_save
from workbench.widgets.keys import arrow, is_enter
from workbench.widgets.table_model import TableModel
from workbench.widgets.theme import theme
from workbench.window.jobs import JobRunner

QUICK_ROWS = 100_000  # searching or sorting more than these shows in the status bar


class Table(QTableView):
    """Rows are always known by their place in the columns, however they are sorted."""

    row_selected = Signal(int)  # by a click or the arrow keys
    row_activated = Signal(int)  # by a double click or Enter
    arranged = Signal()  # the rows on show have changed

    def __init__(self, name: str, jobs: JobRunner, placeholder: str = "Nothing matches") -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        named(self, name)
        self.placeholder = placeholder
        self.contents = TableModel()
        self._jobs = jobs
        self._subset: Array = np.arange(0)
        self._query = ""
        self._quiet = False
        self.setModel(self.contents)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(30)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().sectionClicked.connect(self._sort_or_reverse)
        self.selectionModel().selectionChanged.connect(self._announce_selection)
        self.activated.connect(self._announce_activation)
        copy = QAction("Copy row", self)
        copy.triggered.connect(self.copy)
        self.save_action = QAction("Save as CSV…", self)
        self.save_action.triggered.connect(self._ask_to_save)
        self.sorting = QMenu("Sort by", self)  # the header is out of the keyboard's reach
        self.sorting.aboutToShow.connect(self._list_columns)
        self.addActions([copy, self.sorting.menuAction(), self.save_action])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def filter_box(self, name: str) -> QLineEdit:
        box = search_box(name)
        box.textChanged.connect(self.set_query)
        return box

    def save_button(self) -> QPushButton:
        return save_button(self.save_action.trigger, self.accessibleName(), "CSV")

    def set_columns(self, columns: Sequence[Column], subset: Array | None = None) -> None:
        """Show new contents, under the same filter and, if the titles are the same, order."""
        contents = self.contents
        reshaped = _shape(columns) != _shape(contents.columns)
        if reshaped:
            contents.sorted_by = None
        self._subset = self._all(columns) if subset is None else subset
        self._show(columns, self._subset[:0] if self._query else self._subset)
        if reshaped:
            self._size_columns()
        self._arrange()

    def set_subset(self, rows: Array | None) -> None:
        """Show these rows only, or all of them."""
        self._subset = self._all(self.contents.columns) if rows is None else rows
        self._arrange()

    def set_query(self, query: str) -> None:
        self._query = query
        self._arrange()

    def sort_by(self, column: int | None, descending: bool = False) -> None:
        self.contents.sorted_by, self.contents.descending = column, descending
        self._arrange()

    @property
    def rows(self) -> Array:
        return self.contents.rows

    @property
    def current_row(self) -> int | None:
        chosen = self.selectionModel().selection()
        return None if chosen.isEmpty() else int(self.rows[chosen.first().top()])

    def select(self, row: int | None) -> None:
        """Select a row if it is on show, without `row_selected`."""
        self._quiet = True
        self.clearSelection()
        if row is not None and len(places := np.flatnonzero(self.rows == row)):
            self.setCurrentIndex(self.contents.index(int(places[0]), 0))
        self._quiet = False

    def copy(self) -> None:
        if (row := self.current_row) is not None:
            QApplication.clipboard().setText("\t".join(c.text(row) for c in self.contents.columns))

    def save(self, path: Path) -> None:
        write = partial(save_csv, self.contents.columns, self.rows, path)
        self._jobs.start(path, write, title=f"Writing {path.name}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With no row selected, Qt would skip the first, or open one that nothing marks."""
        if len(self.rows) and self.current_row is None and (arrow(event) or is_enter(event)):
            self.selectRow(max(self.rowAt(0), 0))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not len(self.rows) and not self._jobs.find(self):
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme["muted"])
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self.placeholder)

    @staticmethod
    def _all(columns: Sequence[Column]) -> Array:
        return np.arange(len(columns[0].values) if columns else 0, dtype=np.int32)

    def _arrange(self) -> None:
        contents, selected = self.contents, self.current_row
        columns = contents.columns
        request = (columns, self._subset, self._query, contents.sorted_by, contents.descending)

        def show(rows: Array) -> None:
            if rows is not self.rows:
                self._show(columns, rows)
                self.select(selected)
            self.arranged.emit()

        if columns and (self._query or contents.sorted_by is not None):
            long = len(columns[0].values) > QUICK_ROWS
            title = ("Searching" if self._query else "Sorting") if long else None
            self._jobs.start(self, lambda: arrange(*request), show, title=title)
        else:
            self._jobs.cancel(self)
            show(self._subset)

    def _show(self, columns: Sequence[Column], rows: Array) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if columns else Qt.FocusPolicy.ClickFocus)
        self.contents.show(columns, rows)
        self.scrollToTop()

    def _size_columns(self) -> None:
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for place, column in enumerate(self.contents.columns):
            fixed = column.numeric or column.width
            header.setSectionResizeMode(place, modes.Interactive if fixed else modes.Stretch)
            if fixed:
                fitting = max(68, header.fontMetrics().horizontalAdvance(column.title) + 34)
                header.resizeSection(place, column.width or fitting)

    def _list_columns(self) -> None:
        self.sorting.clear()
        for place, column in enumerate(self.contents.columns):
            self.sorting.addAction(literal(column.title), partial(self._sort_or_reverse, place))

    def _sort_or_reverse(self, column: int) -> None:
        self.sort_by(column, column == self.contents.sorted_by and not self.contents.descending)

    def _announce_selection(self) -> None:
        if not self._quiet and (row := self.current_row) is not None:
            self.row_selected.emit(row)

    def _announce_activation(self, index: QModelIndex) -> None:
        self.row_activated.emit(int(self.rows[index.row()]))

    def _ask_to_save(self) -> None:
        if path := ask_to_save(self, "Save as CSV", self.accessibleName(), {"csv": "CSV table"}):
            self.save(path)


def _shape(columns: Sequence[Column]) -> list[tuple[str, int | None]]:
    return [(column.title, column.width) for column in columns]
