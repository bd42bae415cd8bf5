"""Labels, buttons and layouts in one line each. Text given to them is never read as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from workbench.widgets.theme import theme

GAP = 12  # between cards
STRETCH = None  # in a row or column: the spare room goes here

type Part = QWidget | QLayout | None
type Item = Part | tuple[QWidget | QLayout, int]  # with its share of the spare room


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so say that it is, and escape it."""
    spaces = "pre-wrap" if len(text) > 60 else "pre"
    return f'<p style="white-space:{spaces}">{html.escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


def duration(seconds: float) -> str:
    if seconds < 9.95:
        return f"{seconds:.{1 + (seconds < 1)}f} s"
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


def styled[Widget: QWidget](widget: Widget, kind: str) -> Widget:
    """Give a widget one of the looks of theme.qss."""
    widget.setProperty("kind", kind)
    return widget


def named[Widget: QWidget](widget: Widget, name: str, tip: str = "") -> Widget:
    """Name a control for screen readers, and explain it in a tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))
    return widget


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    return styled(QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), kind)


class ElidedLabel(QLabel):
    """One line that ends in … where it would not fit, and so never widens the window."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        styled(self, kind).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def button(
    text: str,
    clicked: Callable[[], object] | None = None,
    *,
    icon: str = "",
    kind: str = "",
    tip: str = "",
) -> QPushButton:
    """Kinds are "primary", "quiet" and "link". With no text, `tip` names the button."""
    widget = named(styled(QPushButton(literal(text)), kind), text or tip, tip)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setAutoDefault(True)  # Enter presses it while it has the focus
    if icon:
        colour = {"primary": "on_accent", "link": "accent"}.get(kind, "muted")
        widget.setIcon(theme.icon(icon, colour))
        widget.setIconSize(QSize(20 if text else 17, 17))
    if icon and not text:
        widget.setFixedWidth(30)
    if clicked:
        widget.clicked.connect(lambda: clicked())
    return widget


def save_button(save: Callable[[], object], what: str, formats: str = "PNG or SVG") -> QPushButton:
    widget = button("", save, icon="download-simple", kind="quiet")
    return named(widget, f"{what}: save as {formats}", f"Save as {formats}")


def search_box(name: str) -> QLineEdit:
    box = named(QLineEdit(placeholderText=name), name)
    box.addAction(theme.icon("magnifying-glass"), QLineEdit.ActionPosition.LeadingPosition)
    return box


def icon_label(name: str, size: int, colour: str = "muted") -> QWidget:
    return _Icon(name, size, colour)


class _Icon(QWidget):
    def __init__(self, name: str, size: int, colour: str) -> None:
        super().__init__()
        self._icon = theme.icon(name, colour)
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


def row(*items: Item, gap: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap)


def column(*items: Item, gap: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap)


def grid(across: int, down: int) -> QGridLayout:
    """An empty grid with these gaps."""
    layout = QGridLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(across)
    layout.setVerticalSpacing(down)
    return layout


def _filled[Box: QBoxLayout](box: Box, items: tuple[Item, ...], gap: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        else:
            box.addWidget(part, share)
    return box


def panel(layout: QLayout) -> QWidget:
    """A layout as a widget, to be shown, hidden or put in a splitter."""
    widget = styled(QWidget(), "clear")
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel(layout))
    return area


def split(name: str, *parts: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Parts with their shares of the room. The window remembers the sizes under `name`."""
    orientation = Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    splitter.setObjectName(name)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([1000 * share for _, share in parts])
    return splitter
