"""The word that is pointed at or chosen, marked alike in the source and its translations."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal

from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.drafts import Draft, Spot
from workbench.pages.translate.text.confirming import Confirming
from workbench.pages.translate.text.output import Output
from workbench.widgets.controls import button
from workbench.widgets.marked_text import (
    CHOSEN,
    LIT,
    NOWHERE,
    Look,
    Mark,
    MarkedText,
)
from workbench.window.requests import SOURCE, TARGET


class Pointing(QObject):
    moved = Signal(object)  # the Focus, or None

    def __init__(
        self, bench: Bench, source: MarkedText, outputs: Sequence[Output], confirming: Confirming
    ) -> None:
        super().__init__(source)
        self._bench, self._confirming = bench, confirming
        self._source, self._target, self._outputs = source, outputs[0].text, outputs
        self._chosen: tuple[Output, int] | None = None  # and a place in the source text
        self._focus: Focus | None = None
        self.colours = button("", icon="palette", kind="quiet", tip="Colour every sentence")
        self.colours.setCheckable(True)
        self.colours.setChecked(bool(QSettings().value("translate/colours", False, bool)))
        self.colours.toggled.connect(self._choose_colours)
        self._target.keys["Alt+Down"] = self._offer_alternatives
        boxes = [(outputs[0], SOURCE, source), *((each, TARGET, each.text) for each in outputs)]
        for output, side, box in boxes:
            box.hovered.connect(partial(self._hover, output, side))
            box.picked.connect(partial(self._click, output, side))
            box.reached.connect(partial(self._reach, output, side))

    def forget(self) -> None:
        self._chosen = None

    def point(self, focus: Focus) -> None:
        sentence = focus.draft.document.sentences[focus.number]
        place = focus.spot.span(SOURCE)[0] if focus.spot else sentence.source_span[0]
        if not self._confirming.retouching:
            self._chosen = self._outputs[0], place
            self._source.select(place, place)
            self._target.select(sentence.span[0], sentence.span[0])
            self.publish(focus.spot)

    def current(self, output: Output) -> Draft | None:
        """Its draft, if that is what both texts show."""
        own = output.draft
        shown = self._source.text, output.text.text
        return own if own and (own.document.source, own.document.text) == shown else None

    def _spots(self, output: Output, side: int, start: int, end: int) -> list[Spot]:
        own = self.current(output)
        return own.spots_in(side, start, end) if own and start != NOWHERE else []

    def _hover(self, output: Output, side: int, place: int) -> None:
        self._light("hover", LIT, output, self._spots(output, side, place, place + 1))

    def _click(self, output: Output, side: int, place: int) -> None:
        self._reach(output, side, place)
        if self._spots(output, side, place, place + 1):
            self._bench.opened.emit("", None)
            self.reveal(None)  # the drawer may have covered it

    def _offer_alternatives(self) -> None:
        self._reach(self._outputs[0], TARGET, self._target.word_at_caret)
        self._bench.opened.emit("Alternatives", True)

    def _reach(self, output: Output, side: int, place: int) -> None:
        own = self.current(output)
        spot = next(iter(self._spots(output, side, place, place + 1)), None)
        self._chosen = None
        if own and (numbers := own.numbers_in(side, place, place)):
            start, end = spot.span(SOURCE) if spot else (0, 0)
            ending = own.document.sentences[numbers[0]].source_span[1]
            self._chosen = output, start if start < end else ending
        if own:
            self.publish(spot)
            self.reveal(self._source if side == SOURCE else output.text)

    def reveal(self, leader: MarkedText | None) -> None:
        """Scroll the texts to what is chosen, all but the one that the user moves in."""
        if not (focus := self._focus):
            return
        sentence = focus.draft.document.sentences[focus.number]
        if leader is not self._source:
            start, end = focus.spot.span(SOURCE) if focus.spot else (0, 0)
            self._source.reveal(start if start < end else sentence.source_span[0])
        for output in self._outputs:
            if output.text is not leader and (own := self.current(output)):
                places = (mark.start for mark in output.text.marks("chosen"))
                output.text.reveal(next(places, own.document.sentences[focus.number].span[0]))

    def publish(self, spot: Spot | None = None) -> None:
        """Tell the panels of the chosen sentence; by default, the one with the caret."""
        output, place = self._chosen or (self._outputs[0], self._source.caret)
        own, focus = output.draft, None
        if self._chosen and not spot:
            spot = next(iter(self._spots(output, SOURCE, place, place + 1)), None)
        if own and own.document.sentences:
            focus = Focus(own, next(iter(own.numbers_in(SOURCE, place, place)), 0), spot)
            focus = focus._replace(number=spot.number) if spot else focus
        self._light("chosen", CHOSEN, output, [spot] if spot else [])
        self._colour(focus)
        self._focus = focus
        self.moved.emit(focus)

    def _light(self, layer: str, look: Look, owner: Output, spots: list[Spot]) -> None:
        """Mark these segments, their source, and what that became in the other translation."""
        spans = [spot.span(SOURCE) for spot in spots]
        self._source.set_marks(layer, (Mark(*span, look) for span in spans))
        for output in self._outputs:
            own = spots
            if output is not owner:
                own = [spot for span in spans for spot in self._spots(output, SOURCE, *span)]
            output.text.set_marks(layer, (Mark(*spot.span(TARGET), look) for spot in own))

    def _choose_colours(self, everywhere: bool) -> None:
        QSettings().setValue("translate/colours", everywhere)
        self.publish()

    def _colour(self, focus: Focus | None) -> None:
        """The focused sentence's segments, or on request all, alike on both sides."""
        if self._confirming.retouching:
            return
        own = None if self._outputs[1].draft else self.current(self._outputs[0])
        everywhere, only = self.colours.isChecked(), focus and focus.number

        def marks(side: int, first: int, last: int) -> Iterator[Mark]:
            for number in own.numbers_in(side, first, last) if own else ():
                if own and (everywhere or number == only):
                    spots = [s for s in own.spots(number) if s.segment.start < s.segment.end]
                    spans = sorted({spot.span(SOURCE) for spot in spots})
                    looks = {
                        span: Look(f"series{(n + 1) % 5}", 0.19) for n, span in enumerate(spans)
                    }
                    yield from (Mark(*s.span(side), looks[s.span(SOURCE)]) for s in spots)

        self._source.set_marker("segments", partial(marks, SOURCE))
        self._target.set_marker("segments", partial(marks, TARGET))
