"""One segment: its source, its translation to edit, and what can be put into that."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.assist.documents.editor import Segment
from engine.assist.documents.tags import problems
from engine.assist.glossary.terms import Term
from engine.decode.translation import Offer
from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.document.drafting import Study
from workbench.pages.translate.document.segment_list import code_marks
from workbench.pages.translate.drafts import Spot
from workbench.pages.translate.editor import Editor
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, ElidedLabel, Item, button, row
from workbench.widgets.marked_text import CHOSEN, SUSPECT, Look, Mark, MarkedText
from workbench.window.requests import SOURCE, TARGET

type Command = tuple[str, str, Callable[[], object]]  # its name, its keys, and what it does
LONGEST_TRACED = 2_000  # characters
TERM = Look("series2", 0.15, "line", "series2")


class SegmentEditor(QWidget):
    """The panels see the draft without tags. Its words are found again in what is on show."""

    def __init__(self, bench: Bench, *tools: Item) -> None:
        super().__init__()
        self._bench = bench
        self._study: Study | None = None
        self.source, self.target = MarkedText("Segment"), Editor("Its translation")
        self.warning = ElidedLabel(kind="warning")
        self.terms = ElidedLabel(kind="caption")
        self.match = button("", partial(bench.opened.emit, "Matches", None), kind="link")
        self.match.setAccessibleName("Closest match")
        self.cards = (
            Card("", (self.source, 1), self.terms, tools=(self.match,)),
            Card("", (self.target, 1), self.warning, tools=tools),
        )
        for card in self.cards:
            card.body.setContentsMargins(16, 8, 12, 8)
            card.body.setSpacing(2)
        self.setLayout(row(*((card, 1) for card in self.cards), gap=GAP))
        self.setFixedHeight(132)
        self.target.textChanged.connect(self._mark)
        for side, box in enumerate((self.source, self.target)):
            box.picked.connect(partial(self._click, side))
            box.reached.connect(partial(self._click, side))

    @property
    def commands(self) -> list[Command]:
        insert, source = self.target.insertPlainText, self.source
        return [
            ("Replace with the match", "Ctrl+R", lambda: self._use_match(self.target.set_text)),
            ("Insert the match", "Ctrl+I", lambda: self._use_match(insert)),
            ("Replace with the source", "Ctrl+Shift+R", lambda: self.target.set_text(source.text)),
            ("Insert the source", "Ctrl+Shift+I", lambda: insert(source.text)),
            ("Insert the next missing tag", "Ctrl+T", self._insert_tag),
            ("Other translations of this word", "Alt+Down", self._offer_alternatives),
            ("Add a glossary term", "Ctrl+Shift+G", self._add_term),
        ]

    def show_segment(self, segment: Segment, text: str) -> None:
        self.source.set_text(segment.source)
        self.source.set_marks("codes", code_marks(segment.source))
        self.cards[SOURCE].note.setText("  ·  ".join(filter(None, (segment.place, segment.note))))
        self.target.load(text)
        self.target.document().clearUndoRedoStacks()
        self.show_study(None)

    def show_study(self, study: Study | None) -> None:
        self._study = study
        match = study.match if study else None
        self.match.setText(f"{match.percent}% match" if match else "")
        self.match.setVisible(match is not None)
        terms = study.terms if study else []
        spans = self._traced(SOURCE, [span for span, _ in terms])
        self.source.set_marks("terms", (Mark(*span, TERM) for span in spans if span))
        self.terms.setText("  ·  ".join(f"{t.source} → {t.target or t.source}" for _, t in terms))
        self.terms.setVisible(bool(terms))
        self._mark()
        self.point(Focus(study.draft, 0) if study and study.reviews else None)

    def point(self, focus: Focus | None) -> None:
        for side, box in enumerate((self.source, self.target)):
            spans = self._traced(side, [focus.spot.span(side)] if focus and focus.spot else [])
            box.set_marks("chosen", (Mark(*span, CHOSEN) for span in spans if span))
        study = self._study
        if self.isVisible():
            self._bench.show([study.draft] if study else [], study.reviews if study else (), focus)

    def pick(self, focus: Focus, offer: Offer) -> None:
        """In place of the draft's words if they are still there, else at the caret."""
        project, spot = self._bench.state.project, focus.spot
        if not project or not spot:
            return
        like = focus.source if not spot.segment.first else "x"

        def write(text: str) -> None:
            if self._study and self._study.draft is focus.draft:
                if span := self._traced(TARGET, [spot.span(TARGET)])[0]:
                    self.target.select(*span)
                self.target.insertPlainText(text)
                self.target.setFocus()

        self._bench.state.jobs.start(
            self, lambda: project["corpus"].target.restore(offer.tokens, like, True)[0], write
        )

    def _traced(self, side: int, spans: list[tuple[int, int]]) -> list[tuple[int, int] | None]:
        """Where stretches of the draft stand unchanged in the text on show."""
        if not self._study or not spans:
            return [None] * len(spans)
        document = self._study.draft.document
        texts = ((document.source, self.source.text), (document.text, self.target.text))[side]
        plain, shown = (text[:LONGEST_TRACED] for text in texts)
        blocks = SequenceMatcher(None, plain, shown, len(shown) > 400).get_matching_blocks()
        return [
            next(((s - a + b, e - a + b) for a, b, n in blocks if a <= s < e <= a + n), None)
            for s, e in spans
        ]

    def _click(self, side: int, place: int) -> None:
        if self._study and self._study.reviews:
            own = self._study.draft
            spots: list[Spot] = [s for n in range(len(self._study.reviews)) for s in own.spots(n)]
            spans = self._traced(side, [spot.span(side) for spot in spots])
            for spot, span in zip(spots, spans, strict=True):
                if span and span[0] <= place < span[1]:
                    self.point(Focus(own, spot.number, spot))
                    return

    def _offer_alternatives(self) -> None:
        self._click(TARGET, self.target.word_at_caret)
        self._bench.opened.emit("Alternatives", True)

    def _mark(self) -> None:
        text = self.target.text
        self.target.set_marks("codes", code_marks(text))
        reviews = self._study.reviews if self._study else ()
        spans = self._traced(TARGET, [each.span for own in reviews for each in own.suspects])
        self.target.set_marks("suspects", (Mark(*span, SUSPECT) for span in spans if span))
        self.warning.setText(" ".join(problems(self.source.text, text)) if text else "")
        self.warning.setVisible(bool(self.warning.text()))

    def _use_match(self, write: Callable[[str], object]) -> None:
        if self._study and self._study.match:
            write(self._study.reusable)

    def _insert_tag(self) -> None:
        codes = [
            self.source.text[start:end] for start, end, _ in sorted(code_marks(self.source.text))
        ]
        missing = (code for code in codes if codes.count(code) > self.target.text.count(code))
        self.target.insertPlainText(next(missing, ""))

    def _add_term(self) -> None:
        source, target = (box.textCursor().selectedText() for box in (self.source, self.target))
        self._bench.opened.emit("Glossary", Term(source.strip(), target.strip()))
