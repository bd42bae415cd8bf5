"""Plain text with highlighted stretches, which tells what the pointer is on."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from workbench.widgets.controls import named, styled
from workbench.widgets.text_change import change_between
from workbench.widgets.theme import theme

NOWHERE = -1
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")  # one character to Python, two to Qt
_UNDERLINES = {
    "wave": QTextCharFormat.UnderlineStyle.WaveUnderline,
    "line": QTextCharFormat.UnderlineStyle.SingleUnderline,
    "dots": QTextCharFormat.UnderlineStyle.DotLine,
    "dashes": QTextCharFormat.UnderlineStyle.DashUnderline,
}


class Look(NamedTuple):
    """Colours are the theme's names."""

    fill: str = ""
    opacity: float = 1.0
    underline: str = ""  # wave, line, dots or dashes, so that colour is not the only sign
    ink: str = "muted"  # of the underline

    def style(self) -> QTextCharFormat:
        style = QTextCharFormat()
        if self.fill:
            style.setBackground(theme.tint(self.fill, self.opacity))
        if self.underline:
            style.setUnderlineStyle(_UNDERLINES[self.underline])
            style.setUnderlineColor(theme[self.ink])
        return style


class Mark(NamedTuple):
    start: int
    end: int
    look: Look


type Marker = Callable[[int, int], Iterable[Mark]]  # gives the marks between two places

LIT = Look("accent", 0.3)
CHOSEN = Look("accent", 0.2, underline="line", ink="accent")
UNKNOWN = Look(underline="wave", ink="error")
SUSPECT = Look(underline="dashes", ink="warning")
DIFFERENT = Look("warning_soft", underline="dots", ink="warning")


