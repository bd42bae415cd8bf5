"""The project's table of phrases or of tuples, searched by the words of either side."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal

from engine.core.arrays import Array
from engine.core.jobs import Job, Progress
from engine.project.project import Project
from engine.units.table import PROBABILITIES, UnitTable
from engine.units.views import find_units
from workbench.pages.align.outlines import KINDS, boxes_of
from workbench.pages.align.search import lines_with, side_of, words_of
from workbench.pages.alignments import NULL_LABEL
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import column, label, panel, row, search_box
from workbench.widgets.table import Table
from workbench.window.requests import Start
from workbench.window.state import State

SHORT_TITLES = {"Lexical weight ": "lex", "Model 1 ": "M1"}


class Example(NamedTuple):
    """A pair from which a unit was extracted."""

    kind: str
    line: int
    words: tuple[Sequence[str], ...]


def table_of(project: Project, kind: str) -> UnitTable:
    table: UnitTable = project[kind].table if kind == "tuples" else project[kind]
    return table


def unit_columns(table: UnitTable, languages: Sequence[str]) -> list[Column]:
    def title(name: str) -> str:
        for long, short in SHORT_TITLES.items():
            name = name.replace(long, short)
        return name.replace("source", languages[0]).replace("target", languages[1])

    sources = Computed(len(table), lambda unit: " ".join(table.source(unit)) or NULL_LABEL)
    targets = Computed(len(table), lambda unit: " ".join(table.target(unit)) or NULL_LABEL)
    scores = [
        Column(title(name), np.exp(table.scores[:, place], dtype=np.float32), ".4f")
        for place, name in enumerate(table.columns)
        if name in PROBABILITIES
    ]
    return [
        *map(Column, languages, (sources, targets), strict=True),
        Column("Count", table.counts),
        *scores[:4],
    ]


def find(project: Project, kind: str, queries: Sequence[str]) -> Array:
    source, target = (words_of(project, query, side) for side, query in enumerate(queries))
    return find_units(table_of(project, kind), source, target)


def example(project: Project, kind: str, unit: int) -> Job[Example | None]:
    """The shortest pair that gives this unit, or failing that, the shortest with its words."""
    table, links = table_of(project, kind), project["alignment"].links
    words = tuple(table.source(unit)), tuple(table.target(unit))
    sides = [side_of(project, side) for side in (0, 1)]
    lines = np.intersect1d(lines_with(sides[0], words[0]), lines_with(sides[1], words[1]))
    lines = lines[np.argsort(sides[0].lengths[lines], kind="stable")].tolist()
    for done, line in enumerate(lines):
        source, target = (tuple(side.tokens(line)) for side in sides)
        longest = project.settings.phrase_length
        for box in boxes_of(kind, len(source), len(target), links[line], longest):
            if (source[box.start : box.end], target[box.first : box.last]) == words:
                return Example(kind, line, words)
        yield Progress("Searching", done, len(lines))
    return Example(kind, lines[0], words) if lines else None


class UnitSearch(Card):
    """`kind` is the name of the table's stage."""

    example_found = Signal(object)

    def __init__(self, state: State, kind: str) -> None:
        self.table = Table(KINDS[kind], state.jobs, f"No {kind} hold these words")
        self.boxes = [search_box(f"{side} words") for side in ("Source", "Target")]
        hint = label("Double-click a row to see it in a pair.", "caption")
        self._found = panel(column(row(*self.boxes), (self.table, 1), hint))
        self._invitation = EmptyState(
            "bounding-box",
            f"No {kind} yet",
            "Training extracts them from the word links, once the aligner is done.",
            ("Train", lambda: state.go("Train", Start())),
        )
        items = (self._found, 1), (self._invitation, 1)
        super().__init__(KINDS[kind], *items, tools=(self.table.save_button(),))
        self.search = self.boxes[0]
        self._state, self._kind = state, kind
        self._listed: object = None
        for box in self.boxes:
            box.textEdited.connect(self._search)
        self.table.row_activated.connect(self._open)
        self.table.arranged.connect(self._count)

    def refresh(self) -> None:
        project, kind, languages = self._state.project, self._kind, self._state.languages
        assert project
        ready = project.has(kind)
        self._found.setVisible(ready)
        self._invitation.setVisible(not ready)
        for box, language in zip(self.boxes, languages, strict=True):
            box.setPlaceholderText(f"{language} words")
        if (listed := (ready, project.fingerprint(kind), languages)) != self._listed:
            self._listed = listed
            for key in (self, self.search):
                self._state.jobs.cancel(key)
            self.table.set_columns([])
            if ready:
                work = lambda: unit_columns(table_of(project, kind), languages)  # noqa: E731
                self._state.jobs.start(self, work, self._list, title=f"Reading the {kind}")

    def _list(self, columns: list[Column]) -> None:
        self.table.set_columns(columns, np.arange(0))
        self._search()

    def _search(self) -> None:
        if self._state.project and self.table.contents.columns:
            work = partial(find, self._state.project, self._kind, [b.text() for b in self.boxes])
            self._state.jobs.start(self.search, work, self.table.set_subset)

    def _open(self, unit: int) -> None:
        if project := self._state.project:
            work = partial(example, project, self._kind, unit)
            self._state.jobs.start("example of a unit", work, self.example_found.emit)

    def _count(self) -> None:
        rows = len(self.table.rows)
        self.note.setText(f"{rows:,} found" if rows else "")
