"""Typed words, their best pronunciations, and which letters each phone came from."""

import unicodedata

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.pronounce.model import Pronouncer, Pronunciation
from engine.pronounce.using import pronounce_words
from workbench.widgets.columns import Column
from workbench.widgets.controls import GAP, STRETCH, column, label, named, row
from workbench.widgets.fonts import phonetic_font
from workbench.widgets.heatmap import Heatmap
from workbench.widgets.heatmap_painter import Matrix
from workbench.widgets.table import Table
from workbench.window.state import State

COUNT = 3  # pronunciations of a word
MOST_WORDS = 50
LEAST_PROBABILITY = 0.01


class Trial(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._model: Pronouncer | None = None
        self._rows: list[tuple[str, Pronunciation]] = []
        self._answered_by: Pronouncer | None = None
        self.box = named(QLineEdit(placeholderText="Type some words", maxLength=2_000), "Words")
        self.warning = label(kind="warning", wrap=True)
        self.warning.hide()
        self.table = Table("Pronunciations", state.jobs, "")
        self.heatmap = Heatmap("Letters and phones")
        for view in self.table, self.heatmap:
            view.setFont(phonetic_font())
        self._heading = label(kind="heading")
        left = column(row((self.box, 1), self.table.save_button()), self.warning, (self.table, 1))
        right = column(row(self._heading, STRETCH, self.heatmap.save_button()), (self.heatmap, 1))
        self.setLayout(row((left, 1), (right, 1), gap=2 * GAP))
        self.box.textChanged.connect(self._ask)
        self.table.row_selected.connect(self._draw)

    @property
    def busy(self) -> bool:
        return bool(self._state.jobs.find(self))

    def show_model(self, model: Pronouncer | None) -> None:
        if model is not self._model:
            self._model = model
            self._ask()

    def _ask(self) -> None:
        model, words = self._model, list(dict.fromkeys(self.box.text().split()))
        if not model:
            self._state.jobs.cancel(self)
            self._show([])
            return
        # Punctuation round a word is not part of it.
        words = [bare for word in words if (bare := word.strip('.,;:!?…"«»“”()[]'))]
        notes = [f"Only the first {MOST_WORDS} words are shown."] * (len(words) > MOST_WORDS)
        del words[MOST_WORDS:]
        if unseen := model.alphabet.unseen("".join(words)):
            letters = " ".join(map(_shown, unseen[:12]))
            notes.append(f"Not seen in training, so read without accents or passed over: {letters}")

        self.table.placeholder = "Pronouncing…" if words else ""
        self.table.viewport().update()

        def show(answers: list[list[Pronunciation]]) -> None:
            self._answered_by = model
            self._show(
                [
                    (word, each)
                    for word, found in zip(words, answers, strict=True)
                    for each in found
                    if each is found[0] or np.exp(each.log_probability) >= LEAST_PROBABILITY
                ],
                " ".join(notes),
            )

        self._state.jobs.start(
            self,
            lambda: pronounce_words(model, words, COUNT, attention=True),
            show,
            failed=lambda error: self._show([], str(error)),
        )

    def _show(self, rows: list[tuple[str, Pronunciation]], warning: str = "") -> None:
        """The selection stays with its word, or else goes to the last word that has a sound."""
        selected, before = self.table.current_row, [word for word, _ in self._rows]
        self._rows, words = rows, [word for word, _ in rows]
        self.table.placeholder = ""
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        columns = [
            Column("Word", words),
            Column("Pronunciation", [" ".join(each.phones) for _, each in rows]),
            Column("P(phones | word)", np.exp([each.log_probability for _, each in rows]), ".3f"),
        ]
        self.table.set_columns(columns if rows else [])
        same = selected is not None and {*before} == {*words}
        last = next((word for word, each in reversed(rows) if each.phones), None)
        wanted = before[selected or 0] if same else last
        number = words.index(wanted) if wanted else None
        self.table.select(number)
        self._draw(number)

    def _draw(self, number: int | None) -> None:
        matrix, model = None, self._answered_by
        self._heading.setText("")
        if number is not None and model:
            word, (phones, _, attention) = self._rows[number]
            if attention is not None and phones:
                aligned = model.kind == "ngram"
                letters = list(map(_shown, model.alphabet.spell(word)))
                legend = "P(letter | phone)" if aligned else "Attention"
                matrix = Matrix(attention, phones, letters, legend=legend, upright=True)
                self._heading.setText(f"{'Alignment' if aligned else 'Attention'}: {word[:30]}")
        self.heatmap.set_matrix(matrix)


def _shown(letter: str) -> str:
    return f"◌{letter}" if unicodedata.category(letter).startswith("M") else letter