class MarkedText(QTextEdit):
    """Places are indexes into `text`. Marks come in named layers, later ones on top."""

    hovered = Signal(int)  # the character under the pointer, or NOWHERE
    picked = Signal(int)  # the character clicked
    reached = Signal(int)  # the character that the arrow keys have led to
    focused = Signal()

    def __init__(self, name: str, placeholder: str = "", *, editable: bool = False) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=placeholder)
        named(styled(self, "prose"), name)
        self.text = ""
        self._astral: list[int] = []
        self._layers: dict[str, list[Mark]] = {}
        self._markers: dict[str, Marker] = {}
        self._painted: dict[str, list[QTextEdit.ExtraSelection]] = {}
        self._hovered = NOWHERE
        self.setAcceptDrops(False)  # dropped files are for the window
        self.setMouseTracking(True)
        # A bar that came and went would have all the text laid out again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(self._offer_scrolling)
        self.document().setDocumentMargin(1)
        if not editable:
            self.setReadOnly(True)
            flags = Qt.TextInteractionFlag
            self.setTextInteractionFlags(
                flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
            )
        self.setUndoRedoEnabled(False)
        self._replace("")
        self.setUndoRedoEnabled(editable)
        self.textChanged.connect(self._read)
        self.verticalScrollBar().valueChanged.connect(self._paint_marks)
        theme.changed.connect(self._paint_marks)

    def set_text(self, text: str) -> None:
        """Replace the text, as one step that can be undone, and keep the scroll position."""
        if text != self.text:
            position = self.verticalScrollBar().value()
            self._layers = {layer: [] for layer in self._layers}
            self._replace(text)
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self.verticalScrollBar().setValue(position)

    def set_marks(self, layer: str, marks: Iterable[Mark]) -> None:
        marks = list(marks)
        if marks != self._layers.get(layer):
            self._layers[layer] = marks
            self._markers.pop(layer, None)
            self._paint([layer])

    def set_marker(self, layer: str, marker: Marker) -> None:
        """For marks that are too many to list: only those in sight are asked for."""
        self._layers[layer], self._markers[layer] = [], marker
        self._paint([layer])

    def marks(self, layer: str) -> list[Mark]:
        return self._layers.get(layer, [])

    @property
    def caret(self) -> int:
        return self._place(self.textCursor().position())

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._cursor(start, end))

    def reveal(self, place: int) -> None:
        """Scroll a character into sight, and leave the caret where it is."""
        bar, line = self.verticalScrollBar(), self.cursorRect(self._cursor(place, place))
        if line.top() < 0 or line.bottom() > self.viewport().height():
            bar.setValue(bar.value() + line.top() - self.viewport().height() // 3)

    def place_at(self, point: QPoint) -> int:
        scroll = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        hit = self.document().documentLayout().hitTest(point + scroll, Qt.HitTestAccuracy.ExactHit)
        return NOWHERE if hit < 0 else self._place(hit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self.place_at(event.position().toPoint()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(NOWHERE)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.picked.emit(self.place_at(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before, text = self.textCursor().position(), self.text
        super().keyPressEvent(event)
        if self.text is text and self.textCursor().position() != before:
            self.reached.emit(self.caret)

    def insertFromMimeData(self, source: QMimeData) -> None:
        _write(self.textCursor(), source.text())
        self.ensureCursorVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._paint_marks()

    def _replace(self, text: str) -> None:
        cursor = QTextCursor(self.document())
        cursor.select(QTextCursor.SelectionType.Document)
        _write(cursor, text)

    def _read(self) -> None:
        """The marks that an edit has not touched move with their words."""
        old = self.text
        # toPlainText would turn non-breaking spaces into ordinary ones.
        self.text = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        self._astral = [match.start() for match in _ASTRAL.finditer(self.text)]
        start, end, shift = change_between(old, self.text, self.caret)
        self._markers = {}
        self._layers = {
            layer: [mark for mark in marks if mark.end < start]
            + [Mark(a + shift, b + shift, look) for a, b, look in marks if a > end]
            for layer, marks in self._layers.items()
        }
        if any(self._painted.values()):
            self._paint_marks()

    def _offer_scrolling(self, _: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > 0)

    def _hover(self, place: int) -> None:
        if place != self._hovered:
            self._hovered = place
            self.hovered.emit(place)

    def _position(self, place: int) -> int:
        return min(place, len(self.text)) + bisect_left(self._astral, place)

    def _place(self, position: int) -> int:
        return bisect_left(range(len(self.text)), position, key=self._position)

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._position(start))
        cursor.setPosition(self._position(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _paint_marks(self) -> None:
        self._paint(list(self._layers))

    def _paint(self, layers: list[str]) -> None:
        """Only those in sight, since Qt takes time over each."""
        first, last = 0, len(self.text)
        if self._position(last) + 1 != self.document().characterCount():
            return  # an edit scrolls before it is announced
        if last > 2_000:
            sight = self.viewport().rect().adjusted(0, -40, 0, 40)
            first, last = (
                self._place(self.cursorForPosition(corner).position())
                for corner in (sight.topLeft(), sight.bottomRight())
            )
        for layer in layers:
            if marker := self._markers.get(layer):
                self._layers[layer] = list(marker(first, last))
            seen = (m for m in self._layers[layer] if m.end >= first and m.start <= last)
            self._painted[layer] = list(map(self._selection, seen))
        self.setExtraSelections([s for layer in self._layers for s in self._painted.get(layer, ())])

    def _selection(self, mark: Mark) -> QTextEdit.ExtraSelection:
        selection = QTextEdit.ExtraSelection()
        selection.cursor = self._cursor(mark.start, mark.end)
        selection.format = mark.look.style()
        return selection


def _write(cursor: QTextCursor, text: str) -> None:
    """In place of the selection, as one step. Qt drops the line spacing with the last paragraph."""
    spacing = QTextBlockFormat()
    spacing.setLineHeight(7, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    cursor.beginEditBlock()
    cursor.removeSelectedText()
    cursor.setBlockFormat(spacing)
    cursor.insertText(text)
    cursor.endEditBlock()
