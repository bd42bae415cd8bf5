"""The two drawings of a pair's links. Both have a `current` link, and say when one is clicked."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from engine.align.links import Link
from engine.units.extraction import Box
from workbench.pages.align.aligned_pair import Reading
from workbench.pages.align.marks import STROKES, Mark, Marks, paint_mark, paint_possible
from workbench.widgets.heatmap import Heatmap
from workbench.widgets.heatmap_painter import Grid
from workbench.widgets.keys import arrow, is_enter, with_shift
from workbench.widgets.theme import theme
from workbench.widgets.word_lines import Place, Strand, Stroke, WordLines

OUTLINE = "series4"
NULL_SIDE = 3  # pixels: the half-width of a tuple that has no word on one side


class LinkMap(Heatmap):
    """The heatmap, with marks on its cells and outlines round its phrases or tuples."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.marks: Marks = {}
        self.boxes: Sequence[Box] = ()
        self.lit_box: Box | None = None
        self.twin: LinkMap | None = None  # the other model's, which zooms and points alike
        self.overlays += [self._paint_marks, self._paint_boxes]
        self.pointed.connect(self._point_in_twin)

    def show_reading(self, reading: Reading | None, marks: Marks) -> None:
        """Beside a twin, the colour bar gives its room to the cells."""
        self.marks = marks
        if reading:
            signed = {link for mark in (Mark.WRONG, Mark.ALONE) for link in marks.get(mark, ())}
            dots = [link for link in reading.matrix.links if link not in signed]
            legend = "" if self.twin else reading.matrix.legend
            self.set_matrix(replace(reading.matrix, links=dots, legend=legend))
        else:
            self.set_matrix(None)

    def outline(self, boxes: Sequence[Box], lit: Box | None = None) -> None:
        self.boxes, self.lit_box = boxes, lit
        self.viewport().update()

    def zoom(self, factor: float) -> None:
        for heatmap in filter(None, (self.twin, self)):
            Heatmap.zoom(heatmap, factor)

    def fit(self) -> None:
        for heatmap in filter(None, (self.twin, self)):
            Heatmap.fit(heatmap)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # a quick second click counts too

    def _point_in_twin(self, cell: Link | None) -> None:
        if self.twin:
            self.twin.current = cell
            self.twin.viewport().update()

    def _paint_marks(self, painter: QPainter, grid: Grid) -> None:
        rows, columns = grid.in_sight()
        for mark, links in self.marks.items():
            if mark is Mark.POSSIBLE:
                paint_possible(painter, links, grid)
                continue
            if mark is Mark.LINK:  # the heatmap has drawn these, but some are now tinted over
                links = [link for link in links if link in self.marks.get(Mark.POSSIBLE, ())]
            for row, column in links:
                if row in rows and column in columns:
                    paint_mark(painter, mark, grid.rect(row, column))

    def _paint_boxes(self, painter: QPainter, grid: Grid) -> None:
        def rect(box: Box) -> QRectF:
            size = box.end - box.start, box.last - box.first
            down, across = (0 if words else NULL_SIDE for words in size)
            return grid.rect(box.start, box.first, *size).adjusted(-across, -down, across, down)

        if grid.side < 2:  # too small to see, and slow to draw
            return
        rows, _ = grid.in_sight()
        nested = any(before.end > box.start for before, box in pairwise(self.boxes))
        seen = [box for box in self.boxes if box.start <= rows.stop and box.end >= rows.start]
        painter.setBrush(Qt.BrushStyle.NoBrush)  # a tint would read as a probability
        painter.setPen(QPen(theme[OUTLINE], 1 if nested else 2))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawRects([*map(rect, seen)])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.lit_box:
            painter.setPen(QPen(theme["text"], 2.5))
            painter.drawRoundedRect(rect(self.lit_box), 3, 3)


class LinkLines(WordLines):
    """To pick a link, click a word on each side, or move along them with the arrow keys."""

    pointed = Signal(object)
    cell_clicked = Signal(int, int)
    word_opened = Signal(int, int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.current: Link | None = None
        self.editing = False
        self._held: Place | None = None  # the first word of a link
        self._drawn: list[Strand] = []
        self.word_pointed.connect(self._follow)
        self.word_clicked.connect(self._click)

    def show_links(self, titles: Sequence[str], tokens: list[list[str]], marks: Marks) -> None:
        if tokens != self.columns:
            self.current = self._held = None
        self.set_words(titles, tokens)
        self._drawn = [Strand(0, *link, STROKES[m]) for m, links in marks.items() for link in links]
        self._aim(self.current)

    def set_editing(self, editing: bool) -> None:
        self.editing, self._held = editing, None
        self._aim(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.columns and (move := arrow(event)):
            start = self.current or (-move[0], -move[1])
            i, j = (min(max(start[n] + move[n], 0), len(self.columns[n]) - 1) for n in (0, 1))
            self._held = None
            self.reveal(*((0, i) if move[0] else (1, j)))
            self._aim((i, j))
        elif event.text() == " " and self.current:
            self.cell_clicked.emit(*self.current)
        elif is_enter(event) and self.current:
            self.word_opened.emit(side := int(with_shift(event)), self.current[side])
        else:
            super().keyPressEvent(event)

    def _link_to(self, place: Place | None) -> Link | None:
        if not place or not self._held or place[0] == self._held[0]:
            return None
        return (self._held[1], place[1]) if place[0] else (place[1], self._held[1])

    def _follow(self, place: Place | None) -> None:
        self._aim(self._link_to(place))

    def _click(self, column: int, word: int) -> None:
        if not self.editing:
            self.word_opened.emit(column, word)
        elif link := self._link_to((column, word)):
            self._aim(link)
            self.cell_clicked.emit(*link)
        else:
            self._held = None if self._held == (column, word) else (column, word)
            self._aim(None)

    def _aim(self, link: Link | None) -> None:
        self.current = link
        if link:
            aim = Strand(0, *link, Stroke("text", 9, 0.12))
            self.set_strands([aim, *self._drawn])
            self.light(aim.ends)
        else:
            word = self._held or self.under_pointer
            joined = {end for strand in self._drawn if word in strand.ends for end in strand.ends}
            self.set_strands(self._drawn)
            self.light({word, *joined} if word else ())
        self.pointed.emit(link)
