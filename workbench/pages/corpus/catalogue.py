"""The corpora that OPUS offers for two languages. Nothing is asked of it until the user does."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.corpus.download.opus import Offer, download, list_offers
from engine.corpus.options import ReadOptions
from workbench.pages.corpus.choices import Choice, languages
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column
from workbench.widgets.controls import GAP, STRETCH, button, column, icon_label, label, row
from workbench.widgets.table import Table
from workbench.window.state import State
from workbench.wording import counted

INVITATION = (
    "Choose two languages, and list what OPUS has for them.\nThis connects to opus.nlpl.eu."
)


class Catalogue(QWidget):
    downloaded = Signal(object, object)  # the archive, as a list of paths, and how to read it

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAccessibleName("Get a corpus from OPUS")
        self._state = state
        self._offers: list[Offer] = []
        self.source = Choice("Source language", self._clear)
        self.target = Choice("Target language", self._clear)
        for choice, code in ((self.source, "fr"), (self.target, "en")):
            choice.offer(languages(), code)
            choice.setFixedWidth(170)
        ask = button("List the corpora", self._list, icon="magnifying-glass")
        question = row(self.source, icon_label("arrow-right", 16), self.target, ask, STRETCH)
        self.table = Table("Corpora", state.jobs)
        self.terms = label("", "muted", wrap=True)
        self._get = button("Download", self._download, icon="cloud-arrow-down", kind="primary")
        self._chosen = Card("Terms", self.terms, tools=(self._get,))
        self.setLayout(column((Card("", question, (self.table, 1)), 1), self._chosen, gap=GAP))
        self.table.row_selected.connect(self._select)
        self._clear()

    def _clear(self, placeholder: str = INVITATION) -> None:
        self._state.jobs.cancel(self)
        self.table.placeholder = placeholder
        self.table.set_columns([])
        self._chosen.hide()

    def _list(self) -> None:
        codes = self.source.value, self.target.value
        self._clear("")
        task = self._state.jobs.start(
            self, lambda: list_offers(*codes), self._take, title="Asking OPUS"
        )
        task.failed.connect(lambda: self._clear())
        task.cancelled.connect(lambda: self._clear())

    def _take(self, offers: list[Offer]) -> None:
        self._offers = offers
        states = ["Downloaded" if o.path.exists() else "Too large" * o.too_large for o in offers]
        self.table.placeholder = "OPUS has no corpus for these languages."
        self.table.set_columns(
            [
                Column("Corpus", [offer.name for offer in offers]),
                Column("Version", [offer.version for offer in offers], width=150),
                Column("Pairs", np.array([offer.pairs or np.nan for offer in offers]), ",.0f", 130),
                Column("Size in MB", np.array([offer.size / 1e6 for offer in offers]), ",.1f", 130),
                Column("", states, width=130),
            ]
        )
        if offers:
            self.table.select(0)
            self._select(0)

    def _select(self, number: int) -> None:
        offer = self._offer = self._offers[number]
        self._chosen.title.setText(offer.name[:60])
        self._chosen.note.setText(f"{counted(offer.pairs, 'pair')}, {offer.size_text}")
        self.terms.setText(offer.terms)
        self._get.setText("Open" if offer.path.exists() else "Download")
        self._get.setEnabled(not offer.too_large)
        self._chosen.show()

    def _download(self) -> None:
        offer, options = self._offer, ReadOptions(None, self.source.value, self.target.value)
        self._state.jobs.start(
            self,
            lambda: download(offer),
            lambda path: self.downloaded.emit([path], options),
            title=f"Downloading {offer.name}",
        )
