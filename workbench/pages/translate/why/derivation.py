"""The translation on screen as (s, t, e) triples, and its score by feature."""

import numpy as np

from engine.decode.beam.explanation import Step
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.columns import Column
from workbench.widgets.controls import row
from workbench.widgets.table import Table


class DerivationView(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.steps = Table("Derivation", self.state.jobs, "")
        self.features = Table("Score by feature", self.state.jobs, "It was confirmed, not scored.")
        self._shown: object = None
        self.setLayout(row((self.steps, 3), (self.features, 2), gap=20))
        self.steps.row_selected.connect(self._point)

    def refresh(self) -> None:
        if not (focus := self.bench.focus):
            return
        sentence = focus.draft.document.sentences[focus.number]
        spots = focus.draft.spots(focus.number)
        if sentence is not self._shown:
            self._shown, translation = sentence, sentence.translation
            triples = [
                str(Step(s.segment.start + 1, s.segment.end, tuple(s.words)))
                if s.source_words
                else f"(–, –, {' '.join(s.words)})"
                for s in spots
            ]
            sources = [" ".join(spot.source_words) or "(inserted)" for spot in spots]
            read = {at for spot in spots for at in range(*spot.segment[:2])}
            for at, word in enumerate(translation.source):
                if at not in read:
                    triples.append(f"({at + 1}, {at + 1}, –)")
                    sources.append(word)
            source = self.state.languages[0]
            self.steps.set_columns([Column("(s, t, e)", triples), Column(source, sources)])
            parts = sorted(translation.features.items(), key=lambda part: -abs(part[1]))
            names, values = zip(("Total", translation.score), *parts, strict=True)
            columns = [
                Column("Feature", names),
                Column("Share of the score", np.array(values), ".2f"),
            ]
            self.features.set_columns([] if sentence.correction else columns)
        self.steps.select(spots.index(focus.spot) if focus.spot in spots else None)

    def _point(self, number: int) -> None:
        if focus := self.bench.focus:
            for spot in focus.draft.spots(focus.number)[number : number + 1]:
                self.bench.pointed.emit(focus._replace(spot=spot))
