"""The pairs of the corpus, in some order; or a word's translations, and the pairs that hold it."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from engine.core.arrays import Array
from engine.core.jobs import Job
from engine.project.project import Project
from workbench.pages.align.choice import Choice
from workbench.pages.align.search import TRANSLATIONS, Found, search
from workbench.widgets.bars import ROW, Bars
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column, Computed
from workbench.widgets.controls import column, label, panel, row, search_box
from workbench.widgets.menu_button import MenuButton, add_item
from workbench.widgets.segmented import SideChoice
from workbench.widgets.table import Table
from workbench.window.requests import Word
from workbench.window.state import State
from workbench.wording import counted

IN_ORDER, BY_CONFIDENCE, BY_ERROR = ORDERS = "By line", "By confidence", "By error"
MEASURE = 3  # the column after the line and its two sentences


def corpus_columns(project: Project, languages: Sequence[str]) -> list[Column]:
    pairs, bitext = project["corpus"].pairs, project["bitext"]
    texts = (
        (bitext.source, bitext.target)
        if bitext
        else [
            Computed(len(side), lambda line, side=side: " ".join(side.tokens(line)))  # type: ignore[misc]
            for side in (pairs.source, pairs.target)
        ]
    )
    width = 26 + 8 * len(f"{len(pairs):4,}")
    return [
        Column("Line", np.arange(1, len(pairs) + 1), width=width),
        *map(Column, languages, texts, strict=True),
    ]


def confidences(choice: Choice) -> Job[Array]:
    """Not a number for a pair with an empty side, so that it sorts last."""
    pairs = choice.project["corpus"].pairs
    scores = (yield from choice.models[0].align_corpus(choice.project)).scores
    return np.where(pairs.source.lengths * pairs.target.lengths, scores, np.nan)


class PairList(Card):
    line_chosen = Signal(int)

    def __init__(self, state: State) -> None:
        self.table = Table("Pairs", state.jobs)
        self.search = search_box("Search by word")
        self.language = SideChoice("Language of the word")
        self.translations = Bars("Translations of the word", TRANSLATIONS)
        self._order_button = MenuButton("Order", self._list_orders, "quiet")
        self._direction = label(kind="caption")
        self._word = panel(column(self._direction, self.translations, gap=4))
        self._word.hide()
        items = (row((self.search, 1), self.language), self._word, (self.table, 1))
        super().__init__("Pairs", *items, tools=(self._order_button, self.table.save_button()))
        self.order = IN_ORDER
        self._state = state
        self._choice: Choice | None = None
        self._listed: object = None
        self._columns: list[Column] = []
        self._rates: Array | None = None
        self._found: Array | None = None
        self._opening = False  # the first pair, once the rows are arranged
        self._wanted: int | None = None  # a line to select once it is listed
        self._order_button.setText(self.order)
        self.search.textEdited.connect(self._search_and_open)
        self.language.chosen.connect(self._search_and_open)
        self.translations.clicked.connect(self._turn_to)
        self.table.row_selected.connect(self.line_chosen)
        self.table.arranged.connect(self._arranged)

    def refresh(self, project: Project) -> None:
        languages = self._state.languages
        self.language.set_languages(languages)
        if (listed := (project.fingerprint("corpus"), languages)) != self._listed:
            self._listed, self._columns, self._rates, self._found = listed, [], None, None
            self._state.jobs.cancel(self.search)
            self._set_order(IN_ORDER)
            self._state.jobs.start(self, lambda: corpus_columns(project, languages), self._list)

    def set_choice(self, choice: Choice | None) -> None:
        first, self._choice = not self._choice, choice
        if self.order == BY_CONFIDENCE:
            self._set_order(self.order)
        if self.search.text():
            self._search(opening=first)

    def set_rates(self, rates: Array | None) -> None:
        """While one pair is edited its AER changes, but the rows keep their order."""
        old, self._rates = self._rates, rates
        if self.order != BY_ERROR:
            return
        if rates is None or old is None:
            self._set_order(IN_ORDER)
        elif (np.isnan(rates) == np.isnan(old)).all() and (abs(rates - old) > 0).sum() <= 1:
            self.table.contents.columns[MEASURE].values = rates
            self.table.viewport().update()
        else:
            self._set_order(BY_ERROR)

    def sort(self, order: str) -> None:
        """And open the first pair."""
        self._set_order(order, opening=True)

    def show_word(self, word: Word) -> None:
        if self.order == BY_ERROR:  # which would list only a few of its pairs
            self._set_order(IN_ORDER)
        self.search.setText(word.word)
        self.language.set_side(word.side)
        self._search_and_open()

    def select(self, line: int | None) -> None:
        self._wanted = line
        self.table.select(line)

    def step(self, by: int) -> None:
        rows = self.table.rows
        places = np.flatnonzero(rows == self._wanted)
        if 0 <= (place := places[0] + by if len(places) else 0) < len(rows):
            self.line_chosen.emit(int(rows[place]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.table.current_row is not None:
            self.table.scrollTo(self.table.currentIndex())

    def _set_order(self, order: str, opening: bool = False) -> None:
        jobs, choice = self._state.jobs, self._choice

        def show(measure: Column | None) -> None:
            self.order = order
            self._order_button.setText(order)
            pair = "pair with gold links" if order == BY_ERROR else "pair"
            self.table.placeholder = f"No {pair} holds this word"
            self.table.set_columns([*self._columns, *filter(None, [measure])], self._subset())
            self._opening = opening
            self.table.sort_by(MEASURE if measure else None, descending=order == BY_ERROR)

        jobs.cancel(self._order_button)
        if order == BY_CONFIDENCE and choice:
            jobs.start(
                self._order_button,
                partial(confidences, choice),
                lambda scores: show(Column("Confidence", scores, ".2f")),
                title="Aligning the corpus",
            )
        elif order == BY_ERROR and self._rates is not None:
            show(Column("AER", self._rates, ".1%"))
        elif order == IN_ORDER:
            show(None)

    def _subset(self) -> Array | None:
        if self.order != BY_ERROR or self._rates is None:
            return self._found
        labelled = np.flatnonzero(~np.isnan(self._rates))
        return labelled if self._found is None else np.intersect1d(labelled, self._found)

    def _list_orders(self, menu: QMenu) -> None:
        titles = "By line", "Least confident first", "Highest error first (pairs with gold links)"
        for order, title in zip(ORDERS, titles, strict=True):
            ready = bool(self._columns and (order != BY_ERROR or self._rates is not None))
            add_item(
                menu, title, partial(self.sort, order), enabled=ready, chosen=order == self.order
            )

    def _list(self, columns: list[Column]) -> None:
        self._columns = columns
        self._set_order(IN_ORDER)
        if self.search.text():
            self._search_and_open()

    def _turn_to(self, word: str) -> None:
        self.show_word(Word(word, 1 - self.language.side))

    def _search_and_open(self) -> None:
        self._search(opening=True)

    def _search(self, opening: bool = False) -> None:
        def show(found: Found) -> None:
            self.language.set_side(found.side)
            self._direction.setText(self._state.overview.probability(1 - found.side))
            self.translations.set_words(found.translations)
            self.translations.setFixedHeight(ROW * len(found.translations))
            self._word.setVisible(bool(found.translations))
            self._found, self._opening = found.lines, opening and found.lines is not None
            self.table.set_subset(self._subset())

        if self._choice and self._columns:
            work = partial(search, self._choice, self.search.text(), self.language.side)
            self._state.jobs.start(self.search, work, show)

    def _arranged(self) -> None:
        rows, opening, self._opening = self.table.rows, self._opening, False
        self.note.setText(counted(len(rows), "pair"))
        if opening and len(rows):
            self.line_chosen.emit(int(rows[0]))
        else:
            self.table.select(self._wanted)
