"""Sentences as columns of words, with lines from each column to the next."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from workbench.widgets.controls import named
from workbench.widgets.keys import focusable
from workbench.widgets.pictures import offer_picture, save_picture
from workbench.widgets.theme import theme

TIGHTEST, LOOSEST = 17, 38  # pixels from one word to the next
HEADING = 26
WIDEST_GAP, NARROWEST_GAP = 240, 34  # between two columns
PAD = 6
Align = Qt.AlignmentFlag

type Place = tuple[int, int]  # column, word


class Stroke(NamedTuple):
    colour: str  # of the theme
    width: float = 1.5
    opacity: float = 1.0
    style: Qt.PenStyle = Qt.PenStyle.SolidLine
    crossed: bool = False

    def draw(self, painter: QPainter, start: QPointF, end: QPointF, faded: bool = False) -> None:
        colour = theme.tint(self.colour, self.opacity * (0.2 if faded else 1))
        path, bend = QPainterPath(start), QPointF((end.x() - start.x()) * 0.4, 0)
        path.cubicTo(start + bend, end - bend, end)
        painter.strokePath(path, QPen(colour, self.width, self.style, Qt.PenCapStyle.FlatCap))
        if self.crossed:
            middle = (start + end) / 2
            painter.setPen(QPen(colour, 2))
            for arm in (QPointF(3.5, 3.5), QPointF(3.5, -3.5)):
                painter.drawLine(middle - arm, middle + arm)


class Strand(NamedTuple):
    column: int  # it runs from this column to the next
    start: int
    end: int
    stroke: Stroke

    @property
    def ends(self) -> tuple[Place, Place]:
        return (self.column, self.start), (self.column + 1, self.end)


class WordLines(QAbstractScrollArea):
    """Every column is spread over the same height, and scrolls where that would crowd it."""

    word_pointed = Signal(object)  # a Place, or None
    word_clicked = Signal(int, int)

    def __init__(self, name: str) -> None:
        super().__init__()
        named(focusable(self), name)
        self.titles: Sequence[str] = ()
        self.columns: Sequence[Sequence[str]] = ()
        self.strands: Sequence[Strand] = ()
        self.shown = 0  # columns; room is kept for the rest
        self.lit: Collection[Place] = ()  # their lines stand out
        self.under_pointer: Place | None = None
        self._widths: list[int] = []
        self.viewport().setAutoFillBackground(False)
        self.viewport().setMouseTracking(True)
        self.save_action = offer_picture(self, self.save)

    def set_words(self, titles: Sequence[str], columns: Sequence[Sequence[str]]) -> None:
        if columns != self.columns:
            self.verticalScrollBar().setValue(0)
            self.lit, self.under_pointer = (), None
        self.titles, self.columns, self.strands, self.shown = titles, columns, (), len(columns)
        advance = self.fontMetrics().horizontalAdvance
        self._widths = [
            max(map(advance, {title, *words})) + 2 * PAD
            for title, words in zip(titles, columns, strict=True)
        ]
        self._lay_out()

    def set_strands(self, strands: Sequence[Strand]) -> None:
        self.strands = strands
        self.viewport().update()

    def light(self, places: Collection[Place]) -> None:
        self.lit = places
        self.viewport().update()

    def rect_of(self, column: int, word: int) -> QRectF:
        """In the viewport."""
        return self._rect(self._spans(), (column, word), self.verticalScrollBar().value())

    def reveal(self, column: int, word: int) -> None:
        bar, rect = self.verticalScrollBar(), self.rect_of(column, word)
        above, below = rect.top() - HEADING, rect.bottom() - self.height()
        bar.setValue(bar.value() + int(min(above, 0) + max(below, 0)))

    def save(self, path: Path) -> None:
        size = QSize(self.width(), HEADING + self._height() + PAD)
        save_picture(path, size, lambda painter: self._draw(painter, 0, size.height(), ()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self._draw(painter, self.verticalScrollBar().value(), self.height(), self.lit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._place_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._place_at(event.position())
        if place and event.button() == Qt.MouseButton.LeftButton:
            self.word_clicked.emit(*place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _point(self, place: Place | None) -> None:
        if place != self.under_pointer:
            self.under_pointer = place
            self.word_pointed.emit(place)

    def _height(self) -> int:
        most = max(map(len, self.columns), default=0)
        return max(TIGHTEST * most, min(LOOSEST * most, self.height() - HEADING))

    def _lay_out(self) -> None:
        bar, seen = self.verticalScrollBar(), self.height() - HEADING
        bar.setRange(0, max(0, self._height() - seen))
        bar.setPageStep(seen)
        bar.setSingleStep(TIGHTEST)
        self.viewport().update()

    def _spans(self) -> list[tuple[float, float]]:
        """Each column's left edge and width."""
        room, gaps = self.width() - 12, max(len(self._widths) - 1, 1)
        widest = max(20, (room - NARROWEST_GAP * gaps) // (gaps + 1))
        widths = [min(width, widest) for width in self._widths]
        gap = min(WIDEST_GAP, (room - sum(widths)) / gaps)
        left = (room - sum(widths) - gap * gaps) / 2
        return [(left + sum(widths[:n]) + n * gap, width) for n, width in enumerate(widths)]

    def _rect(self, spans: list[tuple[float, float]], place: Place, scroll: int) -> QRectF:
        (left, width), pitch = spans[place[0]], self._height() / len(self.columns[place[0]])
        height = min(pitch, 22)
        if 0 < place[0] < len(spans) - 1:  # a centred word, which lines reach from both sides
            word = self.columns[place[0]][place[1]]
            spare = max(0, width - self.fontMetrics().horizontalAdvance(word) - 2 * PAD)
            left, width = left + spare / 2, width - spare
        return QRectF(left, HEADING + (place[1] + 0.5) * pitch - height / 2 - scroll, width, height)

    def _place_at(self, point: QPointF) -> Place | None:
        share = (point.y() - HEADING + self.verticalScrollBar().value()) / max(self._height(), 1)
        for column, (left, width) in enumerate(self._spans()[: self.shown]):
            words = self.columns[column]
            if words and left <= point.x() <= left + width and point.y() >= HEADING and share < 1:
                return column, int(share * len(words))
        return None

    def _draw(self, painter: QPainter, scroll: int, bottom: int, lit: Collection[Place]) -> None:
        spans, last = self._spans(), len(self.columns) - 1
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())

        def write(rect: QRectF, text: str, column: int, colour: str) -> None:
            side = {0: Align.AlignRight, last: Align.AlignLeft}.get(column, Align.AlignHCenter)
            rect = rect.adjusted(PAD - 1, 0, 1 - PAD, 0)
            mode = Qt.TextElideMode.ElideRight
            text = self.fontMetrics().elidedText(text, mode, int(rect.width()))
            painter.setPen(theme[colour])
            painter.drawText(rect, side | Align.AlignVCenter, text)

        for column, (left, width) in enumerate(spans):
            colour = "muted" if column < self.shown else "faint"
            write(QRectF(left, 0, width, HEADING - 6), self.titles[column], column, colour)
            painter.fillRect(QRectF(left + PAD, HEADING - 4, width - 2 * PAD, 1), theme["border"])
        painter.setClipRect(0, HEADING, self.width(), bottom)
        in_sight: dict[Place, QRectF] = {}
        for column, words in enumerate(self.columns[: self.shown]):
            for word in _rows(len(words), self._height(), scroll, bottom):
                in_sight[column, word] = self._rect(spans, (column, word), scroll)
        for strand in self.strands:
            ends = strand.ends
            if strand.column + 1 < self.shown and (ends[0] in in_sight or ends[1] in in_sight):
                a, b = (self._rect(spans, end, scroll) for end in ends)
                start, end = QPointF(a.right(), a.center().y()), QPointF(b.left(), b.center().y())
                faded = bool(lit) and not (ends[0] in lit and ends[1] in lit)
                strand.stroke.draw(painter, start, end, faded)
        for (column, word), rect in in_sight.items():
            if is_lit := (column, word) in lit:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme["accent_soft"])
                painter.drawRoundedRect(rect, 5, 5)
            write(rect, self.columns[column][word], column, "accent" if is_lit else "text")


def _rows(count: int, height: int, scroll: int, bottom: int) -> range:
    """Of `count` words spread over `height`, those in sight."""
    if not count:
        return range(0)
    return range(scroll * count // height, min(count, (scroll + bottom) * count // height + 1))
