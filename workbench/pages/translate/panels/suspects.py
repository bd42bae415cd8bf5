"""The words that are likely wrong, from the least confident sentence on."""

from collections.abc import Sequence

import numpy as np

from engine.project.desk.review import Choice, Review, Suspect, alternatives, least_confident_first
from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.drafts import Spot
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import column, label, row
from workbench.widgets.table import Table


class SuspectsPanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.table = Table("Suspect words", self.state.jobs, "No word is suspect.")
        self.others = Table("Instead", self.state.jobs, "")
        self.why = label(wrap=True)
        self.why.setContentsMargins(8, 6, 0, 0)
        self._reviews: Sequence[Review] | None = None
        self._found: list[tuple[int, Suspect]] = []
        self._choices: list[Choice] = []
        self._focus: Focus | None = None
        self.setLayout(row((self.table, 5), (column(self.why, (self.others, 1)), 2), gap=20))
        self.table.row_selected.connect(self._choose)
        self.others.row_activated.connect(self._use)

    def refresh(self) -> None:
        reviews = self.bench.reviews
        if reviews is self._reviews:
            return
        self._reviews, self._focus = reviews, None
        order = least_confident_first(reviews)
        self._found = found = [(n, suspect) for n in order for suspect in reviews[n].suspects]
        self.why.setText("Choose a word to see why, and what else to try." if found else "")
        self.ask(None, id, self._offer)
        if not found:
            self.table.set_columns([])
            return
        draft = self.bench.drafts[0]
        words = [draft.document.text[slice(*suspect.span)] for _, suspect in found]
        self.table.set_columns(
            [
                Column("Word", words, width=150),
                Column("Doubt", np.array([suspect.doubt for _, suspect in found]), ".0%"),
                Column("Sentence", Computed(len(found), lambda n: draft.pair(found[n][0])[1])),
                Column("Confidence", np.array([reviews[n].confidence for n, _ in found]), ".0%"),
            ]
        )

    def _choose(self, place: int) -> None:
        (number, suspect), draft = self._found[place], self.bench.drafts[0]
        sentence = draft.document.sentences[number]
        self._focus = Focus(draft, number, Spot(number, sentence, suspect.segment))
        self.why.setText(" ".join(suspect.reasons))
        self.bench.pointed.emit(self._focus)
        self.ask(place, lambda desk: alternatives(desk, sentence, suspect), self._offer)

    def _offer(self, choices: list[Choice] | None) -> None:
        self._choices = choices or []
        self.others.placeholder = "" if choices is None else "The model has no other translation."
        texts = [choice.text or "(nothing)" for choice in self._choices]
        self.others.set_columns([Column("Double-click to use instead", texts)] if texts else [])

    def _use(self, place: int) -> None:
        if self._focus:
            self.bench.picked.emit(self._focus, self._choices[place].pick)
