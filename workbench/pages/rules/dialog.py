"""The rules of a project: switch them, write your own, watch them work, and test them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QStackedWidget, QWidget

from engine.assist.rules.entries import RuleError
from engine.assist.rules.model import Rule
from engine.core.jobs import Job
from engine.decode.registry import DECODERS
from engine.project.project import Project
from engine.project.rules.book import RuleBook
from engine.project.rules.preview import Previewed, preview_rules
from workbench.pages.rules.code import RuleCode
from workbench.pages.rules.preview import LONGEST_TEXT, Preview
from workbench.pages.rules.rule_list import RuleList
from workbench.pages.rules.trial import TrialView
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, STRETCH, button, column, label, row, split
from workbench.widgets.segmented import Segmented
from workbench.window.state import State

PAUSE_MILLISECONDS = 300
EXAMPLE = """\
# A class lists words and *endings.
class colour = noir rouge *âtre

before colour-first: It goes first.
  le|un [ * <colour> ] -> $2 $1

after british: Our spelling.
  color -> colour"""
_KEY = (
    "a|b either · * any word · *ing ending · <class> · !a not · a? optional · ^ start · $ end · "
    '[ ] the part replaced · $1 its first word · "…" already translated'
)


class _Shown(NamedTuple):
    rules: list[Rule]
    on: list[Rule]
    sentences: list[Previewed]


class RulesDialog(QDialog):
    """Everything is kept in the project as it is done, so there is nothing to confirm."""

    changed = Signal()  # translations may come out differently now

    def __init__(self, parent: QWidget, state: State, text: str, decoder: str) -> None:
        super().__init__(parent)
        assert state.project
        self.setWindowTitle("Rules")
        self._state, self._project = state, state.project
        ready = {name: DECODERS[name].title for name in self._project.decoders}
        self.decoder = Segmented("Decoder", ready)
        self.decoder.set_value(decoder)
        self.view = Segmented("View", {"write": "Write", "test": "Test rules"})
        self.list, self.preview = RuleList(), Preview()
        self.code, self.shipped = RuleCode("Your rules"), RuleCode("Shipped rule", editable=False)
        self.mistake = label(kind="warning", wrap=True)
        self.trial = TrialView(state, lambda: self.decoder.value)
        self._lay_out()
        self.resize(parent.window().size() * 0.94)
        self.preview.source.setPlainText(text[:LONGEST_TEXT])

        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._save)
        self.preview.source.textChanged.connect(self._refresh)
        self.list.switched.connect(self._switch)
        self.list.chosen.connect(self._choose)
        self.decoder.chosen.connect(self._reconsider)
        self.view.chosen.connect(self._turn)
        self.code.setReadOnly(True)
        self._start("load", lambda book: (book.text, book.unfinished_text), self._take_text)

    def _lay_out(self) -> None:
        reset = button("Defaults", self._reset, kind="link", tip="Only the rules that help")
        self._list_card = Card("On", (self.list, 1), tools=(reset,))
        self._list_card.setFixedWidth(236)
        example = button("Add an example", lambda: self.code.add(EXAMPLE), kind="link")
        key = label(_KEY.replace(" ", "\xa0").replace("\xa0·\xa0", "      "), "caption", wrap=True)
        own = Card("Your rules", (self.code, 1), self.mistake, key, tools=(example,))
        copy = button("Edit a copy", lambda: self.code.add(self.shipped.toPlainText()), kind="link")
        self._shipped_card = Card("Shipped", (self.shipped, 1), tools=(copy,))
        texts = split("rule texts", (own, 3), (self._shipped_card, 2), vertical=True)
        self._views = QStackedWidget()
        self._views.addWidget(split("rules", (texts, 1), (self.preview, 1)))
        self._views.addWidget(self.trial)
        done = button("Done", self.accept, kind="primary")
        header = row(label("Rules", "title"), self.view, STRETCH, self.decoder, done, gap=GAP)
        layout = column(header, (row(self._list_card, (self._views, 1), gap=GAP), 1), gap=GAP)
        layout.setContentsMargins(20, 16, 20, 20)
        self.setLayout(layout)
        self.mistake.hide()
        self._shipped_card.hide()
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)

    def done(self, result: int) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._save()
        self._state.jobs.cancel(self.trial)
        super().done(result)

    def _start(
        self, key: object, work: Callable[[RuleBook], object], then: Callable[..., object]
    ) -> None:
        project = self._project
        self._state.jobs.start(
            (RulesDialog, key), lambda: work(RuleBook(project)), then, failed=self._show_mistake
        )

    # Changing

    def _take_text(self, texts: tuple[str, str | None]) -> None:
        text, unfinished = texts
        self.code.setPlainText(text if unfinished is None else unfinished)
        self.code.setReadOnly(False)
        self.code.setPlaceholderText("after my-rule: What it does.\n  old words -> new words")
        self.code.textChanged.connect(self._pause.start)
        self.code.setFocus()
        self._refresh()
        if unfinished is not None:
            self._save()

    def _save(self) -> None:
        self._start("save", partial(_saved, self.code.toPlainText()), self._take_mistake)

    def _take_mistake(self, mistake: RuleError | None) -> None:
        self.code.mark_line(mistake.line if mistake else None)
        self._show_mistake(mistake)
        self._announce()

    def _show_mistake(self, error: Exception | None) -> None:
        text = str(error)
        if isinstance(error, RuleError):
            text = f"Line {error.line:,}: {error.problem}. {error.remedy}"
        self.mistake.setText(text if error else "")
        self.mistake.setVisible(bool(error))

    def _switch(self, name: str, on: bool) -> None:
        decoder = self.decoder.value
        self._start(
            (decoder, name), lambda book: book.switch([name], [decoder], on), self._announce
        )

    def _reset(self) -> None:
        names, decoder = list(self.list.rules), self.decoder.value
        self._start("reset", lambda book: book.switch(names, [decoder], None), self._announce)

    def _announce(self, _: object = None) -> None:
        self.changed.emit()
        if self.isVisible():
            self._reconsider()

    # Showing

    def _reconsider(self) -> None:
        self._refresh()
        if self.view.value == "test":
            self.trial.start()

    def _turn(self, view: str) -> None:
        self._views.setCurrentIndex(view == "test")
        if view == "test":
            self.trial.start()
        else:
            self._state.jobs.cancel(self.trial)

    def _choose(self) -> None:
        if (rule := self.list.current) and not rule.shipped:
            self.code.go_to_line(rule.line)
        self.trial.show_rule(rule.name if rule else "")
        self._refresh()

    def _refresh(self) -> None:
        chosen = self.list.current.name if self.list.current else ""
        work = partial(_shown, self._project, self.preview.text, self.decoder.value, chosen)
        self._start("show", work, self._show)

    def _show(self, shown: _Shown) -> None:
        self.list.show_rules(shown.rules, shown.on)
        self._list_card.title.setText(f"On for {DECODERS[self.decoder.value].title}")
        rule = self.list.current
        note = f"with {rule.name}, which is off" if rule and rule not in shown.on else ""
        self.preview.show_sentences(shown.sentences, rule.name if rule else "", note)
        self._shipped_card.setVisible(bool(rule and rule.shipped))
        if rule and rule.shipped and rule.text != self.shipped.toPlainText():
            self.shipped.setPlainText(rule.text)


def _saved(text: str, book: RuleBook) -> RuleError | None:
    """A text with a mistake is kept too, but the last good one stays in force."""
    try:
        book.write(text)
    except RuleError as mistake:
        book.keep_unfinished(text)
        return mistake
    return None


def _shown(project: Project, text: str, decoder: str, chosen: str, book: RuleBook) -> Job[_Shown]:
    rules = book.rules()
    on = book.switched_on(decoder, rules)
    previewed = [rule for rule in rules if rule in on or rule.name == chosen]
    return _Shown(rules, on, (yield from preview_rules(project, text, decoder, previewed)))


def open_rules(
    parent: QWidget, state: State, text: str, decoder: str, changed: Callable[[], object]
) -> RulesDialog:
    for earlier in parent.findChildren(RulesDialog):  # kept until now, for its last saving
        earlier.deleteLater()
    dialog = RulesDialog(parent, state, text, decoder)
    dialog.changed.connect(changed)
    dialog.open()
    return dialog
