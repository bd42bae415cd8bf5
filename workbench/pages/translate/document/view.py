"""The list of segments over the editor, worked from the keyboard."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QAbstractButton, QMenu, QStackedWidget

from engine.assist.documents.editor import Target
from engine.decode.translation import Offer, Translation
from engine.project.desk.desk import Desk
from engine.project.documents.work import Work
from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.decoder_choice import DecoderChoice
from workbench.pages.translate.document.drafter import Drafter
from workbench.pages.translate.document.drafting import Drafted, study, words_of
from workbench.pages.translate.document.segment_editor import Command, SegmentEditor
from workbench.pages.translate.document.segment_list import SegmentList
from workbench.pages.translate.document.shelf import Shelf
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.controls import GAP, button, column, panel
from workbench.widgets.menu_button import MenuButton, add_item

PAUSE_MILLISECONDS = 400  # after which typed text is stored
INVITATION = (
    "Plain text, DOCX, SRT, PO or XLIFF. Correct the drafts one by one, "
    "and save a translated copy with its formatting intact."
)


class DocumentView(QStackedWidget):
    def __init__(self, bench: Bench, choice: DecoderChoice) -> None:
        super().__init__()
        self._bench, self._choice, self._state = bench, choice, bench.state
        self.work: Work | None = None
        self.number = 0
        self._typed = False  # the editor holds text that is not stored yet

        self.shelf = Shelf(bench, self)
        opening = "Open a document…", self.shelf.ask_to_open
        self._invitation = EmptyState("file-text", "Translate a document", INVITATION, opening)
        self.addWidget(Card("", self._invitation))
        self.segments = SegmentList(self._state.jobs)
        self._drafter = Drafter(bench, self.segments)
        tip = "Confirm, learn and go on (Enter)"
        confirm = button("Confirm", self._confirm, icon="check", kind="link", tip=tip)
        self.editor = SegmentEditor(bench, MenuButton("Keys", self._list_keys, "quiet"), confirm)
        self.source, self.target = self.editor.source, self.editor.target
        search = self.segments.filter_box("Search the segments")
        search.setFixedWidth(190)
        save = button("Save translation…", self._save, kind="primary", tip="Ctrl+D")
        documents = MenuButton("Documents", self.shelf.fill, "quiet")
        tools = documents, self.segments.doubtful, search, save
        self.card = Card("", (self.segments, 1), tools=tools)
        self.card.body.setContentsMargins(16, 10, 12, 8)
        self.card.body.setSpacing(2)
        self.addWidget(panel(column((self.card, 1), self.editor, gap=GAP)))

        self._commands: list[Command] = [
            ("Confirm and go on", "Return", self._confirm),
            ("Next segment", "Ctrl+N", partial(self._step, 0)),
            ("Previous segment", "Ctrl+P", partial(self._step, -1)),
            ("Next unconfirmed segment", "Ctrl+U", self._go_to_unconfirmed),
            ("Replace with the draft", "Ctrl+M", self._use_draft),
            *self.editor.commands,
            ("Save the translation", "Ctrl+D", self._save),
        ]
        self.target.keys = {keys: act for _, keys, act in self._commands}
        self.target.keys["Ctrl+Return"] = self.target.keys["Ctrl+P"]
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._store)
        self.target.textChanged.connect(self._edited)
        bench.settling.connect(self._store)
        self.shelf.opened.connect(self._load)
        self.segments.row_selected.connect(self.go_to)
        self.segments.row_activated.connect(lambda _: self.target.setFocus())
        self.segments.clicked.connect(lambda _: self.target.setFocus())
        self.segments.worst_found.connect(self.go_to)
        self.segments.worst_found.connect(lambda _: self.target.setFocus())
        self._drafter.drafted.connect(self._take)

    def focusInEvent(self, event: QFocusEvent) -> None:
        first = self.target if self.work else self._invitation.findChild(QAbstractButton)
        assert first
        first.setFocus()

    def open(self, path: Path) -> None:
        self.shelf.open(path)

    def refresh(self) -> None:
        for card, language in zip(self.editor.cards, self._state.languages, strict=True):
            card.title.setText(language)
        self.shelf.refresh()
        self._describe()
        self.translate()

    def translate(self) -> None:
        project, decoders = self._state.project, self._choice.decoders
        if not self.work or not project or not decoders:
            self._bench.show((), (), None)
            return
        self._drafter.draft(project, decoders[0], self.work, self.number)
        work = partial(study, project, decoders[0], self.work.segments[self.number].source)
        self._state.jobs.start((self, "study"), work, self.editor.show_study)

    def go_to(self, number: int) -> None:
        self._store()
        if self.work:
            self.number = number
            self.editor.show_segment(self.work.segments[number], self.segments.target(number).text)
            self.segments.select(number)
            self.translate()

    # What the panels ask for

    def point(self, focus: Focus) -> None:
        self.editor.point(focus)

    def pick(self, focus: Focus, offer: Offer) -> None:
        self.editor.pick(focus, offer)

    def prefer(self, _: Focus, __: Translation, text: str) -> None:
        self.reuse(text)

    def reuse(self, text: str) -> None:
        """In place of the focused sentence; a segment may have several."""
        if focus := self._bench.focus:
            numbers = range(len(focus.draft.document.sentences))
            texts = (text if n == focus.number else focus.draft.pair(n)[1] for n in numbers)
            document = focus.draft.document
            marker = document.text[: document.sentences[0].span[0]]
            self.target.set_text(marker + " ".join(texts))
            self.target.moveCursor(QTextCursor.MoveOperation.End)
            self.target.setFocus()

    # Drafts

    def _load(self, work: Work | None, own: list[Target]) -> None:
        self._store()
        self._drafter.stop()
        self._state.jobs.cancel((self, "study"))
        self.work = work
        self.setCurrentIndex(bool(work))
        if work:
            self.card.title.setText(work.name[:40])
            self.segments.load(work, own, self._state.languages)
            self.go_to(next((n for n, each in enumerate(own) if not each.confirmed), 0))
            self._describe()
            self.target.setFocus()

    def _take(self, drafted: Drafted) -> None:
        if self.number in drafted and not self._typed:
            self.target.load(self.segments.target(self.number).text)

    def _use_draft(self) -> None:
        self.target.set_text(self.segments.drafts.get(self.number, self.target.text))

    # The user's own work

    def _edited(self) -> None:
        if not self.target.loading:
            self._typed = True
            self._pause.start()

    def _store(self) -> None:
        self._pause.stop()
        if self.work and self._typed:
            self._typed, work, number = False, self.work, self.number
            text = self.target.text if self.target.text.strip() else ""
            if text != self.segments.target(number).text:
                self.segments.put(number, Target(text))
                self._bench.writer.write(
                    partial(work.put, number, text), lambda _: self._describe()
                )

    def _confirm(self) -> None:
        work, number, text = self.work, self.number, self.target.text.strip()
        if not work or not text:
            return
        source = work.segments[number].source

        def write(desk: Desk) -> None:
            desk.learn([(words_of(source), words_of(text))], work.name)
            work.put(number, text, confirmed=True)

        def show(_: None) -> None:
            self._drafter.confirmations += 1
            if self.work is work and self.segments.own[number].text == text:
                self.segments.put(number, Target(text, True))
                self._describe()
                if all(each.confirmed for each in self.segments.own):
                    self._state.notify("Every segment is confirmed. Save the translation.")

        self.segments.put(number, Target(text))
        self._typed, self._drafter.confirmed_source = False, source
        self._bench.teach(write, show)
        self._step(0)

    def _save(self) -> None:
        self._store()
        for decoder in self._choice.decoders[:1]:
            self.shelf.save(decoder, self.segments.own)

    # Moving about

    def _step(self, place: int) -> None:
        if others := self.segments.following(self.number):
            self.go_to(others[place])

    def _go_to_unconfirmed(self) -> None:
        own, others = self.segments.own, self.segments.following(self.number)
        self.go_to(next((number for number in others if not own[number].confirmed), self.number))

    def _describe(self) -> None:
        own, project = self.segments.own, self._state.project
        done = f"{sum(each.confirmed for each in own):,} of {len(own):,} confirmed"
        self.card.note.setText(
            done if project and project.path else f"{done}  ·  project not saved"
        )

    def _list_keys(self, menu: QMenu) -> None:
        for name, keys, act in self._commands:
            shown = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
            add_item(menu, f"{name}\t{shown}", act)
