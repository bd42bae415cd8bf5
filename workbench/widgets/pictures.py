"""Saving what a widget draws, as PNG or SVG."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize, Qt
from PySide6.QtGui import QAction, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from engine.core.files import write_file
from workbench.widgets.files import ask_to_save
from workbench.widgets.theme import theme

PNG_SCALE = 2
PNG_MAX_SIDE = 8_000


def save_picture(path: Path, size: QSize, draw: Callable[[QPainter], object]) -> None:
    """Save what `draw` paints: as SVG if the path ends so, else as PNG."""

    def paint(painter: QPainter) -> None:
        with painter:
            painter.fillRect(QRect(0, 0, size.width(), size.height()), theme["surface"])
            draw(painter)

    content = QBuffer()
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(content)
        drawing.setTitle(path.stem)
        drawing.setResolution(96)
        drawing.setSize(size)
        drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
        paint(QPainter(drawing))
    else:
        scale = min(PNG_SCALE, PNG_MAX_SIDE / max(size.width(), size.height()))
        image = QImage(size * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        paint(QPainter(image))
        image.save(content, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes
    write_file(path, bytes(content.data().data()))


def offer_picture(widget: QWidget, save: Callable[[Path], None]) -> QAction:
    """Add "Save as picture…" to a widget's context menu."""

    def ask() -> None:
        kinds = {"png": "PNG image", "svg": "SVG drawing"}
        if path := ask_to_save(widget, "Save as picture", widget.accessibleName(), kinds):
            save(path)

    action = QAction("Save as picture…", widget)
    action.triggered.connect(ask)
    widget.addAction(action)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return action
