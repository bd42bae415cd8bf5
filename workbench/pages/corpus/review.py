"""The pairing of two documents, in which the user keeps or drops each doubtful pair."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.core.jobs import Job
from engine.corpus.bitext import Bitext
from engine.corpus.reading import UnequalFiles
from engine.corpus.text.languages import language_name
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import GAP, STRETCH, button, column, label, row
from workbench.widgets.segmented import Segmented
from workbench.widgets.table import Table
from workbench.window.state import State
from workbench.wording import counted
lazy from engine.align.documents.pairing import Pairing, pair_documents

KINDS = {"doubtful": "Doubtful", "alone": "No translation", "all": "All"}
SHOWN = 700  # characters of a sentence


def _pair(files: UnequalFiles) -> Job[Pairing]:
    return pair_documents(*files.texts, *files.languages)


class Review(QWidget):
    changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAccessibleName("Review the doubtful pairs")
        self._state = state
        self._pairing: Pairing | None = None
        self._name = ""
        self._kept = np.zeros(0, bool)
        self._rows = {kind: np.arange(0) for kind in KINDS}
        self.kind = Segmented("Pairs to show", KINDS)
        self.table = Table("Paired sentences", state.jobs)
        self.texts = [label(wrap=True), label(wrap=True)]
        self._keep = button("Keep", lambda: self._decide(True), icon="check", tip="Key: K")
        self._drop = button("Leave out", lambda: self._decide(False), icon="x", tip="Key: L")
        self._keep.setShortcut("K")
        self._drop.setShortcut("L")
        every = button("Keep all the doubtful", self._keep_all, kind="link")
        self._list = Card("Pairs", (self.table, 1), tools=(every, self.kind))
        sides = row(*((column(text, STRETCH), 1) for text in self.texts), gap=24)
        chosen = Card("Do these translate each other?", sides, tools=(self._keep, self._drop))
        chosen.setFixedHeight(170)
        self.setLayout(column((self._list, 1), chosen, gap=GAP))
        self.kind.chosen.connect(self._filter)
        self.table.row_selected.connect(self._select)

    @property
    def ready(self) -> bool:
        return bool(self._pairing and self._kept.any())

    def bitext(self) -> Bitext:
        assert self._pairing
        return self._pairing.bitext(np.flatnonzero(~self._kept).tolist(), self._name)

    def pair(self, files: UnequalFiles, name: str) -> None:
        self._pairing, self._name = None, name
        self.table.placeholder = "Pairing the sentences…"
        self.table.set_columns([])
        self._list.note.clear()
        self._select(None)
        self.changed.emit()
        self._state.jobs.start(
            self,
            lambda: _pair(files),
            lambda pairing: self._take(pairing, files),
            title="Pairing",
        )

    def _take(self, pairing: Pairing, files: UnequalFiles) -> None:
        self._pairing, pairs = pairing, pairing.pairs
        matched, doubtful = np.array([(pair.matched, pair.doubtful) for pair in pairs]).T
        self._kept = kept = matched & ~doubtful
        flags = {"doubtful": doubtful, "alone": ~matched, "all": np.ones_like(kept)}
        self._rows = {kind: np.flatnonzero(flags[kind]) for kind in KINDS}
        self.kind.set_titles({k: f"{title} ({len(self._rows[k]):,})" for k, title in KINDS.items()})
        self.kind.set_value("doubtful" if doubtful.any() else "all")
        source, target = map(language_name, files.languages)
        confidence = np.where(matched, [pair.confidence for pair in pairs], np.nan)
        verdicts = Computed(len(pairs), lambda n: "Kept" if kept[n] else "Left out")
        self.table.placeholder = "There are none"
        self.table.set_columns(
            [
                Column("No.", np.arange(1, len(pairs) + 1)),
                Column(source or "Source", [pair.source for pair in pairs]),
                Column(target or "Target", [pair.target for pair in pairs]),
                Column("Confidence", confidence, ".0%"),
                Column("Decision", verdicts, width=90),
            ]
        )
        self._filter()
        self._count()

    def _filter(self) -> None:
        rows = self._rows[self.kind.value]
        self.table.set_subset(rows)
        self._select(int(rows[0]) if len(rows) else None)

    def _select(self, number: int | None) -> None:
        pair = self._pairing.pairs[number] if self._pairing and number is not None else None
        self.table.select(number)
        for text, shown in zip(
            (pair.source, pair.target) if pair else ("", ""), self.texts, strict=True
        ):
            shown.setText(text if len(text) < SHOWN else f"{text[:SHOWN]}…")
        for action in (self._keep, self._drop):
            action.setEnabled(bool(pair and pair.matched))

    def _decide(self, keep: bool) -> None:
        if (number := self.table.current_row) is not None:
            self._kept[number] = keep
            rows = self.table.rows
            self._select(int(rows[min(int(np.argmax(rows == number)) + 1, len(rows) - 1)]))
            self._count()

    def _keep_all(self) -> None:
        if self._pairing:
            self._kept[self._rows["doubtful"]] = True
            self._count()

    def _count(self) -> None:
        kept = int(self._kept.sum())
        self._list.note.setText(
            f"{counted(kept, 'pair')} kept, {len(self._kept) - kept:,} left out"
        )
        self.table.viewport().update()
        self.changed.emit()
