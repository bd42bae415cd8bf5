"""A few source words whose best translations sharpen pass by pass."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from workbench.widgets.bars import Bars
from workbench.widgets.cards import Card
from workbench.widgets.controls import STRETCH, column, grid, named, styled
from workbench.window.requests import TARGET, Word

WORDS = 4
TRANSLATIONS = 4


class WatchedWords(Card):
    edited = Signal()
    word_clicked = Signal(object)

    def __init__(self) -> None:
        cells = grid(16, 8)
        super().__init__("Watched words", cells, STRETCH)
        self.boxes, self.bars = [], []
        for place in range(WORDS):
            box = styled(QLineEdit(placeholderText="Type a word"), "word")
            box.textEdited.connect(self.edited)
            bars = Bars(f"Translations of watched word {place + 1}", TRANSLATIONS)
            bars.clicked.connect(self._announce)
            cells.addLayout(column(box, bars, gap=4), place // 2, place % 2)
            self.boxes.append(named(box, f"Watched word {place + 1}", "Type any word to watch it"))
            self.bars.append(bars)

    @property
    def words(self) -> list[str]:
        return [box.text().strip() for box in self.boxes]

    def set_words(self, words: Sequence[str]) -> None:
        for box, word in zip(self.boxes, [*words, *[""] * WORDS], strict=False):
            box.setText(word)

    def show_translations(self, translations: Sequence[Sequence[tuple[str, float]]]) -> None:
        for bars, words in zip(self.bars, [*translations, *[()] * WORDS], strict=False):
            bars.set_words(words)

    def _announce(self, word: str) -> None:
        self.word_clicked.emit(Word(word, TARGET))
