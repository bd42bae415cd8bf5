"""How a heatmap is laid out and drawn, on screen and in a file alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QLinearGradient, QPainter, QPen

from engine.core.arrays import Array
from workbench.widgets.theme import theme

SLANT = 55  # degrees, of the words above the columns
LONGEST_WORD = 110  # pixels
LINE = 12  # pixels that a word on an axis needs
BAR_ROOM = 62
PAD = 7
FAINTEST = 0.015  # most cells are as good as empty

type Cell = tuple[int, int]  # row, column


@dataclass(frozen=True, eq=False)
class Matrix:
    values: Array  # [row, column], from 0 to 1
    rows: Sequence[str]
    columns: Sequence[str]
    links: Sequence[Cell] = ()  # marked with a dot
    legend: str = ""  # what the values are, beside the colour bar
    upright: bool = False  # the columns' words are short enough to need no slant


@dataclass(frozen=True)
class Grid:
    """The cells lie from `origin` on, and show within `frame`. Words stay outside the frame."""

    frame: QRectF
    origin: QPointF
    side: float

    def rect(self, row: int, column: int, rows: int = 1, columns: int = 1) -> QRectF:
        x, y, side = self.origin.x(), self.origin.y(), self.side
        return QRectF(x + column * side, y + row * side, columns * side, rows * side)

    def cell_at(self, point: QPointF) -> Cell:
        place = (point - self.origin) / self.side
        return int(place.y()), int(place.x())

    def in_sight(self) -> tuple[range, range]:
        top, left = self.cell_at(self.frame.topLeft())
        bottom, right = self.cell_at(self.frame.bottomRight() - QPointF(0.5, 0.5))
        return range(top, bottom + 1), range(left, right + 1)


def margins(matrix: Matrix, font: QFont) -> tuple[int, int, int]:
    """The room needed to the left of the cells, above them and to their right."""
    metrics = QFontMetrics(font)
    rows, columns = (
        [min(LONGEST_WORD, metrics.horizontalAdvance(word)) for word in words]
        for words in (matrix.rows, matrix.columns)
    )
    above = max(columns) * np.sin(np.radians(SLANT)) + 2 * PAD + 2
    above = metrics.height() + 2 * PAD if matrix.upright else above
    overhang = columns[-1] * np.cos(np.radians(SLANT))
    return max(rows) + 2 * PAD, int(above), int(max(overhang, BAR_ROOM if matrix.legend else 0))


def paint_cells(painter: QPainter, matrix: Matrix, grid: Grid) -> None:
    rows, columns = grid.in_sight()
    values = matrix.values[rows.start : rows.stop, columns.start : columns.stop]
    painter.fillRect(grid.frame, theme["heat_low"])
    shades = _shades()
    for row, column in np.argwhere(values >= FAINTEST).tolist():
        shade = shades[round(100 * min(float(values[row, column]), 1))]
        painter.fillRect(grid.rect(rows[row], columns[column]), shade)
    if grid.side >= 7:
        frame, corner = grid.frame, grid.rect
        painter.setPen(QPen(theme["surface"], 2 if grid.side >= 24 else 1))
        ys, xs = [corner(r, 0).top() for r in rows], [corner(0, c).left() for c in columns]
        painter.drawLines([QLineF(frame.left(), y, frame.right(), y) for y in ys])
        painter.drawLines([QLineF(x, frame.top(), x, frame.bottom()) for x in xs])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme["surface"], 1) if grid.side >= 12 else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(theme.series(1))
    radius = min(4.5, max(1.2, grid.side / 5))
    for row, column in matrix.links:
        if row in rows and column in columns:
            painter.drawEllipse(grid.rect(row, column).center(), radius, radius)


def paint_words(painter: QPainter, matrix: Matrix, grid: Grid, lit: Cell | None) -> None:
    """Where the cells are too small for every word, some are skipped, but never the lit one."""
    metrics, frame = painter.fontMetrics(), grid.frame
    every = ceil(LINE / grid.side)
    middle = (metrics.ascent() - metrics.descent()) / 2
    for axis, words in enumerate((matrix.rows, matrix.columns)):
        for place in grid.in_sight()[axis]:
            is_lit = lit is not None and lit[axis] == place
            crowded = place % every or (lit is not None and abs(lit[axis] - place) < every)
            if crowded and not is_lit:
                continue
            centre = grid.rect(place, place).center()
            anchor = QPointF(centre.x(), frame.top()) if axis else QPointF(frame.left(), centre.y())
            if not frame.contains(anchor):
                continue
            word = metrics.elidedText(words[place], Qt.TextElideMode.ElideRight, LONGEST_WORD + 1)
            painter.save()
            painter.setPen(theme["accent" if is_lit else "muted" if lit else "text"])
            if axis and matrix.upright:
                painter.translate(anchor - QPointF(metrics.horizontalAdvance(word) / 2, 2 * PAD))
            elif axis:
                painter.translate(anchor - QPointF(0, PAD))
                painter.rotate(-SLANT)
            else:
                painter.translate(anchor - QPointF(PAD + metrics.horizontalAdvance(word), 0))
            painter.drawText(QPointF(0, middle), word)
            painter.restore()


def paint_colour_bar(painter: QPainter, legend: str, frame: QRectF) -> None:
    bar = QRectF(frame.right() + 20, frame.top(), 9, min(240, max(frame.height(), 90)))
    gradient = QLinearGradient(bar.bottomLeft(), bar.topLeft())
    gradient.setColorAt(0, theme["heat_low"])
    gradient.setColorAt(1, theme["heat_high"])
    painter.setPen(theme["border"])
    painter.setBrush(gradient)
    painter.drawRoundedRect(bar, 3, 3)
    painter.setPen(theme["muted"])
    painter.drawText(bar.topRight() + QPointF(6, 9), "1")
    painter.drawText(bar.bottomRight() + QPointF(6, 0), "0")
    width = painter.fontMetrics().horizontalAdvance(legend)
    painter.save()
    painter.translate(bar.right() + 22, bar.top() + max(0, bar.height() - width) / 2)
    painter.rotate(90)
    painter.drawText(0, 0, legend)
    painter.restore()


def _shades() -> list[QColor]:
    low, high = (np.array(theme[end].getRgb()) for end in ("heat_low", "heat_high"))
    return [QColor(*rgb) for rgb in np.linspace(low, high, 101).astype(int).tolist()]
