"""Test rules: the score with and without each rule, and the sentences that it affects."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QProgressBar, QStackedWidget

from engine.core.jobs import Job, Progress
from engine.corpus.bitext import Bitext
from engine.corpus.read import read_corpus
from engine.decode.registry import DECODERS
from engine.project.project import Project
from engine.project.reading import reading_for
from engine.project.rules.trial import Effect, Trial, try_rules
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.columns import Column
from workbench.widgets.controls import button, split
from workbench.widgets.files import ask_to_open
from workbench.widgets.table import Table
from workbench.window.state import State
from workbench.wording import counted

_EXPLANATION = "A test set is translated with and without each rule, beside the others that are on."


class TrialView(QStackedWidget):
    def __init__(self, state: State, decoder: Callable[[], str]) -> None:
        super().__init__()
        self._state, self._decoder = state, decoder
        self._paths: Sequence[Path] = ()
        self._rule = ""
        self.trial: Trial | None = None
        self.waiting = EmptyState(
            "flask", "", "", ("Choose a test set…", self._choose), ("Cancel", self.cancel)
        )
        self._bar = QProgressBar(textVisible=False)
        self.effects = Table("Effect of each rule", state.jobs)
        self.sentences = Table("Sentences affected", state.jobs, "This rule changes no sentence")
        self.sentences.setWordWrap(True)
        self.sentences.verticalHeader().setDefaultSectionSize(46)
        other = button("Another test set…", self._choose, kind="link")
        self._summary = Card("Effect", (self.effects, 1), tools=(other, self.effects.save_button()))
        tools = (self.sentences.save_button(),)
        self._details = Card("Sentences affected", (self.sentences, 1), tools=tools)
        self.addWidget(Card("", (self.waiting, 1), self._bar))
        self.addWidget(split("rule trial", (self._summary, 1), (self._details, 1), vertical=True))
        self.effects.row_selected.connect(self._show_sentences)

    def start(self) -> None:
        project, paths, decoder = self._state.project, self._paths, self._decoder()
        assert project
        self._wait("Testing the rules…", _EXPLANATION, running=True)
        self._state.jobs.start(
            self,
            lambda: _tried(project, paths, decoder),
            self._show,
            progressed=self._advance,
            failed=lambda error: self._wait("The rules were not tested", str(error)),
        )

    def cancel(self) -> None:
        self._state.jobs.cancel(self)
        self._wait("The test was stopped", _EXPLANATION)

    def _choose(self) -> None:
        if paths := ask_to_open(self, "Choose a test set: one file with both sides, or two files"):
            self._paths = paths
            self.start()

    def _wait(self, title: str, text: str, running: bool = False) -> None:
        self.trial = None
        self.waiting.title.setText(title)
        self.waiting.text.setText(text)
        choose, cancel = self.waiting.buttons
        choose.setVisible(not running)
        cancel.setVisible(running)
        self._bar.setVisible(running)
        self._bar.setRange(0, 0)
        self.setCurrentIndex(0)

    def _advance(self, progress: Progress) -> None:
        if progress.task == "Testing rules":
            self._bar.setRange(0, int(progress.total or 0))
            self._bar.setValue(int(progress.done))

    def _show(self, trial: Trial) -> None:
        self.trial, effects = trial, _rows(trial)
        size = counted(len(trial.test), "sentence")
        self._summary.note.setText(f"{DECODERS[trial.decoder].title} on {trial.test.name}, {size}")
        gaps = [effect.difference for effect in effects]
        spans = ["{:+.2f} to {:+.2f}".format(*gap.interval).replace("-", "−") for gap in gaps]
        self.effects.set_columns(
            [
                Column("Rule", [effect.name for effect in effects]),
                Column("State", ["on" if effect.on else "off" for effect in effects], width=56),
                Column("BLEU without", np.array([each.without_rule for each in effects]), ".2f"),
                Column("With", np.array([effect.with_rule for effect in effects]), ".2f"),
                Column("Change", np.array([gap.difference for gap in gaps]), "+.2f"),
                Column("95% interval", spans, width=132),
                Column("p", np.array([gap.p_value for gap in gaps]), ".3f"),
                Column("Sentences", np.array([len(effect.affected) for effect in effects])),
                Column("Verdict", [effect.verdict for effect in effects], width=132),
            ]
        )
        had_focus = self.isAncestorOf(self.window().focusWidget())
        self.setCurrentIndex(1)
        if had_focus:
            self.effects.setFocus()
        self.show_rule(self._rule)

    def show_rule(self, name: str) -> None:
        self._rule = name
        if self.trial:
            row = next((n for n, each in enumerate(_rows(self.trial)) if each.name == name), 0)
            self.effects.select(row)
            self._show_sentences(row)

    def _show_sentences(self, row: int) -> None:
        assert self.trial
        effect = _rows(self.trial)[row]
        rows = effect.affected
        better, worse = (sum(sign * each.change > 0 for each in rows) for sign in (1, -1))
        self._details.note.setText(f"by {effect.name}: {better:,} score higher, {worse:,} lower")
        self.sentences.set_columns(
            [
                Column("Source", [each.source for each in rows]),
                Column("Without", [each.without_rule for each in rows]),
                Column("With", [each.with_rule for each in rows]),
                Column("Reference", [each.reference for each in rows]),
                Column("BLEU", np.array([each.change for each in rows]), "+.1f"),
            ]
        )


def _rows(trial: Trial) -> list[Effect]:
    return [trial.together, *trial.effects]


def _tried(project: Project, paths: Sequence[Path], decoder: str) -> Job[Trial]:
    test: Bitext | None = None
    if paths:
        test = yield from read_corpus(*paths, options=reading_for(project))
    return (yield from try_rules(project, test, decoder))
