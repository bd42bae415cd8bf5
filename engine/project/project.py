"""A project: a corpus, settings, and the results of the stages trained so far."""

import dataclasses
import hashlib
import os
import threading
import uuid
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress, relabelled, timed
from engine.core.memory import release_memory
from engine.corpus.bitext import Bitext
from engine.corpus.lines import Lines
from engine.decode.registry import DECODERS, decoder_class
from engine.decode.translation import Decoder
from engine.project.settings import Settings
from engine.project.storage.database import damaged
from engine.project.storage.edits import Edits
from engine.project.storage.file import read_project, write_project
from engine.project.storage.results import Result
from engine.project.training.consistency import FITS
from engine.project.training.footprint import Size, require_room
from engine.project.training.pipeline import INPUTS, SETTINGS, STAGES, result_type, stages_behind
from engine.project.training.stage import Stage, StageDone, parameters

GIVEN = "given-"  # begins the fingerprint of what the user brought


class Project:
    """Its settings and inputs never change: `changed` makes a new project, with what still holds.

    So one thread may translate while another trains, and a cancelled training costs nothing.
    """

    def __init__(
        self, settings: Settings, results: Iterable[Result] = (), edits: Edits | None = None
    ) -> None:
        self.settings = settings
        self.edits = edits or Edits()
        self._results = {result.name: result for result in results}
        self.given = {n for n, r in self._results.items() if r.fingerprint.startswith(GIVEN)}
        self._fingerprints: dict[str, str] = {}
        self._derived: dict[str, Any] = {}  # quick stages and decoders, made on first use
        self._deriving: dict[str, threading.Lock] = {}
        self._fitting: set[str] = set()  # the stages that were found to fit the others
        self._saved: object = None

    @classmethod
    def create(cls, bitext: Bitext, settings: Settings | None = None, **inputs: Any) -> Self:
        return cls(settings or Settings()).changed(bitext=bitext, **inputs)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        path = Path(path).absolute()
        project = cls(*read_project(path), Edits(path))
        project._saved = project._state()
        return project

    def changed(self, settings: Settings | None = None, **changes: Any) -> Self:
        """A copy with other settings, single settings or inputs; None removes an input.

        The result of a stage may be given like an input, and then stands in for training it.
        """
        results = dict(self._results)
        for name in changes.keys() - SETTINGS:
            if name not in INPUTS and name not in STAGES:
                choices = ", ".join(sorted(SETTINGS))
                raise MotamotError(f"There is no setting {name}.", f"Choose from {choices}.")
            hint, value = result_type(name), changes.pop(name)
            if value is None:
                results.pop(name, None)
            elif name not in results or not results[name].holds(value):
                value = Lines.of(value) if hint is Lines else value
                results[name] = Result(name, hint, GIVEN + uuid.uuid4().hex, value=value)
        settings = dataclasses.replace(settings or self.settings, **changes)
        project = type(self)(settings, results.values(), self.edits)
        project._saved = self._saved
        return project

    # The file

    @property
    def path(self) -> Path | None:
        return self.edits.path

    @property
    def unsaved(self) -> bool:
        return self._state() != self._saved or self.edits.unsaved

    def save(self, path: str | os.PathLike[str] | None = None) -> Job[None]:
        path = Path(path).absolute() if path else self.path
        if not path:
            raise MotamotError("This project has no file yet.", "Name one to save it in.")
        state = self._state()
        yield from write_project(path, self.settings, self._current(), self.edits)
        self._saved = state

    def _current(self) -> list[Result]:
        return [result for name, result in self._results.copy().items() if self.has(name)]

    def _state(self) -> object:
        return self.settings, {result.fingerprint for result in self._current()}

    # Stages

    def plan(
        self, decoders: Sequence[str] | None = None, stages: Sequence[str] = ()
    ) -> list[Stage]:
        """What these decoders (by default, all) and stages need trained, done or not."""
        decoders = [decoders] if isinstance(decoders, str) else decoders
        classes = map(decoder_class, DECODERS if decoders is None else decoders)
        needs = [*(need for each in classes for need in parameters(each)), *stages]
        return [stage for stage in stages_behind(needs, self.given) if stage.trained]

    def train(
        self,
        decoders: Sequence[str] | None = None,
        stages: Sequence[str] = (),
        file: Path | None = None,
    ) -> Job[None]:
        """Run what is not yet done of the plan. Each stage ends with a `StageDone` milestone.

        A plan is refused that will not fit in memory, or on disk beside `file`.
        """
        plan = self.plan(decoders, stages)
        names = [stage.name for stage in plan]
        done = list(filter(self.has, names))
        if done != names and self.has("bitext"):
            size = Size.of(self["bitext"], self.settings, self["extra_text"] or ())
            require_room(size, names, done, file)
        for stage in plan:
            if not self.has(stage.name):
                yield from relabelled(self._run(stage), stage=stage.name)

    def _run(self, stage: Stage) -> Job[None]:
        yield Progress(stage.title)
        name = stage.name
        value, seconds = yield from timed(self._call(stage.run, name))
        self.adopt(name, value, seconds)
        release_memory()
        yield Progress(stage.title, 1, 1, StageDone(name, seconds))

    def adopt(self, name: str, value: Any, seconds: float) -> None:
        """Take this as what the stage gives for the present inputs and settings."""
        hint = result_type(name)
        self._results[name] = Result(name, hint, self.fingerprint(name), seconds, value)

    def has(self, name: str) -> bool:
        """Whether an input is there, or a stage is up to date. Loads nothing."""
        if name in STAGES and not STAGES[name].trained and name not in self.given:
            return all(self.has(stage.name) for stage in self.plan((), [name]))
        return name in self._results and self._results[name].fingerprint == self.fingerprint(name)

    def seconds(self, name: str) -> float | None:
        """How long a stage took, if it is done."""
        return self._results[name].seconds if name in self._results and self.has(name) else None

    def __getitem__(self, name: str) -> Any:
        """The result of a stage, or an input (None if it is absent)."""
        if not self.has(name):
            if name in INPUTS:
                return None
            needing = [each for each in DECODERS if STAGES[name] in self.plan([each])]
            how = f", as with --decoders {needing[-1]}" if needing else ""
            raise MotamotError(
                f"This project lacks the stage “{STAGES[name].title}”.", f"Train it further{how}."
            )
        stored = self._results.get(name)
        value = stored.load() if stored else self._once(name, STAGES[name].run)
        if name in FITS and name not in self._fitting:
            if not FITS[name](value, *(self[need] for need in parameters(FITS[name])[1:])):
                raise damaged(self.path or "The project", f"“{STAGES[name].title}” does not fit")
            self._fitting.add(name)
        return value

    def fingerprint(self, name: str) -> str:
        """Changes whenever a stage's result would. Its first half leaves out the own settings."""
        if name in self.given:
            return self._results[name].fingerprint
        if name not in STAGES:
            return "absent"
        if name not in self._fingerprints:
            self._fingerprints[name] = self._fingerprint_of(name, STAGES[name].run)
        return self._fingerprints[name]

    def _fingerprint_of(self, name: str, function: Callable[..., Any]) -> str:
        needs = parameters(function)
        upstream = [self.fingerprint(need) for need in needs if need not in SETTINGS]
        own = [getattr(self.settings, need) for need in needs if need in SETTINGS]
        # 100 and 100.0 are one setting, and the file keeps only the second.
        own = [float(value) if isinstance(value, int) else value for value in own]
        halves = (repr(half).encode() for half in ((name, upstream), own))
        return "-".join(hashlib.sha256(half).hexdigest()[:16] for half in halves)

    def _call(self, function: Callable[..., Any], name: str) -> Any:
        def argument(need: str) -> Any:
            if need == "earlier":
                return self._earlier(name)
            return getattr(self.settings, need) if need in SETTINGS else self[need]

        return function(*map(argument, parameters(function)))

    def _earlier(self, name: str) -> Any:
        result, upstream = self._results.get(name), self.fingerprint(name).split("-")[0]
        return result.load() if result and result.fingerprint.startswith(upstream) else None

    def _once(self, name: str, make: Callable[..., Any]) -> Any:
        with self._deriving.setdefault(name, threading.Lock()):
            if name not in self._derived:
                self._derived[name] = self._call(make, name)
        return self._derived[name]

    # Decoders

    @property
    def decoders(self) -> list[str]:
        """The decoders that are ready. Loads nothing."""
        return [name for name in DECODERS if all(self.has(s.name) for s in self.plan([name]))]

    @property
    def best_decoder(self) -> str:
        if not self.decoders:
            raise MotamotError("This project has no trained decoder.", "Train it first.")
        return max(self.decoders, key=lambda name: DECODERS[name].merit)

    def decoder(self, name: str | None = None) -> Decoder:
        kind = decoder_class(name or self.best_decoder)
        if kind.name not in self.decoders:
            raise MotamotError(
                f"This project is not trained for the decoder {kind.name}.",
                f"Train it for that one, or use one of: {', '.join(self.decoders) or 'none yet'}.",
            )
        decoder: Decoder = self._once(f"decoder {kind.name}", kind)
        return decoder

    def decoder_fingerprint(self, name: str) -> str:
        """Changes whenever the decoder's models or settings do."""
        return self._fingerprint_of(name, decoder_class(name))
