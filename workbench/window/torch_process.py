"""A second process for the neural models, so that the window's own never imports torch.

Importing it holds the GIL for a good part of a second, even on a worker.
"""

import io
import multiprocessing
import pickle
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn

from engine.core.arrays import Doubles
from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress, finish
from engine.pronounce.alphabet import Alphabet
from engine.pronounce.lexicon import Entry
from engine.pronounce.model import Pronouncer, Pronunciation, Stored
from engine.pronounce.packing import pack, restore, unpack
from engine.pronounce.registry import PRONOUNCERS

POLL_SECONDS = 0.1


class TorchProcess:
    """It starts at the first call, and takes one at a time, from any worker thread."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        self._holds: Pronouncer | None = None
        self._closed = False
        self._turn = threading.Lock()

    def call[Result](self, function: Callable[..., Result], *arguments: Any) -> Result:
        with self._turn:
            result: Result = finish(self._ask(self, Progress(""), function, *arguments))
            return result

    def ask_model(self, model: Pronouncer, method: str, *arguments: Any) -> Any:
        """The process keeps the model that it was last asked about."""
        with self._turn:
            new, self._holds = None if model is self._holds else model, None
            answer = finish(self._ask(self, Progress(""), _ask_held, new, method, *arguments))
            self._holds = model
            return answer

    def run_apart[Result](self, start: Callable[[], Job[Result]]) -> Job[Result]:
        """Run a job in a process that ends with it. Its models then answer from this one."""
        apart, progress = TorchProcess(), Progress("Starting")
        try:
            yield from apart._ask(self, progress, _hold_job, start)
            while isinstance(step := (yield from apart._ask(self, progress, _advance)), Progress):
                yield step
                progress = replace(step, milestone=None)
            result: Result = step
            return result
        finally:
            apart.close()

    def close(self) -> None:
        """End the process at once. A call that waits for it fails."""
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        running, self._running, self._holds = self._running, None, None
        if running:
            running[0].kill()  # multiprocessing reaps it later: waiting could stall the window

    def _ask(self, home: TorchProcess, waiting: Progress, *request: Any) -> Job[Any]:
        def stand_in(kind: str, alphabet: Alphabet, stored: Stored) -> Pronouncer:
            if not PRONOUNCERS[kind].neural:
                return restore(kind, alphabet, stored)
            return StandIn(kind, alphabet, stored, home)

        try:
            pipe = self._pipe()
            _send(pipe, request)
            while not pipe.poll(POLL_SECONDS):
                yield waiting
            answer = _receive(pipe, stand_in)
        except EOFError, OSError:
            self._stop()
            raise MotamotError(
                "The process that runs the neural models has stopped, perhaps for want of memory.",
                "Close other programs, then try again.",
            ) from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _pipe(self) -> Connection:
        if not (running := self._running) and not self._closed:
            context = multiprocessing.get_context("spawn")
            here, there = context.Pipe()
            process = context.Process(target=_serve, args=(there,), daemon=True)
            process.start()
            there.close()
            self._running = running = process, here
        if self._closed or not running:
            raise EOFError
        return running[1]


class StandIn(Pronouncer):
    """A neural model as plain data, which has the other process answer for it."""

    def __init__(self, kind: str, alphabet: Alphabet, data: Stored, process: TorchProcess) -> None:
        self.kind = kind  # type: ignore[misc]  # it stands in for any class
        self.alphabet, self._data, self._process = alphabet, data, process

    def pronounce(
        self, words: Sequence[str], count: int = 1, attention: bool = False
    ) -> list[list[Pronunciation]]:
        return list(self._process.ask_model(self, "pronounce", words, count, attention))

    def log_probabilities(self, entries: Sequence[Entry]) -> Doubles:
        scores: Doubles = self._process.ask_model(self, "log_probabilities", entries)
        return scores

    def stored(self) -> Stored:
        return self._data

    @classmethod
    def restored(cls, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a stand-in is made from a real model only")

    train = restored


def _send(pipe: Connection, message: Any) -> None:
    """Models cross packed, and arrays one by one, so that no long copy holds the GIL."""

    class Packer(pickle.Pickler):
        def persistent_id(self, value: Any) -> Stored | None:
            return pack(value) if isinstance(value, Pronouncer) else None

    outline = io.BytesIO()
    arrays: list[pickle.PickleBuffer] = []
    Packer(outline, 5, buffer_callback=arrays.append).dump(message)
    pipe.send((outline.getvalue(), len(arrays)))
    for array in arrays:
        pipe.send_bytes(array.raw())


def _receive(pipe: Connection, make: Callable[[str, Alphabet, Stored], Pronouncer]) -> Any:
    class Unpacker(pickle.Unpickler):
        def persistent_load(self, stored: Stored) -> Pronouncer:
            return unpack(stored, make)

    outline, count = pipe.recv()
    arrays = [bytearray(pipe.recv_bytes()) for _ in range(count)]
    return Unpacker(io.BytesIO(outline), buffers=arrays).load()


# In the other process

_held: dict[str, Any] = {}


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window decides what Ctrl+C does
    while True:
        try:
            function, *arguments = _receive(pipe, restore)
            _send(pipe, function(*arguments))
        except EOFError, ConnectionError:
            return
        except Exception as error:
            _send(pipe, error)


def _ask_held(new: Pronouncer | None, method: str, *arguments: Any) -> Any:
    _held["model"] = new or _held["model"]
    return getattr(_held["model"], method)(*arguments)


def _hold_job(start: Callable[[], Generator[Progress]]) -> None:
    _held["job"] = start()


def _advance() -> Any:
    try:
        return next(_held["job"])
    except StopIteration as end:
        return end.value
