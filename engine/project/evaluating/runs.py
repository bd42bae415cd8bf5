"""Runs: a decoder's output for a test set, kept in the project with the settings behind it."""

import dataclasses
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from engine.core.errors import MotamotError
from engine.decode.registry import DECODERS
from engine.evaluate.evaluation import Output, TestSet
from engine.evaluate.views.blocks import Field, Sheet
from engine.project.project import Project
from engine.project.storage.edits import Edits

_RUN = "run"
_BLOCK_LINES = 2_000


@dataclass(frozen=True)
class Run:
    number: int
    decoder: str
    model: str  # the decoder's fingerprint
    made: str  # local time, in ISO form
    settings: Mapping[str, Any]
    pairs: int  # in the corpus
    source: str  # the key of the text that it translated
    test: str  # and of that with its references
    test_name: str
    references: int
    sentences: int
    scores: Mapping[str, float]

    @property
    def title(self) -> str:
        return DECODERS[self.decoder].title if self.decoder in DECODERS else self.decoder

    def is_earlier(self, project: Project) -> bool:
        ready = self.decoder in project.decoders
        return not ready or project.decoder_fingerprint(self.decoder) != self.model

    def changes(self, project: Project) -> str:
        """The settings that it was made with, where they are not the project's."""
        now = _settings(project)
        return ", ".join(
            f"{k} = {'default' if v is None else v}"
            for k, v in self.settings.items()
            if now.get(k, v) != v
        )

    def lines(self, project: Project) -> list[str]:
        return _read_text(project.edits, f"output {self.number}")

    def output_for(self, project: Project, test: TestSet) -> Output:
        if self.source != source_key(test):
            raise MotamotError(
                f"Run {self.number} translated another text, {self.test_name}.",
                "Compare it on that test set.",
            )
        earlier = self.is_earlier(project)
        title = f"{self.title} #{self.number}{' (earlier model)' * earlier}"
        return Output(f"run {self.number}", title, self.lines(project), earlier)

    def test_set(self, project: Project) -> TestSet:
        sides = range(1 + self.references)
        source, *references = (_read_text(project.edits, f"{self.test} {n}") for n in sides)
        return TestSet(references, source, self.test_name)


def kept_runs(project: Project) -> list[Run]:
    """Oldest first."""
    runs = [Run(**entry) for entry in project.edits.all(_RUN).values()]
    return sorted(runs, key=lambda run: run.number)


def run_numbered(project: Project, number: int) -> Run:
    for run in kept_runs(project):
        if run.number == number:
            return run
    raise MotamotError(f"The project has no run {number}.", "Choose one from its list of runs.")


def current_run(project: Project, decoder: str, test_key: str) -> Run | None:
    """The run of this test set through the decoder as it now is."""
    wanted = (decoder, project.decoder_fingerprint(decoder), test_key)
    return next((r for r in kept_runs(project) if (r.decoder, r.model, r.test) == wanted), None)


def keep_run(project: Project, test: TestSet, output: Output, scores: Mapping[str, float]) -> Run:
    """Keep a decoder's output. A run that is already there is not kept twice."""
    key, runs, edits = key_of(test), kept_runs(project), project.edits
    if same := current_run(project, output.name, key):
        return same
    run = Run(
        1 + max((run.number for run in runs), default=0),
        output.name,
        project.decoder_fingerprint(output.name),
        datetime.now().astimezone().isoformat(timespec="seconds"),
        _settings(project),
        len(project["corpus"].pairs),
        source_key(test),
        key,
        test.name,
        len(test.references),
        len(test),
        scores,
    )
    if all(other.test != key for other in runs):
        for side, lines in enumerate([test.source or (), *test.references]):
            _write_text(edits, f"{key} {side}", lines)
    _write_text(edits, f"output {run.number}", output.lines)
    edits.change(_RUN, {str(run.number): dataclasses.asdict(run)})  # last: a listed run is whole
    return run


def forget_run(project: Project, run: Run) -> None:
    project.edits.change(_RUN, remove=[str(run.number)])
    _write_text(project.edits, f"output {run.number}", ())
    if all(other.test != run.test for other in kept_runs(project)):
        for side in range(1 + run.references):
            _write_text(project.edits, f"{run.test} {side}", ())


def runs_sheet(project: Project, runs: Sequence[Run]) -> Sheet:
    models = ["earlier" if run.is_earlier(project) else "current" for run in runs]
    return Sheet(
        [
            Field("run", "Run", [run.number for run in runs], "d"),
            Field("made", "Made", [run.made[:16].replace("T", " ") for run in runs]),
            Field("decoder", "Decoder", [run.title for run in runs]),
            Field("model", "Model", models),
            Field("pairs", "Training pairs", [run.pairs for run in runs], ","),
            Field("test_set", "Test set", [run.test_name for run in runs]),
            Field("sentences", "Sentences", [run.sentences for run in runs], ","),
            Field("f", "F-score", [run.scores["f"] for run in runs], ".3f"),
            Field("bleu", "BLEU", [run.scores["bleu"] for run in runs], ".2f"),
            Field("settings", "Settings that differ", [run.changes(project) for run in runs]),
        ]
    )


def key_of(test: TestSet) -> str:
    """Stands for the sentences, whichever file they came from."""
    return _digest(test.source or (), *test.references)


def source_key(test: TestSet) -> str:
    return _digest(test.source or ())


def _digest(*texts: Sequence[str]) -> str:
    digest = hashlib.sha256()
    for lines in texts:
        digest.update("\n".join(lines).encode(errors="surrogatepass") + b"\0")
    return digest.hexdigest()[:16]


def _settings(project: Project) -> dict[str, Any]:
    settings = dataclasses.asdict(project.settings)
    return {name: list(v) if isinstance(v, tuple) else v for name, v in settings.items()}


def _write_text(edits: Edits, name: str, lines: Sequence[str]) -> None:
    kind, starts = f"run text {name}", range(0, len(lines), _BLOCK_LINES)
    blocks = {str(first): list(lines[first : first + _BLOCK_LINES]) for first in starts}
    edits.change(kind, blocks, remove=edits.all(kind))


def _read_text(edits: Edits, name: str) -> list[str]:
    return [line for block in edits.all(f"run text {name}").values() for line in block]
