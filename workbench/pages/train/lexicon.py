"""The model's whole table of word translations, searchable in either direction."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.align.model import AlignmentModel
from engine.core.arrays import Array
from engine.core.jobs import Job, Progress
from engine.corpus.sentences import ParallelCorpus
from workbench.pages.train.learned import Learned
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column, Computed, fold
from workbench.widgets.controls import search_box
from workbench.widgets.segmented import SideChoice
from workbench.widgets.table import Table
from workbench.window.requests import SOURCE, Word
from workbench.window.state import State
from workbench.wording import counted

LEAST = 0.001  # smaller probabilities are most of a table, and all noise


class Entries(NamedTuple):
    """The commonest given words first, each with its best translations first."""

    given: Array
    generated: Array
    probabilities: Array
    counts: Array  # of the given word in the corpus
    given_words: Sequence[str]
    generated_words: Sequence[str]
    folded: Sequence[str]  # the given words, as they are searched

    def matching(self, query: str) -> Array:
        """The entries of the word itself, then of the words that begin with it."""
        query = fold(query.strip())
        begins = np.array([word.startswith(query) for word in self.folded])
        exact = np.array([word == query for word in self.folded])
        return np.concatenate([np.flatnonzero(m[self.given]) for m in (exact, begins & ~exact)])


def list_entries(model: AlignmentModel, pairs: ParallelCorpus, side: int) -> Job[Entries]:
    taus = model.taus("reverse" if side == SOURCE else "forward")
    table, sentences = taus.table.pruned(LEAST), (pairs.source, pairs.target)[side]
    # np.repeat would hold the GIL throughout.
    generated: Array = np.searchsorted(table.offsets[1:], np.arange(len(table.given)), "right")
    numbers = sentences.vocabulary.encode(taus.given.words)
    counts = np.append(sentences.frequencies, 0)[numbers][table.given]
    yield Progress("Listing the lexicon")
    order = np.lexsort((-table.probabilities, table.given, -counts))
    columns = (values[order] for values in (table.given, generated, table.probabilities, counts))
    given, generated, probabilities, counts = columns
    words = taus.given.words
    folded = [fold(word) for word in words]
    return Entries(given, generated, probabilities, counts, words, taus.generated.words, folded)


class Lexicon(Card):
    def __init__(self, state: State) -> None:
        self.table = Table("Lexicon", state.jobs, "No such word in the lexicon")
        self.search = search_box("Search the lexicon")
        self.search.setFixedWidth(210)
        self.language = SideChoice("Language of the words")
        tools = (self.search, self.language, self.table.save_button())
        super().__init__("Lexicon", (self.table, 1), tools=tools)
        self._state = state
        self._model: AlignmentModel | None = None
        self._entries: Entries | None = None
        self.language.chosen.connect(self._list)
        self.search.textChanged.connect(self._search)
        self.table.row_activated.connect(self._open)
        self.table.arranged.connect(self._count)

    def show_learned(self, learned: Learned, stage: str) -> None:
        model = learned.models.get(stage)
        self.language.set_languages(self._state.languages)
        if model is not self._model:
            self._model = model
            self._list()

    def _list(self) -> None:
        model, project, side = self._model, self._state.project, self.language.side
        if model and project:
            self._state.jobs.start(
                self, lambda: list_entries(model, project["corpus"].pairs, side), self._show
            )
        else:
            self._state.jobs.cancel(self)
            self._entries = None
            self.table.set_columns([])
        self.table.placeholder = "No such word in the lexicon" if model else "Nothing learned yet"

    def _show(self, entries: Entries) -> None:
        self._entries = entries
        side, overview, size = self.language.side, self._state.overview, len(entries.given)
        given = Computed(size, lambda row: entries.given_words[entries.given[row]])
        generated = Computed(size, lambda row: entries.generated_words[entries.generated[row]])
        self.table.set_columns(
            [
                Column(overview.languages[side], given),
                Column(overview.languages[1 - side], generated),
                Column(overview.probability(1 - side), entries.probabilities, ".3f"),
                Column(f"Uses of the {overview.languages[side]} word", entries.counts),
            ],
            np.arange(0),
        )
        self._search()

    def _search(self) -> None:
        if entries := self._entries:
            query = self.search.text()
            self._state.jobs.start(
                self.search,
                lambda: entries.matching(query),
                lambda rows: self.table.set_subset(rows) if entries is self._entries else None,
            )

    def _count(self) -> None:
        rows = len(self.table.rows)
        self.note.setText(f"{counted(rows, 'pair')} of words above {LEAST}" if rows else "")

    def _open(self, row: int) -> None:
        if entries := self._entries:
            self._state.show(Word(entries.given_words[entries.given[row]], self.language.side))
