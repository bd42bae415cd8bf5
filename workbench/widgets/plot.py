"""Curves, bars and points on pyqtgraph, in the theme's colours."""

import html
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from engine.core.arrays import Array
from workbench.widgets.controls import column, named, save_button
from workbench.widgets.pictures import offer_picture, save_picture
from workbench.widgets.theme import theme

LEGEND_HEIGHT = 20
GROUP_WIDTH = 0.8  # of the bars that stand at one x, together
MARGIN = 12  # of a saved picture


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Writes 1,200,000 as 1.2M, and can keep to whole numbers or be logarithmic."""

    whole = False

    def logTickValues(self, low: float, high: float, size: float, _: Any) -> list[Any]:
        steps = (1,) if high - low > 2.2 else (1, 2, 5) if high - low > 0.7 else range(1, 10)
        ticks = [power + np.log10(step) for power in range(-9, 10) for step in steps]
        return [(1, [tick for tick in ticks if low <= tick <= high])]

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        across = 50 if self.whole else 60  # pixels between two ticks
        room = across if self.orientation == "bottom" else max(26, size / 10)
        least = abs(high - low) * room / max(size, room) or 1
        unit = 10.0 ** np.floor(np.log10(least))
        spacing = next(unit * step for step in (1, 2, 5, 10) if unit * step >= least)
        return [(max(spacing, 1) if self.whole else spacing, 0)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            return [f"{10**value:,g}" for value in values]
        top = max(map(abs, values), default=0)
        unit, suffix = (1e6, "M") if top >= 1e6 else (1e3, "k") if top >= 1e4 else (1, "")
        return [
            f"{value / unit:,g}{suffix}".replace("-", "−") if abs(value) > spacing / 1e6 else "0"
            for value in values
        ]


class Plot(QWidget):
    """Series are known by name: setting one again updates it. `item` is the pyqtgraph plot."""

    def __init__(self, name: str, x: str = "", y: str = "", *, whole_x: bool = False) -> None:
        super().__init__()
        named(self, name)
        self._series: dict[str, tuple[Any, int]] = {}
        self._sections: Mapping[str, tuple[float, float]] = {}
        self._dividers: list[Any] = []
        self._titles = {"bottom": x, "left": y}
        self._axes = {side: _Axis(side, maxTickLength=0) for side in self._titles}
        self._axes["bottom"].whole = whole_x
        self._axes["left"].setGrid(255)
        self.view = pg.PlotWidget(background=None, axisItems=self._axes, enableMenu=False)
        self.view.setStyleSheet("background: transparent")
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()
        self._axes["left"].setZValue(-1000)  # its grid goes behind the data
        self.item.layout.setContentsMargins(0, 6, 8, 0)
        layout = column(self.view)
        layout.setContentsMargins(0, LEGEND_HEIGHT, 0, 0)
        self.setLayout(layout)
        self.setMinimumSize(160, 120)
        self.save_action = offer_picture(self, self.save)
        theme.changed.connect(self._recolour)
        self._recolour()

    def sizeHint(self) -> QSize:
        return QSize(320, 200)

    def save_button(self) -> QPushButton:
        return save_button(self.save_action.trigger, self.accessibleName())

    def set_titles(self, x: str, y: str = "") -> None:
        self._titles = {"bottom": x, "left": y}
        self._recolour()

    def set_curve(self, name: str, x: ArrayLike, y: ArrayLike, colour: int | None = None) -> Any:
        curve = self._get(name, colour, lambda: pg.PlotDataItem(symbolSize=5))
        few = np.size(x) <= 100  # a long line is slow to draw smoothly
        curve.setData(np.asarray(x), np.asarray(y), symbol="o" if few else None, antialias=few)
        return curve

    def set_bars(self, series: Mapping[str, tuple[Array, Array]], step: float = 1) -> None:
        """In place of all else: each series' x, `step` apart, and heights, side by side."""
        self.clear()
        width, highest = step * GROUP_WIDTH / len(series), 0.0
        for rank, (name, (x, heights)) in enumerate(series.items()):
            x, heights = x + (rank - (len(series) - 1) / 2) * width, np.nan_to_num(heights)
            self._get(name, None, partial(pg.BarGraphItem, x=x, height=heights, width=0.92 * width))
            highest = max(highest, float(heights.max(initial=0)))
        self.item.setYRange(0, 1.1 * highest or 1, padding=0)

    def set_points(self, name: str, x: Array, y: Array, size: int) -> None:
        self._get(name, None, pg.ScatterPlotItem).setData(x, y, size=size)

    def set_categories(self, names: Sequence[str]) -> None:
        """Write these names under x = 0, 1, 2…"""
        self._axes["bottom"].setTicks([list(enumerate(names))])

    def set_sections(self, spans: Mapping[str, tuple[float, float]]) -> None:
        """Name stretches of x above the plot, with an upright line between each two."""
        if spans == self._sections:
            return
        for line in self._dividers:
            self.item.removeItem(line)
        self._sections = spans
        self._dividers = [pg.InfiniteLine(start) for start, _ in list(spans.values())[1:]]
        for line in self._dividers:
            self.item.addItem(line, ignoreBounds=True)
        self.item.showAxis("top", bool(spans))
        self.item.getAxis("top").setTicks([[(sum(x) / 2, name) for name, x in spans.items()]])
        self._colour_sections()

    def clear(self) -> None:
        for graphic, _ in self._series.values():
            self.item.removeItem(graphic)
        self._series.clear()
        self.update()

    @property
    def series(self) -> dict[str, Any]:
        return {name: graphic for name, (graphic, _) in self._series.items()}

    def save(self, path: Path) -> None:
        def draw(painter: QPainter) -> None:
            painter.translate(MARGIN, MARGIN)
            self._paint_legend(painter)
            self.view.scene().render(painter, QRectF(self.view.geometry()), self.view.sceneRect())

        # On screen, points are stamped from a small bitmap.
        stamped = [item for item in self.view.scene().items() if hasattr(item, "setExportMode")]
        for item in stamped:
            item.setExportMode(True, {"antialias": True})
        try:
            save_picture(path, self.size() + QSize(2 * MARGIN, 2 * MARGIN), draw)
        finally:
            for item in stamped:
                item.setExportMode(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_legend(painter)

    def _get(self, name: str, colour: int | None, make: Any) -> Any:
        if name not in self._series:
            self._series[name] = (make(), len(self._series) if colour is None else colour)
            _colour(*self._series[name], self.devicePixelRatioF())
            self.item.addItem(self._series[name][0])
            self.update()
        return self._series[name][0]

    def _small_font(self) -> QFont:
        font = self.font()
        font.setPixelSize(11)
        return font

    def _paint_legend(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._small_font())
        left = 0
        for name, (_, colour) in self._series.items():
            if name:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.series(colour))
                painter.drawEllipse(left, 4, 8, 8)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(theme["muted"])
                painter.drawText(left + 13, 12, name)
                left += painter.fontMetrics().horizontalAdvance(name) + 26

    def _recolour(self) -> None:
        for side, axis in self._axes.items():
            axis.setPen(theme["outline"] if side == "bottom" else None)
            axis.setTickPen(theme["border"])
            axis.setTextPen(theme["muted"])
            axis.setStyle(tickFont=self._small_font(), tickTextOffset=6)
            axis.enableAutoSIPrefix(False)
            style = {"color": theme["muted"].name(), "font-size": "11px"}
            axis.setLabel(html.escape(self._titles[side]), **style)
        for graphic, colour in self._series.values():
            _colour(graphic, colour, self.devicePixelRatioF())
        self._colour_sections()

    def _colour_sections(self) -> None:
        if self._sections:
            names = self.item.getAxis("top")
            names.setPen(None)
            names.setTextPen(theme["text"])
            names.setStyle(tickFont=self._small_font(), tickLength=0)
        for line in self._dividers:
            line.setPen(theme["faint"], style=Qt.PenStyle.DashLine)


def _colour(graphic: Any, index: int, density: float) -> None:
    """pyqtgraph measures a pen in the screen's own pixels, of which `density` make one."""
    colour = QColor(theme.series(index))
    if isinstance(graphic, pg.PlotDataItem):
        graphic.setPen(colour, width=2 * density)
        graphic.setSymbolPen(None)
        graphic.setSymbolBrush(colour)
    elif isinstance(graphic, pg.BarGraphItem):
        graphic.setOpts(brush=colour, pen=pg.mkPen(None))
    else:
        colour.setAlpha(120)
        graphic.setPen(None)
        graphic.setBrush(colour)
