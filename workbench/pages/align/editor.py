"""The bar of tools for editing one pair's gold links."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.align.links import Link
from engine.evaluate.alignment_error import GoldPair
from workbench.pages.align.aligned_pair import AlignedPair
from workbench.pages.align.gold_book import GoldBook
from workbench.pages.align.marks import Mark
from workbench.widgets.controls import STRETCH, button, row


class Editor(QWidget):
    """A pair with no gold links starts from the model's, which are kept from the first change."""

    acted = Signal()

    def __init__(self, book: GoldBook) -> None:
        super().__init__()
        self._book = book
        self._pair: AlignedPair | None = None
        link, quiet = partial(button, kind="link"), partial(button, "", kind="quiet")
        self._accept = link("Accept", self.accept, tip="Take the model’s links as sure (A)")
        self._clear = link("Clear", partial(self._keep, GoldPair()), tip="Start from no links")
        self._forget = link("Remove", partial(self._keep, None), tip="Leave this pair unlabelled")
        self._undo = quiet(book.undo, icon="arrow-counter-clockwise", tip="Undo")
        self._redo = quiet(book.redo, icon="arrow-clockwise", tip="Redo")
        tools = self._accept, self._clear, self._forget, self._undo, self._redo
        self.setLayout(row(STRETCH, *tools, gap=2))
        self.hide()

    @property
    def links(self) -> GoldPair | None:
        if not self._pair or not self._pair.readings:
            return None
        return self._book.labels.get(self._pair.key, GoldPair(self._pair.readings[0].links))

    def show_pair(self, pair: AlignedPair | None) -> None:
        self._pair = pair
        self._accept.setEnabled(self.links is not None)
        self._clear.setEnabled(any(self.links or ()))
        self._forget.setEnabled(bool(pair and pair.key in self._book.labels))
        self._undo.setEnabled(bool(self._book.done))
        self._redo.setEnabled(bool(self._book.undone))

    def accept(self) -> None:
        if self._pair and self._pair.readings:
            self._keep(GoldPair(self._pair.readings[0].links))

    def cycle(self, link: Link) -> None:
        """From no link to a sure one, to a possible one, and back."""
        sure, possible = self.links or GoldPair()
        self.mark(link, Mark.POSSIBLE if link in sure else None if link in possible else Mark.SURE)

    def mark(self, link: Link, mark: Mark | None) -> None:
        if not self._pair or (links := self.links) is None:
            return
        if all(place < len(side) for place, side in zip(link, self._pair.tokens, strict=True)):
            sure, possible = (
                kind | {link} if mark is its_mark else kind - {link}
                for kind, its_mark in zip(links, (Mark.SURE, Mark.POSSIBLE), strict=True)
            )
            self._keep(GoldPair(sure, possible))

    def _keep(self, links: GoldPair | None) -> None:
        if (pair := self._pair) and self._book.keys:
            self._book.label(pair.key, links, pair.request, pair.line)
            self.acted.emit()
