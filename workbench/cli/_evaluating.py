"""What `evaluate` and `report` share: the options that name a test set and systems."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from engine.corpus.options import ReadOptions
from engine.evaluate.evaluation import Evaluation, Output, TestSet, evaluate_outputs
from engine.evaluate.significance import RESAMPLES
from engine.evaluate.text import Scoring
from engine.project.evaluating.evaluation import chosen_test_set, evaluate_project, wants_tokens
from engine.project.evaluating.runs import run_numbered
from engine.project.project import Project
from engine.project.reading import reading_for
from workbench.cli import _decoder_options as decoding
from workbench.cli import _options as options
from workbench.cli import _scoring as scoring
from workbench.cli._console import note, run
from workbench.cli._corpus_options import corpus_options
from workbench.cli._reading import is_project, read_aloud


@dataclass(frozen=True)
class Request:
    files: Sequence[str]
    decoders: Sequence[str] | None
    systems: Sequence[str]
    runs: Sequence[int]
    references: Sequence[str]
    tokenized: bool
    max_length: int | None
    tokenizer: str | None
    lowercase: bool
    resamples: int
    reading: ReadOptions

    @functools.cached_property
    def project(self) -> Project | None:
        return Project.open(self.files[0]) if self.files and is_project(self.files[0]) else None

    def evaluation(self, metrics: Sequence[str] = (), keep: bool = False) -> Evaluation:
        project = self.project
        if not project and (self.decoders or self.runs or not self.systems):
            raise click.UsageError("Name a PROJECT, or outside outputs with --system.")
        named = [_name_and_file(system) for system in self.systems]
        options.require_one_pipe(*self.files, *self.references, *(file for _, file in named))
        test = self._test_set()
        others = [
            Output(name, name, scoring.read_side(file, self.reading.encoding))
            for name, file in named
        ]
        tokenized = self.tokenized or bool(project and wants_tokens(project, test))
        how = Scoring.suited_to(test.references[0], tokenized, self.tokenizer, self.lowercase)
        limits: Any = {
            "metrics": metrics,
            "max_length": self.max_length,
            "resamples": self.resamples,
        }
        if project:
            others += [run_numbered(project, n).output_for(project, test) for n in self.runs]
            decoders = self.decoders or (None if test.source is not None else ())
            job = evaluate_project(
                project, test, decoders, others, scoring=how, keep=keep, **limits
            )
        else:
            job = evaluate_outputs(test, others, how, **limits)
        evaluation = run(job)
        for line in evaluation.notes:
            note(line)
        for system in evaluation.systems.values():
            if not system.scores.counted.any():
                note(f"{system.title} has no output of {self.max_length} tokens or fewer to score.")
        return evaluation

    def _test_set(self) -> TestSet:
        project, files = self.project, self.files[bool(self.project) :]
        more = [scoring.read_side(file, self.reading.encoding) for file in self.references]
        if files:
            test = TestSet.of(read_aloud(files, reading_for(project, self.reading)))
        elif more:
            return TestSet(more, None, Path(self.references[0]).name)
        elif project and self.runs:
            test = run_numbered(project, self.runs[0]).test_set(project)
        elif project:
            test = chosen_test_set(project)
        else:
            raise click.UsageError("Name a TEST corpus, or a --reference.")
        return replace(test, references=[*test.references, *more])


evaluation_options = options.bundled(
    "request",
    Request,
    click.argument("files", metavar="[PROJECT] [TEST]", nargs=-1),
    decoding.decoders("By default, all that are trained."),
    click.option(
        "--system", "systems", metavar="[NAME=]FILE", multiple=True, help="An outside output."
    ),
    options.number("--run", "runs", multiple=True, help="A kept run."),
    click.option(
        "--reference",
        "references",
        metavar="FILE",
        multiple=True,
        help="A further reference; or, with no TEST, the only ones.",
    ),
    options.tokenized,
    scoring.max_length,
    scoring.tokenizer,
    scoring.lowercase,
    options.number(
        "--resamples", least=40, most=100_000, default=RESAMPLES, help="Draws of the bootstrap."
    ),
    corpus_options,
)


def _name_and_file(system: str) -> tuple[str, str]:
    name, _, file = system.partition("=")
    return (
        (name, file) if name and file and not Path(system).exists() else (Path(system).name, system)
    )
