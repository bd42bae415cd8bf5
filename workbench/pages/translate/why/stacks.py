"""The search's stacks: a picture of all of them, and the states of one."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.decode.beam.explanation import FATES, Explanation, Hypothesis
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.columns import Column
from workbench.widgets.controls import ElidedLabel, column, named, row
from workbench.widgets.keys import arrow, focusable
from workbench.widgets.pictures import offer_picture, save_picture
from workbench.widgets.table import Table
from workbench.widgets.theme import theme

AXIS = 22
MOST_DRAWN = 40  # of a stack's hypotheses


class StackChart(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        named(focusable(self), "Stacks", "Click a stack, or use the arrow keys")
        self.stacks: Sequence[Sequence[Hypothesis]] = [[]]
        self.current = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        offer_picture(self, lambda path: save_picture(path, self.size(), self._draw))

    def choose(self, number: int) -> None:
        self.current = max(0, min(number, len(self.stacks) - 1))
        self.update()
        self.chosen.emit(self.current)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.choose(int(event.position().x() * len(self.stacks) / self.width()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := arrow(event):
            self.choose(self.current + move[1])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter)

    def _draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        across, height = self.width() / len(self.stacks), self.height()
        down = min(14, (height - AXIS - 12) / max(1, min(MOST_DRAWN, max(map(len, self.stacks)))))
        radius = max(1.2, min(3.2, down / 2.6, across / 3))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme["accent_soft"])
        painter.drawRoundedRect(QRectF(self.current * across, 0, across, height), 5, 5)
        path = []
        for number, stack in enumerate(self.stacks):
            x = (number + 0.5) * across
            painter.setPen(theme["muted"])
            if not number % (1 + int(22 / across)):
                box = QRectF(x - 20, height - AXIS, 40, AXIS)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(number))
            for place, hypothesis in enumerate(stack):
                point = QPointF(x, 10 + min(place, MOST_DRAWN - 1) * down)
                path += [point] * hypothesis.chosen
                if place < MOST_DRAWN:
                    _draw_fate(painter, point, radius, hypothesis.fate)
        painter.setPen(QPen(theme["accent"], 1.8))
        painter.setBrush(theme["accent"])
        painter.drawPolyline(path)
        for point in path:
            painter.drawEllipse(point, radius + 0.6, radius + 0.6)


def _draw_fate(painter: QPainter, point: QPointF, radius: float, fate: str) -> None:
    painter.setPen(theme[{"kept": "muted", "pruned": "warning"}.get(fate, "faint")])
    painter.setBrush(theme["muted"] if fate == "kept" else Qt.BrushStyle.NoBrush)
    if fate == "pruned":
        for arm in (QPointF(radius, radius), QPointF(radius, -radius)):
            painter.drawLine(point - arm, point + arm)
    else:
        painter.drawEllipse(point, radius, radius)


class StacksView(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.chart = StackChart()
        self.table = Table("States", self.state.jobs, "No hypothesis covers just this many words.")
        self.summary = ElidedLabel(kind="caption")
        self.summary.setContentsMargins(8, 0, 0, 0)
        states = column((self.table, 1), self.summary, gap=4)
        self.setLayout(row((self.chart, 1), (states, 2), gap=16))
        self.chart.chosen.connect(self._list)

    def receive(self, request: Explanation) -> None:
        if request.stacks is not self.chart.stacks:
            self.chart.stacks = request.stacks
            self.chart.choose(len(request.stacks) // 2)

    def _list(self, number: int) -> None:
        stack = self.chart.stacks[number]
        fates = Counter(hypothesis.fate for hypothesis in stack)
        counts = ", ".join(f"{fates[fate]} {fate}" for fate in FATES)
        self.summary.setText(
            f"Stack {number}: {counts}. The rank adds an estimate of what is left."
        )
        self.table.set_columns(
            [
                Column("State", [f"({', '.join(map(str, each.state))})" for each in stack]),
                Column("Last step", [str(each.step or "") for each in stack], width=170),
                Column("Score", np.array([each.score for each in stack]), ".2f"),
                Column("Rank", np.array([each.rank for each in stack]), ".2f"),
                Column(
                    "Fate", ["chosen" if each.chosen else each.fate for each in stack], width=100
                ),
            ]
        )
        self.table.select(next((n for n, each in enumerate(stack) if each.chosen), None))
