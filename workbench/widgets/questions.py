"""Asking before something is lost."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Answer = QMessageBox.StandardButton
type Then = Callable[[], object]


def ask(
    parent: QWidget, title: str, question: str, detail: str, answers: dict[Answer, str | None]
) -> int:
    """The answer chosen; the first is the default. One with no label keeps the system's own."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle(title)
    box.setText(question)
    box.setInformativeText(detail)
    for answer, label in answers.items():
        button = box.addButton(answer)
        if label:
            button.setText(label)
    box.setDefaultButton(next(iter(answers)))
    chosen = box.exec()
    box.deleteLater()
    return chosen


def ask_before_losing(parent: QWidget, what: str, save: Then, discard: Then) -> None:
    answer = ask(
        parent,
        "Unsaved work",
        f"Save {what} first?",
        "Otherwise what you have trained or changed will be lost.",
        {Answer.Save: None, Answer.Discard: "Don’t save", Answer.Cancel: None},
    )
    if answer == Answer.Save:
        save()
    elif answer == Answer.Discard:
        discard()


def agrees_to_remove(parent: QWidget, what: str, detail: str) -> bool:
    answers = {Answer.Cancel: None, Answer.Yes: "Remove"}
    return ask(parent, "Remove", f"Remove {what} for good?", detail, answers) == Answer.Yes
