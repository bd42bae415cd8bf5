"""The model as it learns: curves, watched words and a sample pair."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.align.model import AlignmentModel, PassScore
from workbench.pages.train.curves import Curve
from workbench.pages.train.error_curve import ErrorCurve
from workbench.pages.train.learned import Learned
from workbench.pages.train.snapshot import Snapshot, take_snapshot
from workbench.pages.train.watched_words import WatchedWords
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, button, column, row
from workbench.widgets.heatmap import Heatmap
from workbench.window.chores import Chore, rehearse
from workbench.window.requests import SOURCE, TARGET, Line, Word
from workbench.window.state import State


class Learning(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._model: AlignmentModel | None = None
        self._corpus = ""  # the fingerprint of the one that the watched words were chosen for
        self._words: list[str] | None = None
        self._turn = 0
        self._shown: object = None
        self._line: int | None = None
        self.curves = [
            Curve("Log-likelihood", "log_likelihood"),
            Curve("Perplexity", "perplexity", logarithmic=True),
        ]
        self._history: Sequence[PassScore] = ()
        self._drawings = [partial(self._draw, curve) for curve in self.curves]
        self.watched = WatchedWords()
        self.heatmap = Heatmap("Sample pair")
        tools = (
            button("", self._next_sample, icon="shuffle", kind="quiet", tip="Another pair"),
            button("", self._open_sample, icon="arrow-up-right", kind="quiet", tip="Open in Align"),
            self.heatmap.save_button(),
        )
        self._sample = Card("Sample pair", (self.heatmap, 1), tools=tools)
        self.errors = ErrorCurve(state)
        rows = [*self.curves, self.errors], [self.watched, self._sample]
        shared = [(row(*((card, 1) for card in cards), gap=GAP), 1) for cards in rows]
        self.setLayout(column(*shared, gap=GAP))
        state.changed.connect(lambda: self.errors.read_gold() if self._shown else None)
        self.watched.edited.connect(self._watch_typed_words)
        self.watched.word_clicked.connect(state.show)
        self.heatmap.word_clicked.connect(self._open_word)

    def chores(self) -> list[Chore]:
        return [*(partial(getattr, each, "plot") for each in self.curves), partial(rehearse, self)]

    def showEvent(self, event: QShowEvent) -> None:
        self.errors.read_gold()

    def show_learned(self, learned: Learned, stage: str) -> None:
        model = learned.models.get(stage)
        self.errors.show_model(model, stage)
        if model is None or (model, self._state.overview) != self._shown:
            self._shown = model, self._state.overview
            self._show_model(model)

    def _show_model(self, model: AlignmentModel | None) -> None:
        state, project = self._state, self._state.project
        self._model = model
        self.watched.note.setText(state.overview.probability(TARGET))
        self._sample.note.setText(f"by {state.overview.probability(SOURCE)}")
        if project and project.fingerprint("corpus") != self._corpus:
            self._corpus, self._words, self._turn = project.fingerprint("corpus"), None, 0
            self.watched.set_words([])
        if not (model and project):
            state.jobs.cancel(self)
            self._show(None)
        elif not state.jobs.find(self):  # else `_show` catches up: passes may outrun snapshots
            words, turn = self._words, self._turn
            state.jobs.start(self, lambda: take_snapshot(project, model, words, turn), self._show)

    def _show(self, snapshot: Snapshot | None) -> None:
        self._history = snapshot.model.history if snapshot else ()
        self._state.chores.do(self._drawings)
        self.watched.show_translations(snapshot.translations if snapshot else [])
        self.heatmap.set_matrix(snapshot.matrix if snapshot else None)
        self._line = snapshot.line if snapshot else None
        if snapshot and self._words is None:
            self._words = snapshot.words
            self.watched.set_words(snapshot.words)
        if snapshot and snapshot.model is not self._model:
            self._show_model(self._model)

    def _draw(self, curve: Curve) -> None:
        curve.show_history(self._history, self._state.overview)

    def _redo(self) -> None:
        self._state.jobs.cancel(self)
        self._show_model(self._model)

    def _watch_typed_words(self) -> None:
        self._words = self.watched.words
        self._redo()

    def _next_sample(self) -> None:
        self._turn += 1
        self._redo()

    def _open_sample(self) -> None:
        if self._line is not None:
            self._state.show(Line(self._line))

    def _open_word(self, side: int, place: int) -> None:
        if matrix := self.heatmap.matrix:
            self._state.show(Word((matrix.rows, matrix.columns)[side][place], side))
