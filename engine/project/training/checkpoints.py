"""Training that survives a kill: finished stages are kept in a file until all is done."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from engine.core.arrays import Array
from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.core.records import flatten
from engine.project.project import GIVEN, Project
from engine.project.storage.edits import Edits
from engine.project.storage.file import read_project, write_project
from engine.project.storage.results import Result
from engine.project.training.pipeline import result_type
from engine.project.training.stage import StageDone

SECONDS_AT_RISK = 30.0  # less work than this is sooner redone than written


@dataclass(frozen=True)
class Resumed:
    """The milestone of taking stages from a checkpoint."""

    stages: tuple[str, ...]


class Checkpoint:
    """A file apart from the project's, so that the earlier model stays whole meanwhile.

    It is only a saving of time: one that cannot be read or written is passed over.
    """

    def __init__(self, project: Project, project_path: str | Path | None = None) -> None:
        beside = project_path or project.path or user_cache_path("motamot") / "unsaved"
        self.path = Path(f"{beside}-checkpoint")
        self._project = project
        self._twin: Project | None = None

    def train(self, decoders: Sequence[str] | None = None) -> Job[None]:
        """`Project.train`, from where a run with the same inputs and settings was stopped."""
        if self.path.exists():
            try:
                yield from self._resume()
            except MotamotError:
                self.discard()
        at_risk = 0.0
        with closing(self._project.train(decoders, file=self.path)) as training:
            for progress in training:
                yield progress
                if isinstance(progress.milestone, StageDone):
                    at_risk += progress.milestone.seconds
                    if at_risk >= SECONDS_AT_RISK and self._is_unfinished(decoders):
                        with suppress(MotamotError, OSError):
                            yield from self._write()
                        at_risk = 0.0

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def _is_unfinished(self, decoders: Sequence[str] | None) -> bool:
        return not all(self._project.has(stage.name) for stage in self._project.plan(decoders))

    def _resume(self) -> Job[None]:
        taken = []
        for result in read_project(self.path)[1]:
            yield Progress("Resuming from the checkpoint")
            name = result.name
            if not self._project.has(name) and result.fingerprint == self._fingerprint(name):
                self._project.adopt(name, result.load(), result.seconds)
                taken.append(name)
        if taken:
            yield Progress("Resuming from the checkpoint", 1, 1, Resumed(tuple(taken)))

    def _write(self) -> Job[None]:
        project = self._project
        results = [
            Result(name, result_type(name), self._fingerprint(name), seconds, project[name])
            for name in (stage.name for stage in project.plan())
            if (seconds := project.seconds(name)) is not None
        ]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(write_project(self.path, project.settings, results, Edits())) as writing:
            for progress in writing:
                yield Progress("Keeping a checkpoint", progress.done, progress.total)

    def _fingerprint(self, name: str) -> str:
        """As the project's, but by its inputs' contents, so that another run gets the same."""
        if not self._twin:
            inputs = [
                Result(given, None, GIVEN + _digest(self._project[given], result_type(given)))
                for given in self._project.given
            ]
            self._twin = Project(self._project.settings, inputs)
        return self._twin.fingerprint(name)


def _digest(value: Any, hint: Any) -> str:
    digest = hashlib.sha256()

    def take(array: Array) -> int:
        digest.update(array.data)
        return array.nbytes

    outline = flatten(value, hint, take)
    digest.update(json.dumps(outline).encode())
    return digest.hexdigest()
