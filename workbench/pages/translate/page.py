"""The Translate page: a text or a document, over a drawer of panels."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QFocusEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from workbench.pages.page import Page
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.decoder_choice import DecoderChoice
from workbench.pages.translate.panels.drawer import FOLDED, Drawer
from workbench.pages.translate.text.view import TextView
from workbench.widgets.controls import GAP, button, split
from workbench.widgets.segmented import Segmented
from workbench.window.requests import Files, Text
from workbench.window.state import State
lazy from engine.assist.documents.formats.registry import FORMATS
lazy from workbench.pages.rules.dialog import open_rules
lazy from workbench.pages.translate.document.view import DocumentView

DRAWER_HEIGHTS = {"text": 360, "document": 260}


class TranslatePage(Page):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.bench = bench = Bench(state, self)
        self.mode = Segmented("Mode", {"text": "Text", "document": "Document"})
        self.choice = DecoderChoice()
        self.document: DocumentView | None = None
        self.text = TextView(bench, self.choice)
        self._views = QStackedWidget()
        self._views.addWidget(self.text)
        rules = button("Rules", self._open_rules, icon="magic-wand", kind="quiet")
        self.drawer = Drawer(bench, rules)
        self._body = split("translate drawer", (self._views, 1), (self.drawer, 1), vertical=True)
        self._body.setStretchFactor(0, 1)
        self._body.setStretchFactor(1, 0)
        self.lay_out("Translate", (self._body, 1), tools=(self.mode, self.choice))
        self.source, self.outputs = self.text.source, self.text.outputs

        self.mode.chosen.connect(self._switch)
        leave = QShortcut(QKeySequence("Esc"), self.drawer, lambda: self.view.setFocus())
        leave.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.drawer.turned.connect(self._make_room)
        self._body.splitterMoved.connect(self._remember_room)
        for signal in (self.choice.changed, bench.taught):
            signal.connect(lambda: self.view.translate())
        bench.pointed.connect(lambda focus: self.view.point(focus))
        bench.picked.connect(lambda focus, offer: self.view.pick(focus, offer))
        bench.preferred.connect(lambda focus, other, text: self.view.prefer(focus, other, text))
        bench.reused.connect(lambda text: self.view.reuse(text))
        state.training_changed.connect(self.outdate)

    @property
    def view(self) -> TextView | DocumentView:
        return self.document if self.document and self.mode.value == "document" else self.text

    def refresh(self) -> None:
        state = self.state
        ready = state.project.decoders if state.project else []
        self.require(bool(ready or state.training), "translate")
        self.choice.offer(ready)
        self.takes_files = bool(ready)
        self.view.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._make_room()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.view.setFocus()  # handed on, since Tab would stop at the owner of a focus proxy too

    def receive(self, request: object) -> None:
        if isinstance(request, Text):
            self._switch("text")
            self.source.set_text(request.text)
        elif isinstance(request, Files) and not self._is_document(request.paths):
            self.state.files.open_corpus(request.paths)
        elif isinstance(request, Files):
            self._switch("document")
            assert self.document
            self.document.open(request.paths[0])

    def find_text(self) -> None:
        """The concordance, for the selected words if there are any."""
        for side, box in ((0, self.view.source), (1, self.view.target)):
            if words := box.textCursor().selectedText().strip():
                self.drawer.open("Concordance", (words, side))
                return
        self.drawer.open("Concordance", ("", 0))

    def _is_document(self, paths: Sequence[Path]) -> bool:
        """Two files are a corpus, and so may plain text be, unless documents are in sight."""
        endings = {ending for each in FORMATS.values() for ending in each.endings} - {".txt"}
        return self.view is self.document or (
            len(paths) == 1 and paths[0].suffix.lower() in endings
        )

    def _switch(self, mode: str) -> None:
        if mode == "document" and not self.document:
            self.document = DocumentView(self.bench, self.choice)
            self._views.addWidget(self.document)
        self.mode.set_value(mode)
        self.choice.compare.setVisible(mode == "text")
        if mode != "text":
            self.choice.compare.setChecked(False)
        self._views.setCurrentWidget(self.view)
        self._make_room()
        self.refresh()
        self.view.setFocus()

    def _make_room(self) -> None:
        mode = self.mode.value
        wanted = int(str(QSettings().value(f"translate/drawer/{mode}", DRAWER_HEIGHTS[mode])))
        height = wanted if self.drawer.current else FOLDED
        self._body.setSizes([self._body.height() - GAP - height, height])

    def _remember_room(self) -> None:
        if self.drawer.current:
            QSettings().setValue(f"translate/drawer/{self.mode.value}", self.drawer.height())

    def _open_rules(self) -> None:
        for decoder in self.choice.decoders[:1]:
            open_rules(self, self.state, self.view.source.text, decoder, changed=self.bench.outdate)
