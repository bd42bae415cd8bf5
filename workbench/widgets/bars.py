"""A few words, each with a bar for its probability."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.widgets.controls import named
from workbench.widgets.keys import arrow, is_enter
from workbench.widgets.theme import theme

ROW = 23


class Bars(QWidget):
    clicked = Signal(str)  # or Enter pressed

    def __init__(self, name: str, rows: int) -> None:
        super().__init__()
        named(self, name)
        self.words: Sequence[tuple[str, float]] = ()
        self._current = 0  # for the keyboard
        self.setFixedHeight(rows * ROW)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_words(self, words: Sequence[tuple[str, float]]) -> None:
        self.words, self._current = words, min(self._current, max(len(words) - 1, 0))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if words else Qt.FocusPolicy.NoFocus)
        self.setAccessibleDescription(", ".join(f"{word} {value:.2f}" for word, value in words))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := int(event.position().y()) // ROW) < len(self.words):
            self.clicked.emit(self.words[place][0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.words and (move := arrow(event)):
            self._current = (self._current + move[0]) % len(self.words)
            self.update()
        elif self.words and is_enter(event):
            self.clicked.emit(self.words[self._current][0])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        align = Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (word, value) in enumerate(self.words):
                track = QRectF(0, place * ROW, self.width(), ROW - 3)
                bar = track.adjusted(0, 0, -(1 - value) * track.width(), 0)
                painter.setPen(Qt.PenStyle.NoPen)
                for shape, colour in ((track, theme["heat_low"]), (bar, theme.tint("accent", 0.3))):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(shape, 4, 4)
                if place == self._current and self.hasFocus():
                    painter.setPen(theme["accent"])
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(track.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
                inside = track.adjusted(7, 0, -7, 0)
                room = int(inside.width()) - 36
                text = self.fontMetrics().elidedText(word, Qt.TextElideMode.ElideRight, room)
                painter.setPen(theme["text" if value >= 0.01 else "muted"])
                painter.drawText(inside, align.AlignVCenter, text)
                painter.drawText(inside, align.AlignVCenter | align.AlignRight, f"{value:.2f}")
