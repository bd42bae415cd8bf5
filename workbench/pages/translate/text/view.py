"""The source on the left and its translation on the right, kept in step."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from engine.corpus.text.markers import past_marker
from engine.decode.translation import Offer, Translation
from engine.project.desk.desk import Desk
from engine.project.desk.review import Review, review
from engine.project.translating.translator import Span
from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.decoder_choice import DecoderChoice
from workbench.pages.translate.drafts import Draft, draft, rehearse
from workbench.pages.translate.text.choices import Choices
from workbench.pages.translate.text.confirming import Confirming
from workbench.pages.translate.text.output import Output
from workbench.pages.translate.text.pointing import Pointing
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, button, row
from workbench.widgets.marked_text import (
    SUSPECT,
    UNKNOWN,
    Mark,
    MarkedText,
)
from workbench.window.requests import SOURCE

LONG_TEXT = 3_000  # characters; a longer text waits for a pause in the typing
PAUSE_MILLISECONDS = 250


class TextView(QWidget):
    def __init__(self, bench: Bench, choice: DecoderChoice) -> None:
        super().__init__()
        self._bench, self._choice, self._state = bench, choice, bench.state
        self._choices = Choices()
        self._drafts: list[Draft] = []
        self._reviews: Sequence[Review] = ()
        self._asked: object = None
        self._typing = False  # the translation is to scroll along
        self.source = MarkedText("Text to translate", editable=True)
        self.undo_picks = button("Undo my choices", lambda: self._choose(Choices()), kind="link")
        first = Output("Translation", self.undo_picks)
        self.outputs = [first, Output("Translation to compare")]
        self.outputs[1].text.setReadOnly(True)
        self.target = first.text
        self.confirming = Confirming(bench, first)
        self.pointing = Pointing(bench, self.source, self.outputs, self.confirming)
        first.header.insertWidget(first.header.count() - 1, self.pointing.colours)
        first.body.addWidget(self.confirming)
        first.body.setContentsMargins(16, 12, 16, 8)
        clear = button("", lambda: self.source.set_text(""), icon="x", kind="quiet", tip="Clear")
        self._source_card = Card("", (self.source, 1), tools=(clear,))
        self.setLayout(row(*((card, 1) for card in (self._source_card, *self.outputs)), gap=GAP))
        self._last_box: MarkedText = self.source
        for box in (self.source, self.target):
            box.focused.connect(partial(setattr, self, "_last_box", box))
        for layer in ("segments", "unknown", "hover", "chosen"):
            self.source.set_marks(layer, ())

        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.translate)
        self.source.textChanged.connect(self._text_edited)
        self.confirming.ended.connect(self._edit_ended)
        self.pointing.moved.connect(self._tell_panels)
        self._show([])

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._last_box.setFocus()

    def refresh(self) -> None:
        source, target = self._state.languages
        self._source_card.title.setText(source)
        self.source.setPlaceholderText(f"Type or paste {source} text…")
        for output in self.outputs:
            output.title.setText(target)
            ready = self._choice.decoders
            output.text.setPlaceholderText("" if ready else "Learning from the corpus…")
        self.pointing.publish()
        self.translate()

    # Translating

    def translate(self) -> None:
        project, decoders, text = self._state.project, self._choice.decoders, self.source.text
        request = decoders, text, self._choices.picks, list(self._choices.preferred.values())
        if self.confirming.retouching:
            return
        if not project or not decoders:
            self._state.jobs.cancel(self)
            self._asked = None
            self._show([])
        elif (asked := (project, request, self._bench.revision)) != self._asked:
            self._asked = asked
            title = "Translating" if len(text) > LONG_TEXT else None
            self._state.jobs.start(self, partial(draft, project, *request), self._show, title=title)

    def _text_edited(self) -> None:
        self._choices, self._asked, self._typing = Choices(), None, True
        self.pointing.forget()
        if len(self.source.text) > LONG_TEXT:
            self._pause.start(PAUSE_MILLISECONDS)
        elif self._state.jobs.find(self):  # a burst of keys gets one translation
            self._pause.start(0)
        else:
            self.translate()

    def _edit_ended(self, confirmed: Sequence[Span]) -> None:
        self._asked = None
        if confirmed and self._drafts:  # a choice in them would stand in the way of the memory
            runs = [self._drafts[0].numbers_in(SOURCE, start, end - 1) for start, end in confirmed]
            joined = any(len(run) > 1 for run in runs)  # then the sentences' numbers change
            self._choices = Choices() if joined else self._choices.without([*chain(*runs)])
        else:
            self._show(self._drafts)
            self.translate()

    def _show(self, drafts: list[Draft]) -> None:
        if self.confirming.retouching:
            return
        self._drafts, self._reviews = drafts, ()
        for output, own in zip(self.outputs, [*drafts, None, None], strict=False):
            output.show_draft(own)
        self.outputs[0].text.set_marks("suspects", ())
        self.outputs[0].text.setReadOnly(not (drafts and drafts[0].document.sentences))
        self.outputs[1].setVisible(len(drafts) > 1)
        self.pointing.colours.setVisible(len(drafts) < 2)
        self.undo_picks.setVisible(bool(self._choices))
        unknown = drafts[0].unknown if self.pointing.current(self.outputs[0]) else ()
        self.source.set_marks("unknown", (Mark(*spot.span(SOURCE), UNKNOWN) for spot in unknown))
        self.pointing.publish()
        if self._typing:
            self._typing = False
            self.pointing.reveal(self.source)
        project, key = self._state.project, (self, "review")
        self._state.jobs.cancel(key)
        if project and drafts and (sentences := drafts[0].document.sentences):
            self._state.jobs.start(key, lambda: review(Desk(project, True), sentences), self._doubt)
        elif project and drafts:
            self._state.jobs.start(key, partial(rehearse, project, drafts[0].decoder))

    def _doubt(self, reviews: list[Review]) -> None:
        self._reviews = reviews
        if len(self._drafts) == 1 and not self.confirming.retouching:
            marks = (Mark(*suspect.span, SUSPECT) for own in reviews for suspect in own.suspects)
            self.outputs[0].text.set_marks("suspects", marks)
        self.pointing.publish()

    def _tell_panels(self, focus: Focus | None) -> None:
        if not self.isHidden():
            self._bench.show(self._drafts, self._reviews, focus)

    # What the panels ask for

    def pick(self, focus: Focus, offer: Offer) -> None:
        if self.confirming.retouching:
            self._state.notify("Confirm or discard your edit first")
        else:
            self._choose(self._choices.with_pick(focus, offer))

    def prefer(self, focus: Focus, translation: Translation, text: str) -> None:
        if self.confirming.retouching:
            self.reuse(text)
        else:
            self._choose(self._choices.with_preferred(focus.number, translation))

    def reuse(self, text: str) -> None:
        editor, focus, edit = self.outputs[0].text, self._bench.focus, self.confirming.retouching
        if focus and self._drafts:
            sentence = self._drafts[0].document.sentences[focus.number]
            parts = (
                (p.span for p in edit.parts if p.source[1] >= sentence.source_span[1])
                if edit
                else iter(())
            )
            start, end = next(parts, sentence.span)
            editor.select(past_marker(editor.text, start, end) if edit else start, end)
            editor.insertPlainText(text)
            editor.setFocus()

    def point(self, focus: Focus) -> None:
        self.pointing.point(focus)

    def _choose(self, choices: Choices) -> None:
        self._choices = choices
        self.translate()
