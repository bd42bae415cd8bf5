"""One system's sentence scores against another's, from which the user selects sentences."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame

from engine.core.arrays import Array
from workbench.widgets.controls import styled
from workbench.widgets.keys import arrow, focusable, is_enter, with_shift
from workbench.widgets.plot import Plot
from workbench.widgets.theme import theme

CELLS = 80  # sentences that share a cell of this grid share a point, so that painting stays quick
REACH = 5  # of a click, in pixels
STEPS = 10  # of the keyboard's box, along each axis
HINT = "Drag to select"
KEY_HINT = "Arrows, Shift+arrows, Enter"


class Scatter(Plot):
    selected = Signal(object)
    hinted = Signal(str)  # how to select, which depends on where the focus is

    def __init__(self) -> None:
        super().__init__("Sentence scores of two systems")
        self._x = self._y = np.zeros(0)
        self._lines = np.arange(0)
        self._top = 1.0
        self._box = QRect(0, STEPS // 2, STEPS // 2, STEPS // 2)  # in steps, with y upwards
        self._start: QPoint | None = None
        focusable(self).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleDescription("Arrows move a box, Shift+arrows resize it, Enter selects")
        self._band = styled(QFrame(self.view.viewport()), "selection")
        self._band.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._band.hide()
        self._diagonal = pg.InfiniteLine(angle=45)
        self.item.addItem(self._diagonal, ignoreBounds=True)
        self.view.viewport().installEventFilter(self)
        self.view.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.item.getViewBox().sigTransformChanged.connect(self._show_box)
        theme.changed.connect(self._colour_diagonal)
        self._colour_diagonal()

    def show_scores(self, x: Array, y: Array, lines: Array, top: float) -> None:
        self._x, self._y, self._lines = np.minimum(x, top), np.minimum(y, top), lines
        self._top = top
        cells = np.rint(self._x / top * CELLS) * (CELLS + 1) + np.rint(self._y / top * CELLS)
        _, shown = np.unique(cells, return_index=True)
        self.set_points("", self._x[shown], self._y[shown], size=(5 if len(shown) < 500 else 3))
        self.item.setRange(xRange=(0, top), yRange=(0, top), padding=0.04)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._show_box()
        self.hinted.emit(KEY_HINT)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._band.hide()
        self.hinted.emit(HINT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := arrow(event):
            across, up = move[1], -move[0]
            corner = (0, 0) if with_shift(event) else (across, up)
            box = self._box.adjusted(*corner, across, up)
            if box.isValid() and QRect(0, 0, STEPS, STEPS).contains(box):
                self._box = box
            self._show_box()
        elif is_enter(event):
            self._select(self._scores_in_box())
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            here, kind = event.position().toPoint(), event.type()
            if kind == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
                self._start = here
            if self._start is not None:
                area = QRect(self._start, here).normalized()
                self._band.setGeometry(area)
                self._band.setVisible(kind == QEvent.Type.MouseMove)
                if kind == QEvent.Type.MouseButtonRelease:
                    self._start = None
                    self._select(self._scores_in(area))
        return False

    def _show_box(self) -> None:
        scene = self.item.getViewBox().mapViewToScene(self._scores_in_box())
        self._band.setGeometry(self.view.mapFromScene(scene).boundingRect())
        self._band.setVisible(self.hasFocus())

    def _scores_in_box(self) -> QRectF:
        box, hair = self._box, 1e-9  # a score on the edge is in, however it was rounded
        sides = box.x(), box.y(), box.width(), box.height()
        return QRectF(*(side * self._top / STEPS for side in sides)).adjusted(
            -hair, -hair, hair, hair
        )

    def _scores_in(self, area: QRect) -> QRectF:
        if max(area.width(), area.height()) < REACH:
            area = area.adjusted(-REACH, -REACH, REACH, REACH)
        return QRectF(
            self.item.getViewBox().mapSceneToView(self.view.mapToScene(area)).boundingRect()
        )

    def _select(self, seen: QRectF) -> None:
        across = (seen.left() <= self._x) & (self._x <= seen.right())
        self.selected.emit(
            self._lines[across & (seen.top() <= self._y) & (self._y <= seen.bottom())]
        )

    def _colour_diagonal(self) -> None:
        self._diagonal.setPen(theme["faint"], style=Qt.PenStyle.DashLine)
