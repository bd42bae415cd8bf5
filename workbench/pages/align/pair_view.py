"""One pair: its two sentences, which can be typed over, above the drawing of their links."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFormLayout, QLineEdit

from engine.align.links import Link
from engine.evaluate.alignment_error import GoldPair
from workbench.pages.align.aligned_pair import AlignedPair, align
from workbench.pages.align.choice import Choice
from workbench.pages.align.editor import Editor
from workbench.pages.align.gold_book import GoldBook
from workbench.pages.align.marks import Key, Mark, marks_of
from workbench.pages.align.outlines import Outlines
from workbench.pages.align.pane import Pane
from workbench.pages.align.story import StoryView
from workbench.widgets.cards import Card
from workbench.widgets.controls import (
    ElidedLabel,
    button,
    column,
    label,
    named,
    panel,
    row,
    save_button,
)
from workbench.widgets.segmented import Segmented
from workbench.window.requests import Line, Pair, Word
from workbench.window.state import State

HEATMAP, LINES, STORY = DRAWINGS = "Heatmap", "Lines", "Story"
HINTS = {  # by drawing, and whether links are being edited
    (HEATMAP, False): "Point at a cell for its value, or click a word for its translations.",
    (HEATMAP, True): "Click a cell: sure, possible, none. Or use the arrows, S, P and Delete.",
    (LINES, False): "Point at a word to follow its links, or click it for its translations.",
    (LINES, True): "Click a word, then its translation: sure, possible, none.",
}


class PairView(Card):
    """The page places the cards that go with the drawing: `outlines`, and any `detail_made`."""

    typed = Signal(object)  # a Pair
    word_clicked = Signal(object)
    model3_wanted = Signal()
    detail_made = Signal(object)
    stepped = Signal(int)  # to the next pair of the list, or the one before

    def __init__(self, state: State, book: GoldBook) -> None:
        self.panes = [Pane("Alignment")]
        self.heatmap = self.panes[0].heatmap
        self.boxes = [named(QLineEdit(), f"{side} sentence") for side in ("Source", "Target")]
        self.drawing = Segmented("Drawing", {name: name for name in DRAWINGS})
        self.outlines, self.editor, self.key = Outlines(state), Editor(book), Key()
        self.readout = ElidedLabel(kind="caption")
        self.edit = button("Edit links", self._toggle_editing, icon="pencil-simple", kind="quiet")
        self.edit.setCheckable(True)
        self.story: StoryView | None = None
        self.aligned: AlignedPair | None = None
        self.gold_shown = True
        self.languages = ("", "")
        self._state, self._book = state, book
        self._choice: Choice | None = None
        self._languages = [label(kind="muted"), label(kind="muted")]
        self._row = row((self.panes[0], 1), gap=16)
        footer = row((self.readout, 1), self.editor)
        self._links = panel(column((self._row, 1), self.key, footer, gap=4))
        self._zoom = panel(row(*self.heatmap.zoom_buttons(), gap=0))
        save = save_button(self._save, "Drawing")
        form = QFormLayout(horizontalSpacing=10, verticalSpacing=6)
        tools = (self._zoom, self.outlines.button, self.edit, save, self.drawing)
        super().__init__("Pair", form, (self._links, 1), tools=tools)
        for language, box in zip(self._languages, self.boxes, strict=True):
            form.addRow(language, box)
            box.textEdited.connect(self._announce_typing)
        self.header.setSpacing(4)
        self.title.setContentsMargins(0, 0, 4, 0)
        self.key.hide()
        self._connect(self.panes[0])
        self._add_keys()
        self.drawing.chosen.connect(self.draw)
        self.outlines.chosen.connect(self.draw)
        self.editor.acted.connect(self._focus)
        book.changed.connect(self.draw)

    def show_pair(self, choice: Choice | None, pair: Line | Pair) -> None:
        overview, keys = self._state.overview, self._book.keys
        for language, box, name in zip(
            self._languages, self.boxes, overview.languages, strict=True
        ):
            language.setText(name)
            box.setPlaceholderText(f"Type any {name} sentence")
        self._choice, self.languages = choice, overview.languages
        if not choice or not keys:
            self._state.jobs.cancel(self)
            return
        table = overview.probability(choice.direction == "reverse")
        legend = f"P(link), by {'both directions' if choice.direction == 'both' else table}"
        self._state.jobs.start(self, partial(align, choice, keys, pair, legend), self._show)

    def forget(self) -> None:
        """Draw and edit nothing more of the pair on show: another is on its way."""
        self.aligned = None
        self.editor.show_pair(None)

    def draw(self) -> None:
        if not (pair := self.aligned):
            return
        drawing, readings = self.drawing.value, pair.readings
        self._links.setVisible(drawing != STORY)
        self.edit.setVisible(drawing != STORY)
        self._zoom.setVisible(drawing == HEATMAP)
        self.outlines.button.setVisible(drawing == HEATMAP)
        self.editor.setVisible(self.edit.isChecked())
        self.editor.show_pair(pair)
        self._tell(pair if drawing == STORY else None)
        if len(readings) > len(self.panes):
            self._add_pane()
        gold, compared = self._gold(pair), len(readings) > 1
        for number, pane in enumerate(self.panes):
            pane.setVisible(number < max(len(readings), 1))
            pane.draw_lines(drawing == LINES)
            if number < len(readings):
                other = readings[1 - number].links if compared else None
                pane.heatmap.twin = self.panes[1 - number].heatmap if compared else None
                marks = marks_of(readings[number].links, gold, other)
                pane.show_reading(readings[number], self._state.languages, pair.tokens, marks)
                pane.describe(readings[number], gold, pair.key in self._book.labels, compared)
            else:
                pane.clear()
        self.key.set_marks(self.heatmap.marks, drawing == LINES)
        self._outline(pair, gold)
        self._read_out(self.panes[0].view.current)

    def _gold(self, pair: AlignedPair) -> GoldPair | None:
        if self.edit.isChecked():
            return self.editor.links
        return self._book.labels.get(pair.key) if self.gold_shown else None

    def _outline(self, pair: AlignedPair, gold: GoldPair | None) -> None:
        readings = pair.readings if self.drawing.value == HEATMAP else []
        links = [each.links if gold is None else gold.sure | gold.possible for each in readings]
        origin = readings[0].title if readings and gold is None else "the gold links"
        heatmaps = [pane.heatmap for pane in self.panes[: len(readings)]]
        self.outlines.outline(heatmaps, pair.tokens, links, origin)

    def _tell(self, pair: AlignedPair | None) -> None:
        if pair and not self.story:
            self.story = StoryView(self._state)
            self.story.model_wanted.connect(self.model3_wanted)
            self.body.addWidget(self.story, 1)
            self.detail_made.emit(self.story.choices)
        if self.story:
            self.story.setVisible(bool(pair))
            if pair and self._choice:
                self.story.tell(self._choice, pair.tokens)
            else:
                self.story.choices.hide()

    def _show(self, pair: AlignedPair) -> None:
        self.aligned, request = pair, pair.request
        for box, text in zip(self.boxes, pair.texts, strict=True):
            if box.text() != text:
                box.setText(text)
                box.setCursorPosition(0)
        in_corpus = isinstance(request, Line)
        self.title.setText(f"Line {(pair.line or 0) + 1:,}" if in_corpus else "Your pair")
        self.note.setText(" × ".join(f"{len(side):,}" for side in pair.tokens) + " tokens")
        self.draw()

    def _add_pane(self) -> None:
        first, second = self.panes[0], Pane("Second alignment")
        self.panes.append(second)
        self._row.addWidget(second, 1)
        self._connect(second)
        second.lines.set_editing(self.edit.isChecked())
        first.follow(second)
        second.follow(first)

    def _connect(self, pane: Pane) -> None:
        pane.pointed.connect(self._read_out)
        pane.heatmap.pointed.connect(self.outlines.point_at)
        pane.link_clicked.connect(self._cycle)
        pane.word_clicked.connect(self._announce_word)

    def _add_keys(self) -> None:
        keys = {
            "E": self.edit.click,
            "A": lambda: self.editor.accept() if self.edit.isChecked() else None,
            "S": partial(self._mark, Mark.SURE),
            "P": partial(self._mark, Mark.POSSIBLE),
            "Del": partial(self._mark, None),
            "Backspace": partial(self._mark, None),
            "N": partial(self.stepped.emit, 1),
            "B": partial(self.stepped.emit, -1),
        }
        for key, act in keys.items():
            shortcut = QShortcut(QKeySequence(key), self._links)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(act)

    def _toggle_editing(self) -> None:
        for pane in self.panes:
            pane.lines.set_editing(self.edit.isChecked())
        self.draw()
        self._focus()

    def _focus(self) -> None:
        if not any(pane.view.hasFocus() for pane in self.panes):
            self.panes[0].view.setFocus()

    def _cycle(self, row: int, column: int) -> None:
        if self.edit.isChecked():
            self.editor.cycle((row, column))

    def _mark(self, mark: Mark | None) -> None:
        link = next((pane.view.current for pane in self.panes if pane.view.current), None)
        if link and self.edit.isChecked():
            self.editor.mark(link, mark)

    def _save(self) -> None:
        told = self.story if self.drawing.value == STORY else None
        (told.lines if told else self.panes[0].view).save_action.trigger()

    def _read_out(self, cell: Link | None) -> None:
        readings = self.aligned.readings if self.aligned else []
        shapes = [reading.matrix.values.shape for reading in readings]
        if cell and readings and all(cell[0] < m and cell[1] < n for m, n in shapes):
            matrix = readings[0].matrix
            words = f"{matrix.rows[cell[0]]}  –  {matrix.columns[cell[1]]}"
            values = " and ".join(f"{reading.matrix.values[cell]:.3f}" for reading in readings)
            text = f"{words}:  {values}    ({matrix.legend})"
        elif readings:
            text = HINTS.get((self.drawing.value, self.edit.isChecked()), "")
        else:
            text = "Links need a sentence on each side."
        self.readout.setText(text)

    def _announce_typing(self) -> None:
        self.typed.emit(Pair(*(box.text() for box in self.boxes)))

    def _announce_word(self, side: int, place: int) -> None:
        if self.aligned and place < len(self.aligned.tokens[side]):  # else it is NULL
            self.word_clicked.emit(Word(self.aligned.tokens[side][place], side))
