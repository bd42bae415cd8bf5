"""The signs of links. Each has a shape of its own, so that none is told by colour alone."""

from collections.abc import Collection, Sequence
from enum import Enum

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.align.links import Link
from engine.evaluate.alignment_error import GoldPair
from workbench.widgets.heatmap_painter import Grid
from workbench.widgets.theme import theme
from workbench.widgets.word_lines import Stroke

GOLD = "series2"
DASHED, DOTTED = Qt.PenStyle.DashLine, Qt.PenStyle.DotLine


class Mark(Enum):
    """In the order in which they are drawn."""

    POSSIBLE = "Possible"
    SURE = "Sure"
    LINK = "Model’s link"
    ALONE = "In this model only"
    WRONG = "Wrong"
    MISSED = "Missed"


type Marks = dict[Mark, Collection[Link]]

STROKES = {
    Mark.POSSIBLE: Stroke(GOLD, 1.2, 0.55, DOTTED),
    Mark.SURE: Stroke(GOLD, 6, 0.3),
    Mark.LINK: Stroke("accent"),
    Mark.ALONE: Stroke("series1", 3),
    Mark.WRONG: Stroke("error", crossed=True),
    Mark.MISSED: Stroke("error", style=DASHED),
}


def marks_of(links: frozenset[Link], gold: GoldPair | None, other: frozenset[Link] | None) -> Marks:
    """A model's links against gold if there is any, or else against the other model's."""
    if gold is not None:
        wrong = gold.wrong(links) if any(gold) else set()
        return {
            Mark.POSSIBLE: gold.possible,
            Mark.SURE: gold.sure,
            Mark.LINK: links - wrong,
            Mark.WRONG: wrong,
            Mark.MISSED: gold.missed(links),
        }
    if other is not None:
        return {Mark.LINK: links & other, Mark.ALONE: links - other}
    return {Mark.LINK: links}


def paint_possible(painter: QPainter, links: Collection[Link], grid: Grid) -> None:
    """They come in blocks, so only a block's rim is drawn."""
    rows, columns = grid.in_sight()
    tint, rim = theme.tint(GOLD, 0.14), []
    for i, j in links:
        if i in rows and j in columns:
            painter.fillRect(cell := grid.rect(i, j), tint)
            corners = [cell.topLeft(), cell.topRight(), cell.bottomRight(), cell.bottomLeft()]
            neighbours = (i - 1, j), (i, j + 1), (i + 1, j), (i, j - 1)
            rim += [
                QLineF(corners[n], corners[n - 3]) for n in range(4) if neighbours[n] not in links
            ]
    painter.setPen(QPen(theme[GOLD], 1.3, DOTTED))
    painter.drawLines(rim)


def paint_mark(painter: QPainter, mark: Mark, cell: QRectF) -> None:
    centre, radius = cell.center(), min(4.5, max(1.2, cell.width() / 5))
    halo = QPen(theme["surface"], 1)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if mark is Mark.SURE:
        painter.setPen(QPen(theme[GOLD], 2))
        painter.drawRoundedRect(cell.adjusted(1, 1, -1, -1), 2, 2)
    elif mark is Mark.POSSIBLE:
        paint_possible(painter, {(0, 0)}, Grid(cell, cell.topLeft(), cell.width()))
    elif mark is Mark.LINK:
        painter.setPen(halo)
        painter.setBrush(theme.series(1))
        painter.drawEllipse(centre, radius, radius)
    elif mark is Mark.ALONE:
        painter.setPen(halo)
        painter.setBrush(theme["series5"])
        across, down = QPointF(1.9 * radius, 0), QPointF(0, 1.9 * radius)
        painter.drawPolygon([centre - across, centre - down, centre + across, centre + down])
    elif mark is Mark.MISSED:
        painter.setPen(QPen(theme["error"], 1.8))
        painter.setBrush(theme["surface"])
        painter.drawEllipse(centre, 1.15 * radius, 1.15 * radius)
    else:
        for colour, width in ("surface", 4.5), ("error", 2.2):
            painter.setPen(QPen(theme[colour], width, c=Qt.PenCapStyle.RoundCap))
            for arm in QPointF(radius, radius), QPointF(radius, -radius):
                painter.drawLine(centre - arm * 1.1, centre + arm * 1.1)


class Key(QWidget):
    """Names the marks in use, as cells or as lines."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[Mark] = ()
        self._as_lines = False
        self.setFixedHeight(20)

    def set_marks(self, marks: Collection[Mark], as_lines: bool) -> None:
        order = Mark.LINK, Mark.ALONE, Mark.SURE, Mark.POSSIBLE, Mark.WRONG, Mark.MISSED
        self.marks, self._as_lines = [mark for mark in order if mark in marks], as_lines
        self.setAccessibleName(", ".join(mark.value for mark in self.marks))
        self.setVisible(len(marks) > 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        font, left, width = self.font(), 0, 24 if self._as_lines else 16
        font.setPixelSize(12)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            for mark in self.marks:
                if self._as_lines:
                    STROKES[mark].draw(painter, QPointF(left, 10), QPointF(left + width, 10))
                else:
                    paint_mark(painter, mark, QRectF(left + 1, 2, width, width))
                painter.setPen(theme["muted"])
                painter.drawText(left + width + 6, 14, mark.value)
                left += width + painter.fontMetrics().horizontalAdvance(mark.value) + 24
