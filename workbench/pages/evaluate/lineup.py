"""What is evaluated: the test set and the systems, as the user has chosen them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from engine.core.jobs import Job
from engine.corpus.bitext import Bitext
from engine.corpus.read import read_corpus, read_text
from engine.corpus.reading import OneSide
from engine.corpus.text.conventions import looks_tokenized
from engine.evaluate.evaluation import Evaluation, Output, TestSet, evaluate_outputs
from engine.evaluate.scores import require_equal_lengths, require_one_side
from engine.evaluate.text import Scoring
from engine.project.evaluating.evaluation import chosen_test_set, evaluate_project
from engine.project.evaluating.runs import Run, kept_runs, source_key
from engine.project.project import Project
from engine.project.reading import reading_for

TEXTBOOK_DECODERS = ("vdd", "ncd")


class Outcome(NamedTuple):
    test: TestSet | None = None
    evaluation: Evaluation | None = None  # None where there is no system
    runs: Sequence[Run] = ()
    comparable: Sequence[Run] = ()  # the runs of earlier models on this source text


@dataclass(frozen=True, eq=False)
class Lineup:
    test: TestSet | None = None  # in place of the project's own
    decoders: frozenset[str] | None = None  # by default, VDD, NCD and the best
    runs: frozenset[int] = frozenset()
    files: tuple[Output, ...] = ()

    def decoders_of(self, project: Project | None) -> list[str]:
        ready = project.decoders if project else []
        if not project or not ready or (self.test and self.test.source is None):
            return []
        usual = (*TEXTBOOK_DECODERS, project.best_decoder)
        return [
            name for name in ready if name in (usual if self.decoders is None else self.decoders)
        ]

    def evaluate(self, project: Project | None, decoders: Sequence[str]) -> Job[Outcome]:
        test, runs = self.test, kept_runs(project) if project else []
        if test is None and project and (project.has("test") or runs):
            test = chosen_test_set(project)
        if test is None:
            return Outcome()
        key, others = source_key(test), list(self.files)
        earlier = [run for run in runs if project and run.source == key and run.is_earlier(project)]
        if project:
            others += [run.output_for(project, test) for run in earlier if run.number in self.runs]
        if not decoders and not others:
            return Outcome(test, None, runs, earlier)
        if project and project.decoders:
            evaluation = yield from evaluate_project(
                project, test, decoders, others, metrics=(), keep=True
            )
            return Outcome(test, evaluation, kept_runs(project), earlier)
        scoring = Scoring.suited_to(test.references[0], looks_tokenized(test.references[0]))
        return Outcome(test, (yield from evaluate_outputs(test, others, scoring)), runs, earlier)

    def for_test_set(self, test: TestSet | None) -> Lineup:
        """Runs and files are translations of the old one."""
        return Lineup(test, self.decoders)

    def with_references(self, test: TestSet | None, paths: Sequence[Path]) -> Job[Lineup]:
        """Further references for a test set, or else a test set of references alone."""
        references = list(test.references) if test else []
        for path in paths:
            references.append((yield from _read_side(path)))
            require_equal_lengths(path.name, references[-1], references[0])
        if test:
            return replace(self, test=replace(test, references=references))
        return self.for_test_set(TestSet(references, None, paths[0].name))

    def with_files(self, test: TestSet, paths: Sequence[Path]) -> Job[Lineup]:
        files = {output.name: output for output in self.files}
        for path in paths:
            lines = yield from _read_side(path)
            require_equal_lengths(path.name, lines, test.references[0])
            files[str(path)] = Output(str(path), path.name, lines)
        return replace(self, files=tuple(files.values()))

    def with_dropped(
        self, project: Project | None, test: TestSet | None, paths: Sequence[Path]
    ) -> Job[Lineup | Bitext]:
        """One plain text as long as the test set is a system's output. All else is a test set."""
        if test and len(paths) == 1 and paths[0].suffix.lower() not in (".csv", ".xlsx", ".tmx"):
            lines = yield from read_text(paths[0])
            if len(lines) == len(test) and not any("\t" in x or " ||| " in x for x in lines):
                return (yield from self.with_files(test, paths))
        try:
            return (yield from read_test_set(project, paths))
        except OneSide:  # an output, then, of the wrong length
            if not test:
                raise
            return (yield from self.with_files(test, paths))


def _read_side(path: Path) -> Job[Sequence[str]]:
    lines = yield from read_text(path)
    require_one_side(path.name, lines)
    return lines


def read_test_set(project: Project | None, paths: Sequence[Path]) -> Job[Bitext]:
    return read_corpus(*paths, options=reading_for(project))
