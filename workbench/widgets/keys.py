"""What the widgets that draw themselves need, to be worked from the keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

ARROWS = {  # steps down and across
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


def focusable[Widget: QWidget](widget: Widget) -> Widget:
    """For a widget that draws itself: Tab stops at it, and a ring then says so."""
    widget.setProperty("ringed", True)
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return widget


def arrow(event: QKeyEvent) -> tuple[int, int] | None:
    return ARROWS.get(Qt.Key(event.key()))


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def with_shift(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
