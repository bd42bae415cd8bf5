"""The alignment error rate on the project's gold links, pass by pass."""

from functools import partial

from engine.align.em import FinishedPass
from engine.align.model import AlignmentModel, PassScore
from engine.core.jobs import Job, Progress, finish
from engine.evaluate.alignment_error import Gold, model_error
from engine.project.aligning.gold import stored_gold
from engine.project.project import Project
from workbench.pages.alignments import MODEL_STAGES
from workbench.pages.train.curves import mark_chain
from workbench.widgets.controls import button
from workbench.widgets.plot_card import PlotCard
from workbench.window.state import State
from workbench.wording import counted

MOST_WAITING = 16  # models; each holds its tables, so older ones are dropped

type Rates = dict[tuple[PassScore, ...], float]  # a model is known by its history


def rate(project: Project, gold: Gold, model: AlignmentModel) -> Rates:
    return {model.history: finish(model_error(model, project["corpus"].pairs, gold)).aer}


def replay(project: Project, gold: Gold, stage: str) -> Job[Rates]:
    """Earlier passes are not stored, so train a copy of the project again, and drop it."""
    rates: Rates = {}
    for progress in project.changed(None, **{stage: None}).train([], [stage]):
        if isinstance(progress.milestone, FinishedPass):
            rates |= rate(project, gold, progress.milestone.model)
        yield Progress(progress.task, progress.done, progress.total)
    return rates


class ErrorCurve(PlotCard):
    """It shows only while there are gold links. Passes are scored one by one, as they come."""

    def __init__(self, state: State) -> None:
        self._replay = button(
            "All passes", self._score_all, kind="link", tip="Train a copy, to score each pass"
        )
        super().__init__("AER", "Pass", name="AER by pass", tools=(self._replay,))
        self.rates: Rates = {}
        self._state = state
        self._gold: Gold = {}
        self._training = ""  # the fingerprint of the pairs that the rates are for
        self._waiting: list[AlignmentModel] = []
        self._model: AlignmentModel | None = None
        self._stage = ""
        state.training_progressed.connect(self._follow)
        self.hide()

    def read_gold(self) -> None:
        project = self._state.project
        if project and project.has("corpus"):
            work = partial(stored_gold, project)
            self._state.jobs.start("gold links", work, partial(self._take_gold, project))
        else:
            self._state.jobs.cancel("gold links")
            self.hide()

    def show_model(self, model: AlignmentModel | None, stage: str) -> None:
        self._model, self._stage = model, stage
        self._score_next()

    def _take_gold(self, project: Project, gold: Gold) -> None:
        if (gold, project.fingerprint("training")) != (self._gold, self._training):
            self._gold, self._training, self.rates = gold, project.fingerprint("training"), {}
            for key in (self, self._replay):
                self._state.jobs.cancel(key)
        self.setVisible(bool(gold))
        self._score_next()

    def _follow(self, progress: Progress) -> None:
        milestone = progress.milestone
        if isinstance(milestone, FinishedPass) and progress.stage in MODEL_STAGES:
            self._waiting = [*self._waiting[1 - MOST_WAITING :], milestone.model]
            self._score_next()

    def _score_next(self) -> None:
        jobs, project = self._state.jobs, self._state.project
        if jobs.find(self) or jobs.find("gold links"):
            return
        if not (project and self._gold and project.fingerprint("training") == self._training):
            self._waiting = []
            return
        models = filter(None, [*self._waiting, self._model])
        self._waiting = [m for m in dict.fromkeys(models) if m.history not in self.rates]
        if self._waiting:
            jobs.start(self, partial(rate, project, self._gold, self._waiting.pop(0)), self._take)
        self._draw()

    def _score_all(self) -> None:
        if project := self._state.project:
            work = partial(replay, project, self._gold, self._stage)
            self._state.jobs.start(self._replay, work, self._take, title="Scoring every pass")

    def _take(self, rates: Rates) -> None:
        self.rates |= rates
        self._score_next()

    def _draw(self) -> None:
        history = self._model.history if self._model else ()
        passes = [n for n in range(1, len(history) + 1) if history[:n] in self.rates]
        percents = [100 * self.rates[history[:n]] for n in passes]
        name = f"Both directions, on {counted(len(self._gold), 'gold pair')}"
        if name not in self.plot.series:
            self.plot.clear()
        self.plot.set_curve(name, passes, percents, 2)
        self.plot.item.setYRange(0, max(percents, default=0) * 1.15 or 100, padding=0)
        mark_chain(self.plot, history)
        self.note.setText(f"{percents[-1]:.1f}%" if percents else "")
        self._replay.setVisible(len(passes) < len(history) and not self._state.training)
