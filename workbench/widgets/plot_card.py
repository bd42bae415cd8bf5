"""A card that holds one plot."""

from functools import cached_property

from workbench.widgets.cards import Card
from workbench.widgets.controls import STRETCH, Item
from workbench.widgets.plot import Plot


class PlotCard(Card):
    """Its plot is built when first wanted, as several at once would hold up the window."""

    def __init__(
        self, title: str, x: str = "", y: str = "", *, name: str = "", tools: tuple[Item, ...] = ()
    ) -> None:
        super().__init__(title, STRETCH, tools=tools)
        self._titles = name or title, x, y

    @cached_property
    def plot(self) -> Plot:
        plot = Plot(*self._titles, whole_x=True)
        self.body.takeAt(1)
        self.body.addWidget(plot, 1)
        self.header.addWidget(plot.save_button())
        return plot
