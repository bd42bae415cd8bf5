"""A heatmap whose words stay in sight as it scrolls and zooms."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QPushButton

from workbench.widgets import heatmap_painter as drawing
from workbench.widgets.controls import button, named, save_button
from workbench.widgets.heatmap_painter import Cell, Grid, Matrix
from workbench.widgets.keys import arrow, focusable, is_enter, with_shift
from workbench.widgets.pictures import offer_picture, save_picture
from workbench.widgets.theme import theme

READABLE_SIDE, FITTED_SIDE, LARGEST_SIDE = 15, 52, 96  # of a cell, in pixels
SCROLL_BAR = 12
ZOOM_STEP = 1.25


class Heatmap(QAbstractScrollArea):
    """It fits the room that it has, and scrolls rather than let its words become unreadable."""

    pointed = Signal(object)  # the cell under the pointer or the keyboard's cursor, or None
    cell_clicked = Signal(int, int)  # or Space pressed
    word_clicked = Signal(int, int)  # the axis (0 for a row's word) and the place; or Enter

    def __init__(self, name: str) -> None:
        super().__init__()
        named(focusable(self), name)
        self.matrix: Matrix | None = None
        self.current: Cell | None = None
        self.overlays: list[Callable[[QPainter, Grid], None]] = []  # drawn over the cells
        self._side: float | None = None  # as zoomed by the user
        self._margins = (0, 0, 0)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setMouseTracking(True)
        self.save_action = offer_picture(self, self.save)

    def set_matrix(self, matrix: Matrix | None) -> None:
        """New values for the same words keep the zoom and the scroll position."""
        old, self.matrix = self.matrix, matrix if matrix and matrix.values.size else None
        same = old and matrix and (old.rows, old.columns) == (matrix.rows, matrix.columns)
        if self.matrix and not (old and same and old.legend == self.matrix.legend):
            self._margins = drawing.margins(self.matrix, self._font())
        if not same:
            self._side = None
            self._point(None)
            self.horizontalScrollBar().setValue(0)
            self.verticalScrollBar().setValue(0)
        self._lay_out()

    def save_button(self) -> QPushButton:
        return save_button(self.save_action.trigger, self.accessibleName())

    def zoom_buttons(self) -> list[QPushButton]:
        actions = (
            (lambda: self.zoom(1 / ZOOM_STEP), "magnifying-glass-minus", "Zoom out (−)"),
            (lambda: self.zoom(ZOOM_STEP), "magnifying-glass-plus", "Zoom in (+)"),
            (self.fit, "corners-out", "Show the whole pair (0)"),
        )
        return [button("", act, icon=icon, kind="quiet", tip=tip) for act, icon, tip in actions]

    def zoom(self, factor: float) -> None:
        if self.matrix:
            before = self.grid().side
            side = min(LARGEST_SIDE, max(min(self._fitting_side(), READABLE_SIDE), before * factor))
            bars = (self.horizontalScrollBar(), self.verticalScrollBar())
            middles = [(bar.value() + bar.pageStep() / 2) / before for bar in bars]
            self._side = side
            self._lay_out()
            for bar, middle in zip(bars, middles, strict=True):
                bar.setValue(round(middle * side - bar.pageStep() / 2))

    def fit(self) -> None:
        if self.matrix:
            self._side = self._fitting_side()
            self._lay_out()

    def grid(self) -> Grid:
        assert self.matrix
        side = self._side or max(READABLE_SIDE, self._fitting_side())
        room, (rows, columns) = self._room(), self.matrix.values.shape
        width, height = min(room.width(), columns * side), min(room.height(), rows * side)
        spare = QPointF((room.width() - width) // 2, (room.height() - height) // 2)
        frame = QRectF(room.x(), room.y(), width, height).translated(spare)
        scroll = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return Grid(frame, frame.topLeft() - scroll, side)

    def save(self, path: Path) -> None:
        """All of the map, whatever part of it is in sight."""
        if self.matrix:
            (left, top, right), (rows, columns) = self._margins, self.matrix.values.shape
            side = max(READABLE_SIDE, self.grid().side)
            frame = QRectF(left, top, columns * side, rows * side)
            size = QSize(int(frame.right()) + right + 8, int(top + max(frame.height(), 170)) + 8)
            grid = Grid(frame, frame.topLeft(), side)
            save_picture(path, size, lambda painter: self._draw(painter, grid, None))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.matrix:
            with QPainter(self.viewport()) as painter:
                self._draw(painter, self.grid(), self.current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._cell_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.matrix or event.button() != Qt.MouseButton.LeftButton:
            return
        point, frame = event.position(), self.grid().frame
        left, top = frame.left() + 1, frame.top() + 1
        if cell := self._cell_at(point):
            self.cell_clicked.emit(*cell)
        elif point.x() < left and (cell := self._cell_at(QPointF(left, point.y()))):
            self.word_clicked.emit(0, cell[0])
        elif point.y() < top:
            lean = (top - drawing.PAD - point.y()) * 0.7  # the words slant to the right
            if cell := self._cell_at(QPointF(point.x() - lean, top)):
                self.word_clicked.emit(1, cell[1])

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.matrix and (move := arrow(event)):
            self._move(move)
        elif event.text() == " " and self.current:
            self.cell_clicked.emit(*self.current)
        elif is_enter(event) and self.current:
            self.word_clicked.emit(axis := int(with_shift(event)), self.current[axis])
        elif event.text() in ("+", "=", "-"):
            self.zoom(1 / ZOOM_STEP if event.text() == "-" else ZOOM_STEP)
        elif event.text() == "0":
            self.fit()
        else:
            super().keyPressEvent(event)

    def _move(self, move: Cell) -> None:
        assert self.matrix
        rows, columns = self.matrix.values.shape
        row, column = self.current or (-move[0], -move[1])
        cell = (min(max(row + move[0], 0), rows - 1), min(max(column + move[1], 0), columns - 1))
        side = self.grid().side
        bars = (self.verticalScrollBar(), self.horizontalScrollBar())
        for bar, place in zip(bars, cell, strict=True):
            least = (place + 1) * side - bar.pageStep()
            bar.setValue(int(min(max(bar.value(), least), place * side)))
        self._point(cell)

    def _font(self) -> QFont:
        font = self.font()
        font.setPixelSize(12)
        return font

    def _room(self) -> QRectF:
        left, top, right = self._margins
        # Room for the scroll bars is always kept, so that nothing moves when they appear.
        width, height = self.width() - left - right, self.height() - top
        return QRectF(left, top, max(9, width - SCROLL_BAR), max(9, height - SCROLL_BAR))

    def _fitting_side(self) -> float:
        assert self.matrix
        (rows, columns), room = self.matrix.values.shape, self._room()
        side = min(room.width() / columns, room.height() / rows)
        return float(min(FITTED_SIDE, max(0.2, side if side < 4 else int(side))))

    def _lay_out(self) -> None:
        bars = (self.verticalScrollBar(), self.horizontalScrollBar())
        for axis, bar in enumerate(bars):
            if self.matrix:
                grid = self.grid()
                seen = grid.frame.width() if axis else grid.frame.height()
                bar.setPageStep(int(seen))
                bar.setSingleStep(20)
                bar.setMaximum(int(self.matrix.values.shape[axis] * grid.side - seen))
            else:
                bar.setMaximum(0)
        self.viewport().update()

    def _cell_at(self, point: QPointF) -> Cell | None:
        if self.matrix and (grid := self.grid()).frame.adjusted(0, 0, -1, -1).contains(point):
            return grid.cell_at(point)
        return None

    def _point(self, cell: Cell | None) -> None:
        if cell != self.current:
            self.current = cell
            self.pointed.emit(cell)
            self.viewport().update()

    def _draw(self, painter: QPainter, grid: Grid, lit: Cell | None) -> None:
        assert self.matrix
        painter.setFont(self._font())
        painter.save()
        painter.setClipRect(grid.frame)
        drawing.paint_cells(painter, self.matrix, grid)
        for overlay in self.overlays:
            overlay(painter, grid)
        if lit:
            for band in (grid.rect(lit[0], 0, 1, lit[1]), grid.rect(0, lit[1], lit[0], 1)):
                painter.fillRect(band, theme.tint("text", 0.07))
            painter.setPen(QPen(theme["text"], 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(grid.rect(*lit).adjusted(1, 1, -1, -1), 2, 2)
        painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        drawing.paint_words(painter, self.matrix, grid, lit)
        if self.matrix.legend:
            drawing.paint_colour_bar(painter, self.matrix.legend, grid.frame)
