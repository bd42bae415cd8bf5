"""Asking what a report should show, and saving it."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from engine.core.jobs import Job
from engine.evaluate.evaluation import Evaluation
from engine.project.evaluating.report import USUAL_LINES, compose_report
from engine.project.project import Project
from workbench.report_file import KINDS, save_report
from workbench.widgets.controls import STRETCH, button, column, label, named, row
from workbench.window.state import State


def write_report(
    project: Project | None, evaluation: Evaluation, path: Path, **contents: Any
) -> Job[None]:
    yield from save_report((yield from compose_report(project, evaluation, **contents)), path)


class ReportDialog(QDialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(parent)
        self.setWindowTitle("Report")
        self._state = state
        self._evaluation: Evaluation
        self.title = named(QLineEdit(placeholderText="Translation report"), "Title")
        self.words = named(QLineEdit(placeholderText="Punctuation and frequent words"), "Words")
        self.first, self.last = (named(QSpinBox(minimum=1), f"{n} line") for n in ("First", "Last"))
        self.last.setValue(USUAL_LINES.stop)
        self.first.valueChanged.connect(self.last.setMinimum)
        form = QFormLayout()
        form.addRow("Title", self.title)
        form.addRow("Translations of the words", self.words)
        form.addRow("Lines to show", row(self.first, label("to"), self.last, STRETCH))
        about = "Scores, errors, corpus, settings, curves and experiments, as HTML or PDF."
        save = button("Save…", self.accept, kind="primary")
        save.setDefault(True)
        buttons = row(STRETCH, button("Cancel", self.reject), save)
        layout = column(label(about, "muted"), form, buttons, gap=16)
        layout.setContentsMargins(20, 18, 20, 18)
        self.setLayout(layout)
        self.accepted.connect(self._save)

    def ask(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation
        for box in (self.first, self.last):
            box.setMaximum(len(evaluation.test))
        self.open()

    def _save(self) -> None:
        state, evaluation, project = self._state, self._evaluation, self._state.project
        title, words = self.title.text(), self.words.text()
        lines = range(self.first.value() - 1, self.last.value())
        write = partial(write_report, project, evaluation, title=title, words=words, lines=lines)
        state.files.export("Save the report", "report", KINDS, write)
