"""What was understood of the chosen files, before they become the project's corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.bitext import Bitext
from engine.corpus.files.names import source_first
from engine.corpus.options import ReadOptions
from engine.corpus.read import corpus_name, understand, with_languages
from engine.corpus.reading import OneSide, Part, Reading, Unclear, UnequalFiles
from engine.corpus.text.languages import language_name
from workbench.pages.corpus.reading_form import ReadingForm, column_title
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.columns import Column
from workbench.widgets.controls import GAP, STRETCH, button, label, named, row
from workbench.widgets.files import ask_to_open
from workbench.widgets.fonts import missing_font
from workbench.widgets.table import Table
from workbench.window.remedies import in_window_terms
from workbench.window.state import State
from workbench.wording import counted

MOST_NOTES = 4


def _read(paths: Sequence[Path], options: ReadOptions) -> Job[Reading]:
    reading = yield from understand(*paths, options=options)
    return replace(reading, bitext=with_languages(reading.bitext))


class Preview(QWidget):
    changed = Signal()
    pairing_asked = Signal(object)

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAccessibleName("Check what was understood")
        self._state = state
        self._paths: list[Path] = []
        self._options = ReadOptions()
        self._reading: Reading | None = None
        self._refusal: MotamotError | None = None
        self.form = ReadingForm()
        self.tokenized = named(
            QCheckBox("Already tokenized"), "Already tokenized", "Split at spaces, change nothing."
        )
        self.files = label("", "caption", wrap=True)
        self.notes = label("", "caption", wrap=True)
        self.question = label("", "warning", wrap=True)
        add = button("Add files…", self._add_files, kind="link")
        settings = Card(
            "Files", self.files, self.form, self.tokenized, self.notes, STRETCH, tools=(add,)
        )
        settings.body.setSpacing(12)
        settings.setFixedWidth(350)
        self.table = Table("Preview", state.jobs, "Reading…")
        self.refused = EmptyState(
            "warning",
            "",
            "",
            ("Pair their sentences", lambda: self.pairing_asked.emit(self._refusal)),
        )
        self._pairs = Card("Pairs", self.question, (self.table, 1), (self.refused, 1))
        self.setLayout(row(settings, (self._pairs, 1), gap=GAP))
        self.form.changed.connect(lambda options: self.open(self._paths, options))

    @property
    def ready(self) -> bool:
        return self._reading is not None

    @property
    def awaits_translation(self) -> bool:
        return isinstance(self._refusal, OneSide) and len(self._paths) == 1

    @property
    def name(self) -> str:
        return corpus_name(self._paths)

    def bitext(self) -> Bitext:
        assert self._reading
        return self._reading.bitext

    def open(self, paths: Sequence[Path], options: ReadOptions) -> None:
        if list(paths) != self._paths:
            self._options = options
            self._show(None, (), [])
        self._paths, self._options, self._reading = list(paths), options, None
        self._refusal = None
        names = [path.name for path in paths]
        self.files.setText(
            "\n".join(names if len(names) < 5 else [*names[:3], f"and {len(names) - 3} more"])
        )
        self.changed.emit()
        task = self._state.jobs.start(
            self, lambda: _read(paths, options), self._take, title="Reading", failed=self._refuse
        )
        task.cancelled.connect(lambda: self._pairs.note.setText("Reading was cancelled"))
        self._pairs.note.clear()

    def add(self, paths: Sequence[Path]) -> None:
        every = list(dict.fromkeys([*self._paths, *paths]))
        self.open(source_first(every), replace(self._options, columns=None))

    def forget(self) -> None:
        self._paths, self._reading, self._refusal = [], None, None
        self.table.set_columns([])

    def _add_files(self) -> None:
        if paths := ask_to_open(self, "Add to the corpus"):
            self.add(paths)

    def _take(self, reading: Reading) -> None:
        self._reading, bitext = reading, reading.bitext
        columns = [
            Column("Line", np.arange(1, len(bitext) + 1), width=84),
            Column(language_name(bitext.source_language) or "Source", bitext.source),
            Column(language_name(bitext.target_language) or "Target", bitext.target),
        ]
        self._show(reading.parts[0], reading.notes, columns)
        parts = f" in {len(reading.parts)} parts" if len(reading.parts) > 1 else ""
        self._pairs.note.setText(counted(len(bitext), "pair") + parts)
        self._ask(missing_font(bitext.source_language, bitext.target_language))

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, MotamotError):
            self._state.report(error)
        elif isinstance(error, Unclear) and (part := error.part):
            columns = [
                Column(column_title(part, n), c.examples) for n, c in enumerate(part.columns)
            ]
            self._show(part, (), columns)
            self._ask(f"{self._plain(error.cause)} Choose on the left which to read.")
        else:
            self._refusal, unequal = error, isinstance(error, UnequalFiles)
            self._show(None, (), [])
            offer = "If one translates the other, Motamot can find which sentences go together."
            self.refused.title.setText(_TITLES.get(type(error), "This cannot be read"))
            self.refused.text.setText(
                self._plain(f"{error.cause} {offer if unequal else error.remedy}")
            )
            self.refused.buttons[0].setVisible(unequal)
            self.table.hide()
            self.refused.show()

    def _show(self, part: Part | None, notes: Sequence[str], columns: list[Column]) -> None:
        stated = self._reading.bitext if self._reading and part else self._options
        alone = not self._reading or len(self._reading.parts) == 1
        self.form.describe(
            self._options, part, (stated.source_language, stated.target_language), alone
        )
        more = [f"And {len(notes) - MOST_NOTES:,} more notes."] if len(notes) > MOST_NOTES else []
        self.notes.setText(self._plain("\n\n".join([*notes[:MOST_NOTES], *more])))
        named(self.notes, "Notes", self._plain("\n".join(notes[:40])) if more else "")
        self.table.set_columns(columns)
        self.table.show()
        self.refused.hide()
        self._ask(None)
        self.changed.emit()

    def _ask(self, question: object) -> None:
        self.question.setText(str(question or ""))
        self.question.setVisible(bool(question))

    def _plain(self, message: str) -> str:
        """A message without the folders of its files, and with the form's names for options."""
        for path in self._paths:
            message = message.replace(str(path), path.name)
        return in_window_terms(message, beside_the_form=True)


_TITLES: dict[type, str] = {
    UnequalFiles: "These files are not line-parallel",
    OneSide: "Now add its translation",
}
