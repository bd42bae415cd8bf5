"""The project's gold links as the page holds them, with undo and redo."""

import threading
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.evaluate.alignment_error import Gold, GoldPair
from engine.project.aligning.gold import PairKeys, by_line, gold_for, read_labels, write_labels
from engine.project.project import Project
from engine.project.storage.edits import Edits
from workbench.window.requests import Line, Pair
from workbench.window.state import State
from workbench.wording import counted

type Labels = dict[str, GoldPair | None]  # by key; None forgets


class Change(NamedTuple):
    before: Labels
    after: Labels
    pair: Line | Pair | None  # where it was made


class Writer:
    """Changes wait here until a worker has written them, so that their order holds."""

    def __init__(self, edits: Edits) -> None:
        self.edits = edits
        self.waiting: list[Labels] = []
        self._lock = threading.Lock()

    def write(self) -> None:
        with self._lock:
            while self.waiting:
                write_labels(self.edits, self.waiting[0])
                del self.waiting[0]


class GoldBook(QObject):
    """A change shows at once, and is written to the project in the background."""

    changed = Signal()
    read = Signal()  # from another project or corpus
    opened = Signal()  # a file of links was taken in
    revisited = Signal(object)  # the pair that an undo or a redo has changed

    def __init__(self, state: State, parent: QObject) -> None:
        super().__init__(parent)
        self.keys: PairKeys | None = None  # None until the links are read
        self.labels: dict[str, GoldPair] = {}
        self.gold: Gold = {}  # those that are in the corpus, by line
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self._state = state
        self._lines: dict[str, int] = {}
        self._writer = Writer(Edits())
        self._corpus = ""

    def refresh(self, project: Project) -> None:
        if project.edits is not self._writer.edits:
            self._writer, self._corpus = Writer(project.edits), ""
        elif self._writer.waiting:  # perhaps the project has been saved where it can be written
            self._write()
        if project.fingerprint("corpus") == self._corpus:
            return
        self._corpus, writer = project.fingerprint("corpus"), self._writer
        self._state.jobs.cancel("open gold")
        self._take((None, {}, {}))

        def read() -> tuple[PairKeys, dict[str, GoldPair], dict[str, int]]:
            writer.write()
            keys, labels = PairKeys(project["corpus"].pairs), read_labels(project.edits)
            return keys, labels, keys.lines_of(labels)

        self._state.jobs.start(self, read, self._take)

    def label(self, key: str, links: GoldPair | None, pair: Line | Pair, line: int | None) -> None:
        if line is not None:
            self._lines[key] = line
        self._do({key: links}, pair)

    def open(self, path: Path) -> None:
        """The file's links replace those of the same pairs."""
        project, keys = self._state.project, self.keys
        if not project or not keys:
            return

        def read() -> tuple[Gold, dict[int, str]]:
            gold = gold_for(project, path)
            return gold, keys.of_lines(gold)

        def take(found: tuple[Gold, dict[int, str]]) -> None:
            gold, key_of = found
            self._lines |= {key: line for line, key in key_of.items()}
            self._do({key_of[line]: links for line, links in gold.items()})
            self._state.notify(f"Gold links for {counted(len(gold), 'pair')} are in the project")
            self.opened.emit()

        self._state.jobs.start("open gold", read, take, title=f"Reading {path.name}")

    def forget_all(self) -> None:
        self._do(dict.fromkeys(self.labels))
        self._state.notify("The gold links are removed. Undo brings them back")

    def undo(self) -> None:
        if self.done:
            self.undone.append(change := self.done.pop())
            self._apply(change.before)
            self.revisited.emit(change.pair)

    def redo(self) -> None:
        if self.undone:
            self.done.append(change := self.undone.pop())
            self._apply(change.after)
            self.revisited.emit(change.pair)

    def _do(self, after: Labels, pair: Line | Pair | None = None) -> None:
        before = {key: self.labels.get(key) for key in after}
        if before != after:
            self.done.append(Change(before, after, pair))
            self.undone.clear()
            self._apply(after)

    def _apply(self, labels: Labels) -> None:
        merged = self.labels | labels
        self.labels = {key: links for key, links in merged.items() if links is not None}
        self._writer.waiting.append(labels)
        self._write()
        self._announce()

    def _write(self) -> None:
        edits = self._writer.edits
        unsaved = edits.unsaved

        def mark_window(_: None) -> None:
            if edits.unsaved != unsaved:
                self._state.changed.emit()

        self._state.jobs.start(object(), self._writer.write, mark_window)

    def _take(self, read: tuple[PairKeys | None, dict[str, GoldPair], dict[str, int]]) -> None:
        self.keys, self.labels, self._lines = read
        self.done, self.undone = [], []
        self._announce()
        self.read.emit()

    def _announce(self) -> None:
        self.gold = by_line(self.labels, self._lines)
        self.changed.emit()
