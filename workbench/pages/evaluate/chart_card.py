"""A chart whose bars can be chosen, by a click or from a menu."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu

from engine.evaluate.views.blocks import Chart
from workbench.widgets.controls import button
from workbench.widgets.menu_button import add_item
from workbench.widgets.plot import GROUP_WIDTH
from workbench.widgets.plot_card import PlotCard


class ChartCard(PlotCard):
    """With a hint, its bars can be chosen."""

    bar_clicked = Signal(int, int)  # the series and the category
    whole_x = False

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(name)
        self.body.setSpacing(0)
        self.note.setText(hint)
        self.chart: Chart | None = None
        if hint:
            self._bars = QMenu(self)  # for the keyboard
            self._bars.aboutToShow.connect(self._list_bars)
            listing = button("", icon="funnel", kind="quiet", tip=f"{name}: choose a bar")
            listing.setMenu(self._bars)
            self.header.addWidget(listing)
            self.plot.view.scene().sigMouseClicked.connect(self._clicked)
            self.plot.view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_chart(self, chart: Chart) -> None:
        self.chart, plot = chart, self.plot
        self.title.setText(chart.title)
        self.show_instead("" if chart.series else "Nothing is measured yet.")
        plot.clear()
        plot.set_titles(chart.x_title, chart.y_title)
        if not chart.categories:
            plot.item.setLogMode(x=chart.log_x)
            for name, series in chart.series.items():
                plot.set_curve(name, *series)
            return
        plot.set_categories(chart.categories)
        plot.set_bars(chart.series)
        plot.item.setXRange(-0.5, len(chart.categories) - 0.5, padding=0)

    def _list_bars(self) -> None:
        self._bars.clear()
        if chart := self.chart:
            for category, name in enumerate(chart.categories):
                for rank, series in enumerate(chart.series):
                    pick = partial(self.bar_clicked.emit, rank, category)
                    add_item(self._bars, f"{name}: {series}", pick)

    def _clicked(self, event: Any) -> None:
        """Anywhere in a bar's column counts, so that a low bar can be hit too."""
        chart, box = self.chart, self.plot.item.getViewBox()
        if chart and event.button() == Qt.MouseButton.LeftButton:
            x = box.mapSceneToView(event.scenePos()).x()
            category = round(x)
            rank = int((x - category + GROUP_WIDTH / 2) / GROUP_WIDTH * len(chart.series))
            if 0 <= category < len(chart.categories):
                self.bar_clicked.emit(min(max(rank, 0), len(chart.series) - 1), category)
