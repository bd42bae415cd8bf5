"""A test set through the chosen systems. It runs whenever its results are out of date."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu

from engine.corpus.bitext import Bitext
from engine.decode.registry import DECODERS
from engine.evaluate.evaluation import Evaluation, TestSet
from engine.project.evaluating.runs import Run
from workbench.pages.evaluate.lineup import Lineup, Outcome, read_test_set
from workbench.pages.evaluate.report import ReportDialog
from workbench.pages.evaluate.results import Results
from workbench.pages.evaluate.sentences import Sentences
from workbench.pages.page import Page
from workbench.widgets.cards import EmptyState
from workbench.widgets.controls import button, literal
from workbench.widgets.files import ask_to_open
from workbench.widgets.menu_button import MenuButton, add_item
from workbench.window.chores import Chore
from workbench.window.requests import Files, Start
from workbench.window.state import State
from workbench.wording import counted


class EvaluatePage(Page):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._lineup, self._outcome = Lineup(), Outcome()
        self._asked: object = None
        self._basis: object = None
        self._owner: object = None  # the project and test set that the lineup was chosen for
        self.results = Results(state)
        systems = MenuButton("Systems", self._list_systems)
        test_sets = MenuButton("Test set", self._list_test_sets)
        report = button("Report…", self._ask_for_report, icon="file-text")
        self.lay_out("Evaluate", (self.results, 1), tools=(systems, test_sets, report))
        self.results.run_wanted.connect(self._compare_with)
        self.results.run_forgotten.connect(self._forget)

        pairs = ("Choose a test set…", self._ask_for_pairs)
        self.no_model = EmptyState(
            "target",
            "Measure translations",
            "Train a model to evaluate its decoders. Or compare the output of any other systems "
            "with a reference: that needs no model.",
            ("Train a model", self._get_a_model),
            ("Choose a reference…", self._ask_for_reference),
            pairs,
        )
        self.no_test_set = EmptyState(
            "target",
            "Choose a test set",
            "Sentences with their translations, which the model has not been trained on: "
            "two parallel files, or one that holds both. You can also drop them here.",
            pairs,
        )
        self.no_system = EmptyState(
            "target",
            "Add a system",
            "One file or more, each with a line of translation for each line of the reference.",
            ("Add output files…", self._ask_for_files),
            pairs,
        )
        self._running = EmptyState("hourglass", "Evaluating…", "The scores will appear here.")
        self.stopped = EmptyState(
            "target",
            "The evaluation was stopped",
            "Run it again, or choose a smaller test set.",
            ("Evaluate", lambda: self._choose(replace(self._lineup))),
            pairs,
        )

    @property
    def evaluation(self) -> Evaluation | None:
        return self.results.evaluation

    @property
    def sentences(self) -> Sentences:
        return self.results.sentences

    @cached_property
    def report(self) -> ReportDialog:
        return ReportDialog(self, self.state)

    def chores(self) -> list[Chore]:
        return [*self.results.chores(), *super().chores()]

    def refresh(self) -> None:
        project = self.state.project
        owner = project and (project.edits, project.fingerprint("test"))
        if owner != self._owner:
            self._owner, self._lineup = owner, self._lineup.for_test_set(None)
        lineup = self._lineup
        decoders = lineup.decoders_of(project)
        models = project and [project.decoder_fingerprint(name) for name in project.decoders]
        self.takes_files = bool(models or lineup.test)
        if (asked := (owner, lineup, models)) == self._asked:
            return
        still_true = self._basis == (owner, lineup.test, models)
        self._asked, self._basis = asked, (owner, lineup.test, models)
        self.state.jobs.cancel(self)
        if not self.takes_files:
            self._take(Outcome())
            return
        if not still_true or self.empty:  # another choice of systems leaves the scores standing
            self._show_nothing(self._running)
        work = partial(lineup.evaluate, project, decoders)
        task = self.state.jobs.start(self, work, self._take, title="Evaluating")
        task.cancelled.connect(lambda: self._show_nothing(self.stopped))
        task.failed.connect(lambda: self._show_nothing(self.stopped))

    def receive(self, request: object) -> None:
        if isinstance(request, Files):
            project, test = self.state.project, self._outcome.test
            self._read(partial(self._lineup.with_dropped, project, test, request.paths))

    def find_text(self) -> None:
        self.sentences.filter.setFocus()

    def _take(self, outcome: Outcome) -> None:
        self._outcome = outcome
        if outcome.test is None:
            self._show_nothing(self.no_test_set if self.takes_files else self.no_model)
        elif outcome.evaluation is None:
            self._show_nothing(self.no_system)
        else:
            sizes = [counted(len(outcome.test), "sentence")]
            sizes += [f"{n} references"] if (n := len(outcome.test.references)) > 1 else []
            self.subtitle.setText("  ·  ".join([outcome.test.name, *sizes]))
            self.show_empty(None)
            self.results.kept_runs = outcome.runs
            self.results.show_evaluation(outcome.evaluation)

    def _show_nothing(self, empty: EmptyState) -> None:
        self.results.show_evaluation(None)
        self.show_empty(empty)

    def _choose(self, chosen: Lineup | Bitext) -> None:
        if isinstance(chosen, Lineup):
            self._lineup = chosen
        elif self.state.project and self.state.project.decoders:
            self.state.change(test=chosen)
        else:
            self._lineup = self._lineup.for_test_set(TestSet.of(chosen))
        self.outdate()

    # Systems

    def _list_systems(self, menu: QMenu) -> None:
        lineup, project = self._lineup, self.state.project
        decoders = frozenset(lineup.decoders_of(project))
        only_one = bool(self.evaluation and len(self.evaluation.systems) == 1)

        def offer(title: str, checked: bool, **change: Any) -> None:
            action = menu.addAction(literal(title), lambda: self._choose(replace(lineup, **change)))
            action.setCheckable(True)
            action.setChecked(checked)
            action.setEnabled(not (checked and only_one))

        for name in project.decoders if project else ():
            offer(DECODERS[name].title, name in decoders, decoders=decoders ^ {name})
        menu.addSeparator()
        for run in self._outcome.comparable:
            title = f"{run.title} #{run.number}, earlier model, {run.made[:10]}"
            offer(title, run.number in lineup.runs, runs=lineup.runs ^ {run.number})
        for file in lineup.files:
            offer(file.title, True, files=tuple(f for f in lineup.files if f is not file))
        menu.addSeparator()
        menu.addAction("Add output files…", self._ask_for_files)

    def _compare_with(self, run: Run) -> None:
        """Beside today's decoders, on the run's own test set."""
        project, lineup = self.state.project, self._lineup
        assert project
        decoders = frozenset([*lineup.decoders_of(project), run.decoder])
        lineup = replace(lineup, decoders=decoders)
        self.results.show_view("Scores")
        if run in self._outcome.comparable:
            self._choose(replace(lineup, runs=lineup.runs | {run.number}))
        else:
            self._read(lambda: Lineup(run.test_set(project), decoders, frozenset([run.number])))

    def _forget(self, run: Run) -> None:
        outcome = self._outcome
        runs, comparable = (
            [r for r in own if r != run] for own in (outcome.runs, outcome.comparable)
        )
        self._outcome = outcome._replace(runs=runs, comparable=comparable)
        self.results.kept_runs = runs
        self.results.show_view("Runs")

    # Files

    def _list_test_sets(self, menu: QMenu) -> None:
        add_item(menu, "Open sentence pairs…", self._ask_for_pairs)
        add_item(menu, "Open a reference alone…", self._ask_for_reference)
        add_item(menu, "Add another reference…", partial(self._ask_for_reference, further=True))

    def _ask_for_pairs(self) -> None:
        title = "Open a test set: one file, or two parallel files"
        self._ask(title, partial(read_test_set, self.state.project))

    def _ask_for_reference(self, further: bool = False) -> None:
        test = self._outcome.test if further else None
        self._ask("Open reference translations", partial(self._lineup.with_references, test))

    def _ask_for_files(self) -> None:
        if test := self._outcome.test:
            self._ask("Open the output of other systems", partial(self._lineup.with_files, test))

    def _ask(self, title: str, read: Callable[[Sequence[Path]], Any]) -> None:
        if paths := ask_to_open(self, title):
            self._read(partial(read, paths))

    def _read(self, work: Callable[[], Any]) -> None:
        self.state.jobs.start((self, "read"), work, self._choose, title="Reading")

    def _ask_for_report(self) -> None:
        if self.evaluation:
            self.report.ask(self.evaluation)

    def _get_a_model(self) -> None:
        if self.state.project:
            self.state.go("Train", Start())
        else:
            self.state.files.ask_for_corpus()
