"""The list of pairs beside the links of one; and, a click away, the tables and the statistics."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QStackedWidget

from engine.core.arrays import Array
from engine.core.files import save_lines
from engine.core.jobs import Job
from engine.evaluate.gold_links import gold_lines
from workbench.pages.align.choice import Chooser
from workbench.pages.align.exports import FORMATS, export
from workbench.pages.align.gold_book import GoldBook
from workbench.pages.align.gold_scores import GoldScores
from workbench.pages.align.pair_list import BY_ERROR, PairList
from workbench.pages.align.pair_view import HEATMAP, PairView
from workbench.pages.align.statistics import Statistics
from workbench.pages.align.unit_table import Example, UnitSearch
from workbench.pages.alignments import MODEL_STAGES
from workbench.pages.page import Page
from workbench.widgets.controls import GAP, button, column, panel, split
from workbench.widgets.files import ask_to_open
from workbench.widgets.menu_button import MenuButton, add_item
from workbench.widgets.segmented import Segmented
from workbench.widgets.theme import theme
from workbench.window.chores import Chore
from workbench.window.requests import Files, Line, Pair, Word
from workbench.window.state import State

VIEWS = {"pairs": "Pairs", "statistics": "Statistics", "phrases": "Phrases", "tuples": "Tuples"}
GOLD_ENDINGS = (".gold", ".key", ".wa", ".naacl", ".align", ".links")  # when dropped


class AlignPage(Page):
    takes_files = True

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._pair: Line | Pair = Line(0)
        self._corpus = ""
        self._sorting_by_error = False  # once the links just opened are scored
        self.chooser, self.book = Chooser(state, self), GoldBook(state, self)
        self.pairs, self.scores = PairList(state), GoldScores(state)
        self.view = PairView(state, self.book)
        self.others: dict[str, Statistics | UnitSearch] = {}  # each is built when first wanted
        self.view_choice = Segmented("View", VIEWS)
        self._lists, self._main = column(gap=GAP), column()  # filled by `_place_cards`
        self.view.detail_made.connect(lambda card: self._lists.addWidget(card, 1))
        self._views = QStackedWidget()
        self._side = panel(self._lists)
        self._views.addWidget(split("align", (self._side, 1), (panel(self._main), 2)))
        self._widen = button(
            "", icon="caret-double-left", kind="quiet", tip="Hide or show the list"
        )
        self._widen.setCheckable(True)
        self._widen.toggled.connect(self._hide_list)
        self.view.header.insertWidget(0, self._widen)
        self._widen.hide()
        self._menus = (
            self.chooser.model_button,
            self.chooser.direction_button,
            MenuButton("Gold links", self._list_gold, "quiet"),
            MenuButton("Export", self._list_exports, "quiet"),
        )
        self.lay_out("Align", (self._views, 1), tools=(*self._menus, self.view_choice))
        self.view_choice.chosen.connect(self._show_view)
        self.chooser.changed.connect(self._take_choice)
        self.book.read.connect(self._draw)
        self.book.changed.connect(self._score)
        self.book.opened.connect(self._gold_opened)
        self.book.revisited.connect(self.receive)
        self.scores.scored.connect(self._take_rates)
        self.pairs.line_chosen.connect(lambda number: self._open(Line(number)))
        self.view.typed.connect(self.receive)
        self.view.word_clicked.connect(self.receive)
        self.view.stepped.connect(self.pairs.step)
        self.view.model3_wanted.connect(lambda: self.chooser.pick("ibm3"))

    def refresh(self) -> None:
        self._place_cards()
        project, ready = self.state.project, any(map(self.state.has, MODEL_STAGES))
        if not self.require(ready, "see which words go together") or not project:
            return
        if project.fingerprint("corpus") != self._corpus:
            self._corpus = project.fingerprint("corpus")
            self._pair = Line(0) if project.has("bitext") else Pair("", "")
            self.view.forget()
        self.chooser.refresh()
        self.pairs.refresh(project)
        self.book.refresh(project)
        if not self.chooser.choice or self.state.languages != self.view.languages:
            self._take_choice()
        self._show_view()

    def receive(self, request: object) -> None:
        if isinstance(request, Files):
            self._take_files(list(request.paths))
        elif isinstance(request, Word | Line | Pair) and not self.empty:
            self.view_choice.set_value("pairs")
            self._show_view()
            if isinstance(request, Word):
                self.pairs.show_word(request)
            else:
                self._open(request)

    def chores(self) -> list[Chore]:
        return [self._place_cards, *super().chores()]

    def find_text(self) -> None:
        search = self.others.get(self.view_choice.value, self.pairs).search
        search.setFocus()
        search.selectAll()

    def undo(self) -> None:
        self.book.undo()

    def redo(self) -> None:
        self.book.redo()

    def _place_cards(self) -> None:
        """Last of all, as Qt styles a card anew whenever it or a widget round it gets a parent."""
        if self._main.count():
            return
        for card, share in (self.scores, 0), (self.pairs, 1), (self.view.outlines, 1):
            self._lists.addWidget(card, share)
        self._main.addWidget(self.view)

    def _show_view(self) -> None:
        name = self.view_choice.value
        if name != "pairs" and name not in self.others:
            made = Statistics(self.state) if name == "statistics" else UnitSearch(self.state, name)
            if isinstance(made, UnitSearch):
                made.example_found.connect(self._show_example)
            self.others[name] = made
            self._views.addWidget(made)
        view = self.others.get(name)
        if isinstance(view, UnitSearch):
            view.refresh()
        elif view:
            view.show_choice(self.chooser.choice)
        self._views.setCurrentIndex(self._views.indexOf(view) if view else 0)
        for menu in self._menus:
            menu.setVisible(not isinstance(view, UnitSearch))

    def _take_choice(self) -> None:
        choice = self.chooser.choice
        compared = bool(choice and len(choice.models) > 1)
        self._widen.setVisible(compared)
        self._widen.setChecked(compared and self._widen.isChecked())
        self.pairs.set_choice(choice)
        self._draw()
        self._score()
        self._show_view()

    def _hide_list(self, hidden: bool) -> None:
        self._side.setHidden(hidden)
        self._widen.setIcon(theme.icon(f"caret-double-{'right' if hidden else 'left'}"))

    def _open(self, pair: Line | Pair) -> None:
        self._pair = pair
        self._draw()

    def _draw(self) -> None:
        self.pairs.select(self._pair.number if isinstance(self._pair, Line) else None)
        self.view.show_pair(self.chooser.choice, self._pair)

    def _show_example(self, example: Example | None) -> None:
        if example:
            self.view.forget()
            self.view.drawing.set_value(HEATMAP)
            self.view.outlines.set_kind(example.kind)
            self.view.outlines.wanted = example.words
            self.receive(Line(example.line))

    # Gold links

    def _score(self) -> None:
        self.scores.score(self.chooser.choice, self.book.gold)

    def _gold_opened(self) -> None:
        self._sorting_by_error = True
        self._show_gold(True)
        self._score()

    def _take_rates(self, rates: Array | None) -> None:
        self.pairs.set_rates(rates)
        if rates is not None and self._sorting_by_error:
            self._sorting_by_error = False
            self.pairs.sort(BY_ERROR)

    def _take_files(self, paths: list[Path]) -> None:
        if not self.empty and len(paths) == 1 and paths[0].suffix.lower() in GOLD_ENDINGS:
            self.book.open(paths[0])
        else:
            self.state.files.open_corpus(paths)

    def _list_gold(self, menu: QMenu) -> None:
        some, shown = bool(self.book.labels), self.view.gold_shown
        add_item(menu, "Open…", self._ask_for_gold, enabled=self.state.has("bitext"))
        title = "Hide them in the drawing" if shown else "Show them in the drawing"
        add_item(menu, title, partial(self._show_gold, not shown), enabled=some)
        menu.addSeparator()
        add_item(menu, "Remove all", self.book.forget_all, enabled=some)

    def _ask_for_gold(self) -> None:
        for path in ask_to_open(self, "Open gold links: i-j, NAACL or dev.key", "Gold links (*)"):
            self.book.open(path)

    def _show_gold(self, shown: bool) -> None:
        self.view.gold_shown = shown
        self.view.draw()

    # Exports

    def _list_exports(self, menu: QMenu) -> None:
        def offer(title: str, ending: str, write: Callable[[Path], Job[None]], ready: bool) -> None:
            add_item(menu, f"{title}…", partial(self._export, title, ending, write), enabled=ready)

        choice, gold = self.chooser.choice, self.book.gold
        if choice:
            for form in FORMATS:
                offer(
                    form.title, form.ending, partial(export, choice, form), self.state.has("bitext")
                )
            menu.addSeparator()
        offer("Gold links", "gold", partial(save_lines, gold_lines(gold)), bool(gold))

    def _export(self, title: str, ending: str, write: Callable[[Path], Job[None]]) -> None:
        files = self.state.files
        files.export("Export", f"{files.name}.{ending}", {ending: title}, write)
