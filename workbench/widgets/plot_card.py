"""A card that holds one plot."""

from functools import cached_property

from PySide6.QtCore import Qt

from workbench.widgets.cards import Card
from workbench.widgets.controls import Item, label
from workbench.widgets.plot import Plot


class PlotCard(Card):
    """Its plot is built when first wanted, as several at once would hold up the window."""

    whole_x = True

    def __init__(
        self, title: str, x: str = "", y: str = "", *, name: str = "", tools: tuple[Item, ...] = ()
    ) -> None:
        self.placeholder = label(kind="muted", wrap=True)
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(title, (self.placeholder, 1), tools=tools)
        self._titles = name or title, x, y

    @cached_property
    def plot(self) -> Plot:
        plot = Plot(*self._titles, whole_x=self.whole_x)
        self._save = plot.save_button()
        self.body.addWidget(plot, 1)
        self.header.addWidget(self._save)
        self.placeholder.hide()
        return plot

    def show_instead(self, text: str) -> None:
        """In place of the plot, whose axes would show made-up ticks. No text brings it back."""
        for part in self.plot, self._save:
            part.setVisible(not text)
        self.placeholder.setText(text)
        self.placeholder.setVisible(bool(text))
