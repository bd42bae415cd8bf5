"""A model's errors on the dev or the test words."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.core.files import save_lines
from engine.core.jobs import Job
from engine.pronounce.lexicon import Lexicon
from engine.pronounce.model import Pronouncer
from engine.pronounce.scores import Scores, confused
from engine.pronounce.using import evaluate_pronouncer
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import GAP, STRETCH, ElidedLabel, button, column, label, named, row
from workbench.widgets.fonts import phonetic_font
from workbench.widgets.marked_cells import MarkedCells
from workbench.widgets.marked_text import DIFFERENT, Mark
from workbench.widgets.table import Table
from workbench.window.state import State

NO_PHONE = "(none)"
CONFUSIONS_WIDTH = 260


class Findings(NamedTuple):
    scores: Scores
    figures: str
    seen: int  # of the words, in training
    wrong: list[int]
    confusions: dict[tuple[str, str], list[int]]  # the words that have each, commonest first


def _examine(model: Pronouncer, words: Lexicon, learnt: Lexicon | None) -> Job[Findings]:
    scores = yield from evaluate_pronouncer(model, words)
    wrong = [number for number, verdict in enumerate(scores.verdicts) if verdict.edits]
    confusions: dict[tuple[str, str], list[int]] = {pair: [] for pair, _ in scores.confusions()}
    for number in wrong:
        for pair in confused(scores.verdicts[number]):
            confusions[pair].append(number)
    seen = sum(word in learnt.pronunciations for word in words.pronunciations) if learnt else 0
    figures = f"Word error {scores.word_error:.2f}%  ·  Phone error {scores.phone_error:.2f}%"
    return Findings(scores, figures, seen, wrong, confusions)


class Errors(QWidget):
    word_chosen = Signal(str)

    def __init__(self, state: State, role: str) -> None:
        super().__init__()
        self._state, self._role = state, role
        self._asked: tuple[Pronouncer | None, Lexicon | None] = None, None
        self._found: Findings | None = None
        self.figures, self.count = label(kind="subtitle"), ElidedLabel(kind="caption")
        self.warning = label(kind="warning", wrap=True)
        self.warning.hide()
        self.only_wrong = named(QCheckBox("Wrong only"), "Wrong only")
        self.only_wrong.setChecked(True)
        tip = "Save every word with its predicted phones, as word<TAB>p h o n e s"
        self._export = button("Export…", self._ask_to_export, kind="link", tip=tip)
        self.words = Table(f"{role.title()} words", state.jobs, "")
        self.confusions = Table("Confusions", state.jobs, "")
        self.confusions.setFixedWidth(CONFUSIONS_WIDTH)
        for table in self.words, self.confusions:
            table.setFont(phonetic_font())
        MarkedCells(self.words, self._marks)
        self.search = self.words.filter_box("Search the words")
        left = column(
            row((self.search, 1), self.only_wrong, self._export, self.words.save_button()),
            (self.words, 1),
        )
        heading = label("Commonest confusions", "heading")
        heading.setMinimumHeight(self.search.sizeHint().height())
        right = column(row(heading, STRETCH, self.confusions.save_button()), (self.confusions, 1))
        tables = row((left, 1), right, gap=2 * GAP)
        self.setLayout(
            column(row(self.figures, (self.count, 1), gap=GAP), self.warning, (tables, 1))
        )
        self.only_wrong.toggled.connect(self._filter)
        self.confusions.row_selected.connect(self._show_confusion)
        self.words.row_activated.connect(self._choose)

    @property
    def busy(self) -> bool:
        return bool(self._state.jobs.find(self))

    def show_model(self, model: Pronouncer | None, words: Lexicon, learnt: Lexicon | None) -> None:
        if (model, words) == self._asked:
            return
        self._state.jobs.cancel(self)
        self._blank()
        self._asked = model, words
        if model:
            self.count.setText("Scoring…")
            task = self._state.jobs.start(
                self, lambda: _examine(model, words, learnt), self._show, title="Scoring"
            )
            task.cancelled.connect(self._blank)

    def _blank(self) -> None:
        """Another model's errors must not pass for this one's."""
        self._found, self._asked = None, (None, None)
        self._export.setEnabled(False)
        self.warning.hide()
        for text in self.figures, self.count:
            text.setText("")
        for table in self.words, self.confusions:
            table.placeholder = ""
            table.set_columns([])

    def _show(self, found: Findings) -> None:
        self._found, verdicts = found, found.scores.verdicts
        self.figures.setText(found.figures)
        self.count.setText(f"{len(found.wrong):,} of {len(verdicts):,} words are wrong")
        self.warning.setText(f"{found.seen:,} of these words were also trained on.")
        self.warning.setVisible(bool(found.seen))
        self._export.setEnabled(True)
        self.words.placeholder = "Nothing matches" if found.wrong else "No word is wrong"
        self.words.set_columns(
            [
                Column("Word", Computed(len(verdicts), lambda n: verdicts[n].word)),
                Column(
                    "Expected", Computed(len(verdicts), lambda n: " ".join(verdicts[n].expected))
                ),
                Column(
                    "Predicted", Computed(len(verdicts), lambda n: " ".join(verdicts[n].predicted))
                ),
            ]
        )
        self.confusions.set_columns(
            [
                Column("Expected", [expected or NO_PHONE for expected, _ in found.confusions]),
                Column("Predicted", [predicted or NO_PHONE for _, predicted in found.confusions]),
                Column("Times", np.array(list(map(len, found.confusions.values())), int)),
            ]
        )
        self._filter()

    def _filter(self) -> None:
        if self._found:
            self.confusions.select(None)
            only_wrong = self.only_wrong.isChecked()
            self.words.set_subset(np.array(self._found.wrong, int) if only_wrong else None)

    def _show_confusion(self, number: int) -> None:
        if self._found:
            self.words.set_subset(np.unique(list(self._found.confusions.values())[number]))

    def _choose(self, number: int) -> None:
        if self._found:
            self.word_chosen.emit(self._found.scores.verdicts[number].word)

    def _marks(self, number: int, place: int) -> Iterator[Mark]:
        if self._found and place:
            verdict = self._found.scores.verdicts[number]
            phones = verdict.expected if place == 1 else verdict.predicted
            for edit in verdict.edits:
                if (wrong := edit[place - 1]) is not None:
                    start = sum(map(len, phones[:wrong])) + wrong
                    yield Mark(start, start + len(phones[wrong]), DIFFERENT)

    def _ask_to_export(self) -> None:
        if found := self._found:
            lines = (f"{each.word}\t{' '.join(each.predicted)}" for each in found.scores.verdicts)
            name, kinds = f"{self._role}-output.tsv", {"tsv": "Tab-separated text"}
            self._state.files.export("Export", name, kinds, partial(save_lines, lines))
