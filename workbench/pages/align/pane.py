"""One model's links for a pair, as a heatmap or as lines."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.evaluate.alignment_error import AlignmentError, GoldPair
from workbench.pages.align.aligned_pair import Reading
from workbench.pages.align.gold_scores import percent
from workbench.pages.align.link_views import LinkLines, LinkMap
from workbench.pages.align.marks import Mark, Marks
from workbench.widgets.controls import ElidedLabel, column, label, panel, row
from workbench.wording import counted


class Pane(QWidget):
    pointed = Signal(object)  # a link, or None
    link_clicked = Signal(int, int)
    word_clicked = Signal(int, int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.heatmap, self.lines = LinkMap(f"{name} heatmap"), LinkLines(f"{name} lines")
        self.title, self.note = label(kind="heading"), ElidedLabel(kind="caption")
        self._heading = panel(row(self.title, (self.note, 1)))
        self.setLayout(column(self._heading, (self.heatmap, 1), (self.lines, 1), gap=4))
        self._heading.setContentsMargins(0, 6, 0, 2)
        self._heading.hide()
        self.lines.hide()
        for view in (self.heatmap, self.lines):
            view.pointed.connect(self.pointed)
            view.cell_clicked.connect(self.link_clicked)
        self.heatmap.word_clicked.connect(self.word_clicked)
        self.lines.word_opened.connect(self.word_clicked)

    @property
    def view(self) -> LinkMap | LinkLines:
        return self.lines if self.heatmap.isHidden() else self.heatmap

    def draw_lines(self, lines: bool) -> None:
        self.heatmap.setVisible(not lines)
        self.lines.setVisible(lines)

    def show_reading(
        self, reading: Reading, languages: Sequence[str], tokens: list[list[str]], marks: Marks
    ) -> None:
        self.heatmap.show_reading(reading, marks)
        self.lines.show_links(languages, tokens, marks)

    def clear(self) -> None:
        self.heatmap.show_reading(None, {})
        self.lines.show_links((), [], {})
        self._heading.hide()

    def describe(self, reading: Reading, gold: GoldPair | None, kept: bool, compared: bool) -> None:
        """The model is named only where there is something to say of it."""
        marks, facts = self.heatmap.marks, [counted(len(reading.links), "link")]
        if gold is not None and not kept:
            facts.append("a draft until you accept or change it")
        elif gold is not None and any(gold):
            facts = [f"AER {percent(AlignmentError.of(reading.links, gold).aer)}", *facts]
            facts += [f"{len(marks[m])} {m.value.lower()}" for m in (Mark.WRONG, Mark.MISSED)]
        elif Mark.ALONE in marks:
            facts.append(f"{len(marks[Mark.ALONE])} of its own")
        self.title.setText(reading.title)
        self.note.setText("  ·  ".join(facts))
        self._heading.setVisible(compared or gold is not None)

    def follow(self, other: Pane) -> None:
        """Scroll with the other pane."""
        for ours, theirs in (self.heatmap, other.heatmap), (self.lines, other.lines):
            theirs.verticalScrollBar().valueChanged.connect(ours.verticalScrollBar().setValue)
            theirs.horizontalScrollBar().valueChanged.connect(ours.horizontalScrollBar().setValue)
