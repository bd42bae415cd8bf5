"""A word, an n-gram or a sentence under the language model, word by word."""

import numpy as np
from PySide6.QtWidgets import QCheckBox, QLineEdit

from engine.lm.arpa import END_MARK
from engine.lm.lookup import Lookup
from engine.project.language_lookup import look_up_text
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.bars import Bars
from workbench.widgets.columns import Column
from workbench.widgets.controls import GAP, STRETCH, ElidedLabel, column, named, row
from workbench.widgets.segmented import Segmented
from workbench.widgets.table import Table

GUESSES = 7


class LanguagePanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.text = named(QLineEdit(), "Text to look up")
        self.unit = Segmented("Read as", {"sentence": "Sentence", "part": "Word or n-gram"})
        self.bigram = named(QCheckBox("NCD’s bigram"), "NCD’s bigram")
        self.table = Table("Word probabilities", self.state.jobs, "Type a word or a sentence.")
        self.total, self._where = ElidedLabel(kind="caption"), ElidedLabel(kind="caption")
        self.guesses = Bars("Likeliest words", GUESSES)
        self.guesses.setFixedWidth(260)
        self._where.setFixedHeight(26)
        self._lookup: Lookup | None = None
        header = row((self.text, 1), self.unit, self.bigram, self.table.save_button(), gap=GAP)
        beside = column(self._where, self.guesses, STRETCH, gap=4)
        self.setLayout(column(header, (row((self.table, 1), beside, gap=20), 1), self.total, gap=4))
        for signal in (self.text.textChanged, self.unit.chosen, self.bigram.toggled):
            signal.connect(lambda *_: self.refresh())
        self.table.row_selected.connect(self._guess)
        self.guesses.clicked.connect(self._write)

    @property
    def _text(self) -> str:
        return self.text.text() or (self.bench.focus.target if self.bench.focus else "")

    def refresh(self) -> None:
        text, whole, bigram = self._text, self.unit.value == "sentence", self.bigram.isChecked()
        self.text.setPlaceholderText(text[:200] or f"Any {self.state.languages[1]} text")
        self.ask(
            (text, whole, bigram) if text.strip() else None,
            lambda desk: look_up_text(
                desk.project, text, sentence=whole, guesses=GUESSES, bigram=bigram, raw=True
            ),
            self._show,
        )

    def _show(self, lookup: Lookup | None) -> None:
        self._lookup, steps = lookup, lookup.steps if lookup else []
        scores = np.array([step.log_probability for step in steps])
        columns = [
            Column("Word", [s.word + " (unknown)" * s.unknown for s in steps]),
            Column("Longest context seen", [" ".join(step.context) for step in steps]),
            Column("Probability", np.exp(scores), ".3g"),
            Column("Natural log", scores, ".2f"),
        ]
        self.table.set_columns(columns if steps else [])
        self.total.setText("")
        if lookup:
            total = f"{lookup.log_probability:.2f}".replace("-", "−")
            figures = f"log probability {total}  ·  perplexity {lookup.perplexity:,.1f}"
            self.total.setText(f"{lookup.order}-gram model  ·  {figures}")
        self._guess(None)

    def _guess(self, place: int | None) -> None:
        lookup = self._lookup
        if lookup and place is not None:
            self._where.setText(f"Likeliest in place of “{lookup.steps[place].word}”")
            self.guesses.set_words(lookup.steps[place].likeliest)
        else:
            self._where.setText("Likeliest next words" if lookup else "")
            self.guesses.set_words(lookup.next_words if lookup else ())

    def _write(self, word: str) -> None:
        if self._lookup and word != END_MARK:
            before = [step.word for step in self._lookup.steps[: self.table.current_row]]
            self.text.setText(" ".join([*(w for w in before if w != END_MARK), word]))
