"""The word graph that the search was given, drawn from left to right."""

from itertools import count, pairwise
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QScrollArea, QWidget

from engine.decode.beam.explanation import Explanation
from engine.decode.word_graph import Edge, WordGraph
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.controls import column, named, styled
from workbench.widgets.keys import focusable
from workbench.widgets.pictures import offer_picture, save_picture
from workbench.widgets.theme import theme

MARGIN, LANE, BEND = 16, 36, 16


class GraphChart(QWidget):
    """The main path runs straight. Every other edge takes the nearest free lane."""

    def __init__(self) -> None:
        super().__init__()
        named(styled(self, "clear"), "Word graph")
        self.graph: WordGraph | None = None
        self._edges: list[tuple[Edge, int]] = []  # each with its lane
        self._nodes: dict[int, QPointF] = {}

    def set_graph(self, graph: WordGraph) -> None:
        self.graph, self._edges = graph, []
        main = set(graph.main_nodes)
        straight = set(pairwise(graph.main_nodes))
        lanes: dict[int, int] = {}  # of the nodes inside a detour
        taken: set[tuple[int, int]] = set()
        for edge in graph.edges:
            if edge[:2] in straight:
                straight.remove(edge[:2])
                lane = 0
            elif not (lane := lanes.get(edge.tail, 0)):
                end = edge.head if edge.head in main else graph.main_nodes[graph.ends[edge.head]]
                over = range(edge.tail, end)
                tried = (sign * n for n in count(1) for sign in (-1, 1))
                lane = next(n for n in tried if taken.isdisjoint((n, node) for node in over))
                taken.update((lane, node) for node in over)
            if edge.head not in main:
                lanes[edge.head] = lane
            self._edges.append((edge, lane))
        xs: dict[int, float] = {0: MARGIN}
        for edge, lane in sorted(self._edges):
            room = self.fontMetrics().horizontalAdvance(_caption(edge)) + (56 if lane else 30)
            xs[edge.head] = max(xs.get(edge.head, 0), xs.get(edge.tail, MARGIN) + room)
        self._nodes = {node: QPointF(x, LANE * lanes.get(node, 0)) for node, x in xs.items()}
        widest = max((abs(lane) for _, lane in self._edges), default=0)
        self.setMinimumSize(int(max(xs.values())) + MARGIN, (2 * widest + 1) * LANE)
        self.setAccessibleDescription(", ".join(_caption(edge) for edge, _ in self._edges))
        self.update()

    def save(self, path: Path) -> None:
        save_picture(path, self.size(), self._draw)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter)

    def _draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate((self.width() - self.minimumWidth()) // 2, self.height() // 2)
        for edge, lane in self._edges:
            tail, head, y = self._nodes[edge.tail], self._nodes[edge.head], LANE * lane
            path = QPainterPath(tail)
            path.quadTo(tail.x(), y, tail.x() + BEND, y)
            path.lineTo(head.x() - BEND, y)
            path.quadTo(head.x(), y, head.x(), head.y())
            painter.strokePath(path, QPen(theme["series1" if lane else "accent"], 1.4))
            width = self.fontMetrics().horizontalAdvance(text := _caption(edge)) + 14
            box = QRectF((tail.x() + head.x() - width) / 2, y - 12, width, 24)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme["warning_soft" if lane else "accent_soft"])
            painter.drawRoundedRect(box, 7, 7)
            painter.setPen(theme["text"])
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.setBrush(theme["surface"])
        for point in self._nodes.values():
            painter.setPen(QPen(theme["series1" if point.y() else "accent"], 1.6))
            painter.drawEllipse(point, 3.5, 3.5)


def _caption(edge: Edge) -> str:
    cost = f"  {edge.log_probability:.1f}".replace("-", "−") if edge.log_probability else ""
    return (edge.word[:40] or "ε") + cost


class GraphView(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.chart = GraphChart()
        area = named(focusable(QScrollArea(widgetResizable=True)), "Word graph")
        offer_picture(area, self.chart.save)
        area.setWidget(self.chart)
        self.setLayout(column(area))

    def receive(self, request: Explanation) -> None:
        if request.graph is not self.chart.graph:
            self.chart.set_graph(request.graph)
