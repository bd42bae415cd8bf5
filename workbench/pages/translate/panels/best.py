"""The n best translations of the sentence."""

import math

from engine.core.jobs import Job
from engine.decode.beam.decoder import BeamDecoder
from engine.decode.beam.explanation import best_derivations
from engine.decode.translation import Translation
from engine.project.desk.desk import Desk
from engine.project.translating.inquiry import Inquiry
from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.panels.panel import LONGEST, Panel
from workbench.pages.translate.panels.scores import score_columns
from workbench.widgets.columns import Column
from workbench.widgets.controls import column, label, row
from workbench.widgets.marked_cells import MarkedCells
from workbench.widgets.marked_text import DIFFERENT, Mark
from workbench.widgets.table import Table

COUNT, ASKED, BEAM = 30, 300, 100
HINT = f"Word, Tuple and Phrase list the best translations of sentences up to {LONGEST} tokens."

type Entry = tuple[Translation, str, list[Mark]]  # its text, and the words that the first lacks


def _best(desk: Desk, focus: Focus) -> Job[list[Entry]]:
    inquiry = Inquiry(desk.project, focus.draft.decoder)
    decoder, source = (yield from inquiry.question(focus.source)) or (None, None)
    if not source or not isinstance(decoder, BeamDecoder):
        return []
    if len(source.tokens) > LONGEST:
        return []
    # Most of the usual search's derivations write the same few translations.
    beam = max(BEAM, decoder.limits.beam)
    wide = decoder.limits._replace(beam=beam, trials=3 * beam, threshold=math.inf)
    derivations = best_derivations(decoder.with_limits(wide), source, ASKED)
    entries: dict[str, Entry] = {}  # two may read the same once they are cased
    best: set[str] = set()
    for _, own in derivations[:COUNT]:
        text, spans = inquiry.target.restore(own.tokens, focus.source, True)
        best = best or {text[start:end] for start, end in spans}
        marks = [Mark(start, end, DIFFERENT) for start, end in spans if text[start:end] not in best]
        entries.setdefault(text, (own, text, marks))
    return list(entries.values())


class BestPanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.table = Table("Best translations", self.state.jobs, HINT)
        self._entries: list[Entry] = []
        key = label(
            "From a wider search. Words that the best lacks are marked. Double-click to use one.",
            "caption",
        )
        self.setLayout(column(row((key, 1), self.table.save_button()), (self.table, 1), gap=4))
        MarkedCells(self.table, lambda n, place: () if place else self._entries[n][2])
        self.table.row_activated.connect(self._use)

    def refresh(self) -> None:
        focus = self.bench.focus
        about = focus and (focus.source, focus.draft.decoder)
        self.ask(about, lambda desk: focus and _best(desk, focus), self._show)
        self._select_shown()

    def _show(self, entries: list[Entry] | None) -> None:
        self._entries = entries or []
        texts = Column(self.state.languages[1], [entry[1] for entry in self._entries])
        scores = score_columns([entry[0] for entry in self._entries], 2)
        self.table.set_columns([texts, *scores] if entries else [])
        self._select_shown()

    def _select_shown(self) -> None:
        shown = self.bench.focus and self.bench.focus.target
        self.table.select(next((n for n, e in enumerate(self._entries) if e[1] == shown), None))

    def _use(self, number: int) -> None:
        if self.bench.focus:
            self.bench.preferred.emit(self.bench.focus, *self._entries[number][:2])
