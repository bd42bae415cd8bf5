"""Typesetting a report on A4, block by block, so that no step holds up the window for long."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtSvg import QSvgRenderer

from engine.core.jobs import Job, Progress
from engine.evaluate.views import html, svg
from engine.evaluate.views.blocks import Block, Chart, Charts, Heading
from engine.project.evaluating.report import Report

WIDTH, HEIGHT = 2 * svg.WIDTH, 1_250  # of the printed area, in the pixels of the style sheet
MARGIN = 70
_BELOW_A_HEADING = 300  # the room that it needs, so as not to end a page


def typeset(report: Report) -> Job[bytes]:
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(report.title)
    writer.setCreator("Motamot")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    with QPainter(writer) as painter:
        scale = writer.width() / (WIDTH + 2 * MARGIN)
        painter.scale(scale, scale)
        painter.translate(MARGIN, MARGIN)
        pages = _Pages(writer, painter)
        for done, block in enumerate(report.blocks):
            for _ in pages.charts(block.charts) if isinstance(block, Charts) else pages.text(block):
                yield Progress("Typesetting the report", done, len(report.blocks))
    return bytes(content.data().data())


class _Pages:
    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self._painter = writer, painter
        self._top, self._number = 0.0, 1
        self._font = QFont()
        self._font.setPixelSize(13)

    def charts(self, charts: Sequence[Chart]) -> Iterator[None]:
        for first in range(0, len(charts), 2):
            row = charts[first : first + 2]
            self._make_room(svg.HEIGHT)
            place = QRectF(0, self._top, svg.WIDTH * len(row), svg.HEIGHT)
            QSvgRenderer(svg.svg(*row).encode()).render(self._painter, place)
            self._top += svg.HEIGHT + 8
            yield

    def text(self, block: Block) -> Iterator[None]:
        document = QTextDocument()
        document.setDefaultFont(self._font)
        document.setDefaultStyleSheet(f"body {{ color: {svg.INK}; }}{html.STYLE}")
        document.setHtml(f"<body>{html.block_html(block)}</body>")
        document.setTextWidth(WIDTH)
        if isinstance(block, Heading):
            self._top += (30 if block.level == 2 else 12) * (self._top > 0)
            self._make_room(_BELOW_A_HEADING)
        elif document.size().height() > HEIGHT:
            document.setPageSize(QSizeF(WIDTH, HEIGHT))  # so that no line is cut in two
        height = document.size().height()
        for start in range(0, int(height), HEIGHT):
            part = min(height - start, HEIGHT)
            self._make_room(part)
            self._painter.save()
            self._painter.translate(0, self._top - start)
            document.drawContents(self._painter, QRectF(0, start, WIDTH + MARGIN, part))
            self._painter.restore()
            self._top += part
            yield

    def _make_room(self, height: float) -> None:
        if self._top and self._top + height > HEIGHT:
            self._writer.newPage()
            self._top, self._number = 0, self._number + 1
            self._painter.setFont(self._font)
            self._painter.setPen(QColor(svg.MUTED))
            footer = QRectF(0, HEIGHT + 20, WIDTH, 20)
            self._painter.drawText(footer, Qt.AlignmentFlag.AlignCenter, str(self._number))
