"""What the models make of the whole corpus: how far links jump, and how fertile a word is."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.align.aligners.ibm3 import Model3
from engine.align.link_counts import counted_jumps, fertility, mean_fertilities
from engine.align.model import Direction
from engine.align.trellis import REACH
from engine.core.arrays import Array
from engine.core.jobs import Job
from workbench.pages.align.choice import Choice
from workbench.pages.align.search import side_of
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column
from workbench.widgets.controls import GAP, column, panel, row, split
from workbench.widgets.plot_card import PlotCard
from workbench.widgets.segmented import SideChoice
from workbench.widgets.table import Table
from workbench.window.requests import SOURCE, TARGET, Word
from workbench.window.state import State

LEARNED, COUNTED = "{}, as it learned", "{}, counted in its links"
JUMPS = [*(f"{step:+}".replace("-", "−") if step else "0" for step in range(-REACH, REACH + 1))]
COMMON = 200  # the most frequent words, of which the most fertile is shown first

type Series = dict[str, Array]


class Survey(NamedTuple):
    jumps: Series
    columns: list[Column]
    rows: Array  # word numbers, commonest first
    first: int  # the word to show


def survey(choice: Choice, side: int, shown_before: Word | None) -> Job[Survey]:
    project, reverse = choice.project, choice.direction == "reverse"
    sentences, jumps, means = side_of(project, side), {}, []
    for shown in choice.models:
        links = (yield from shown.align_corpus(project)).links
        own = shown.model.jumps("reverse" if reverse else "forward")
        name = (COUNTED if own is None else LEARNED).format(shown.title)
        jumps[name] = counted_jumps(links, reverse) if own is None else own
        means.append(mean_fertilities(project["corpus"].pairs, links, side == TARGET))
    titles = [shown.title for shown in choice.models] if len(means) > 1 else ["Fertility"]
    counts = sentences.frequencies
    columns = [Column("Word", sentences.vocabulary.words), Column("Count", counts)]
    columns += [Column(title, mean, ".2f") for title, mean in zip(titles, means, strict=True)]
    rows = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    fertile = max(rows[:COMMON].tolist(), key=lambda word: means[0][word], default=0)
    kept = shown_before.word if shown_before and shown_before.side == side else ""
    return Survey(jumps, columns, rows, sentences.vocabulary.ids.get(kept, fertile))


def fertilities(choice: Choice, word: Word) -> Job[Series]:
    series, of_target = {}, word.side == TARGET
    for shown in choice.models:
        if isinstance(model := shown.model, Model3):
            direction: Direction = "forward" if of_target else "reverse"
            number = (model.source_words, model.target_words)[word.side].ids.get(word.word, 0)
            series[LEARNED.format(shown.title)] = model.way(direction).fertility[number]
        else:
            links = (yield from shown.align_corpus(choice.project)).links
            shares = fertility(choice.project["corpus"].pairs, links, word.word, of_target)
            series[COUNTED.format(shown.title)] = shares
    return series


class Chart(PlotCard):
    def draw(self, series: Series, categories: Sequence[str], axis: str, note: str) -> None:
        self.note.setText(note)
        self.plot.set_titles(axis, "Probability")
        self.plot.set_categories(categories)
        self.plot.set_bars({name: (np.arange(len(each)), each) for name, each in series.items()})


class Statistics(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.words = Table("Fertility by word", state.jobs, "No such word")
        self.search = self.words.filter_box("Search the words")
        self.language = SideChoice("Language of the words")
        self.language.set_side(TARGET)
        self.fertility, self.jumps = Chart("Fertility"), Chart("Jumps")
        items = row((self.search, 1), self.language), (self.words, 1)
        words = Card("Words", *items, tools=(self.words.save_button(),))
        words.note.setText("and their mean fertility")
        plots = panel(column((self.fertility, 1), (self.jumps, 1), gap=GAP))
        self.setLayout(row(split("align-statistics", (words, 1), (plots, 2))))
        self._state = state
        self._choice: Choice | None = None
        self._drawn: Choice | None = None  # differs after a cancel, and the next visit tries again
        self._word: Word | None = None
        self._side = TARGET  # of the words that are listed
        self.language.chosen.connect(self._survey)
        self.words.row_selected.connect(self._show_word)
        self.words.row_activated.connect(lambda number: state.show(self._word_at(number)))

    def show_choice(self, choice: Choice | None) -> None:
        languages = self._state.languages
        self.language.set_languages(languages)
        if choice is not self._choice or not (self._drawn is choice or self._state.jobs.find(self)):
            self._choice = choice
            self._survey()

    def _survey(self) -> None:
        jobs, side = self._state.jobs, self.language.side
        jobs.cancel(self.fertility)
        if choice := self._choice:
            work, show = (
                partial(survey, choice, side, self._word),
                partial(self._show, choice, side),
            )
            jobs.start(self, work, show, title="Aligning the corpus")
        else:
            jobs.cancel(self)

    def _show(self, choice: Choice, side: int, found: Survey) -> None:
        generated = TARGET if choice.direction == "reverse" else SOURCE
        languages, self._side, self._drawn = self._state.languages, side, choice
        axis = f"Positions in the {languages[1 - generated]} sentence"
        note = f"from the link of one {languages[generated]} word to the next"
        self.jumps.draw(found.jumps, [*JUMPS, "far"], axis, note)
        self.words.set_columns(found.columns, found.rows)
        if found.first:
            self.words.select(found.first)
            self._show_word(found.first)

    def _word_at(self, number: int) -> Word:
        return Word(self.words.contents.columns[0].text(number), self._side)

    def _show_word(self, number: int) -> None:
        self._word = word = self._word_at(number)

        def show(series: Series) -> None:
            most = len(next(iter(series.values()))) - 1
            counts = [*map(str, range(most)), f"{most}+"]
            self.fertility.draw(series, counts, "Words linked to it", f"of “{word.word}”")

        if self._choice:
            self._state.jobs.start(self.fertility, partial(fertilities, self._choice, word), show)
