"""Columns of values as a Qt model."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont

from engine.core.arrays import Array
from workbench.widgets.columns import Column
from workbench.widgets.controls import tooltip

type Index = QModelIndex | QPersistentModelIndex
_ROLES = _DISPLAY, _TOOLTIP, _ALIGNMENT, _FONT = [
    Qt.ItemDataRole[f"{name}Role"].value for name in ("Display", "ToolTip", "TextAlignment", "Font")
]
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


_is_right_to_left = re.compile(r"[\W\d]{0,20}[\u05d0-\u08ff]").match


class TableModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.rows: Array = np.arange(0)  # the rows on show, in order
        self.sorted_by: int | None = None
        self.descending = False
        self._digits = QFont()
        self._digits.setFeature(QFont.Tag("tnum"), 1)  # all of one width, so that they line up

    def show(self, columns: Sequence[Column], rows: Array) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in _ROLES:
            return None
        column = self.columns[index.column()]
        if role == _ALIGNMENT:
            return _RIGHT if column.numeric else _LEFT
        if role == _FONT:
            return self._digits if column.numeric else None
        text = column.text(int(self.rows[index.row()]))
        if role != _DISPLAY:
            return None if column.numeric else tooltip(text)
        # A view lays every cell out from the left, unless an isolate says otherwise.
        return f"\u2067{text[:500]}\u2069" if _is_right_to_left(text) else text[:500]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _DISPLAY:
            arrow = " ↓" if self.descending else " ↑"
            return column.title + (arrow if section == self.sorted_by else "")
        if role == _ALIGNMENT:
            return _RIGHT if column.numeric else _LEFT
        return None
