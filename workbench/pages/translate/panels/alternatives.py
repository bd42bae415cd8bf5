"""The other ways to translate the word that was clicked, and the parts of their scores."""

from engine.decode.translation import Alternative, Offer
from workbench.pages.pronounce.sound_label import SoundLabel
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.panel import Panel
from workbench.pages.translate.panels.scores import score_columns
from workbench.widgets.columns import Column
from workbench.widgets.controls import ElidedLabel, button, column, label, row
from workbench.widgets.table import Table
from workbench.window.requests import SOURCE, TARGET, Pair, Word

HINT = "Click a word, or press Alt+↓ on it, to see what else it could have been."


class AlternativesPanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.table = Table("Alternatives", self.state.jobs, HINT)
        self._title, self._key = label(kind="heading"), ElidedLabel(kind="caption")
        self.sound = SoundLabel(self.state)
        self.doubt = label(kind="warning", wrap=True)
        self._tools = (
            button("In context", self._show_concordance, kind="link"),
            button("Examples", self._show_examples, kind="link"),
            button("Heatmap", self._show_heatmap, kind="link"),
            self.table.save_button(),
        )
        header = row(self._title, self.sound, (self._key, 1), *self._tools)
        self.setLayout(column(header, self.doubt, (self.table, 1), gap=4))
        self._found: list[Alternative] = []
        self.table.row_activated.connect(self._pick)

    def receive(self, request: object) -> None:
        self.table.setFocus()

    def refresh(self) -> None:
        bench, focus = self.bench, self.bench.focus
        self._spot = spot = focus.spot if focus else None
        self._title.setText(f"“{' '.join(spot.source_words or spot.words)[:50]}”" if spot else "")
        self.sound.show_pair(spot.source_words if spot else (), spot.words if spot else ())
        for tool in (*self._tools, self._key):
            tool.setVisible(spot is not None)
        decoder = focus.draft.decoder if focus else ""
        table = self.state.overview.probability(decoder == "vdd")  # it alone reads this way
        model = f"; the translation model is {table}" if decoder in ("vdd", "ncd") else ""
        self._key.setText(f"Double-click to use one. Natural logarithms{model}.")
        reasons: list[str] = []
        if focus and spot and bench.reviews and focus.draft is bench.drafts[0]:
            suspects = bench.reviews[spot.number].suspects
            reasons = [why for s in suspects if s.segment == spot.segment for why in s.reasons]
        self.doubt.setText(" ".join(dict.fromkeys(reasons)))
        self.doubt.setVisible(bool(reasons))
        translation = spot.sentence.translation if spot else None
        self.ask(
            (translation, spot.segment) if spot else None,
            lambda _: spot and spot.sentence.translation.alternatives(spot.segment),
            self._show,
        )

    def _show(self, found: list[Alternative] | None) -> None:
        self._found, spot = found or [], self._spot
        self.table.placeholder = HINT
        if spot:
            unknown = "The model has never seen this word, so it passes through unchanged."
            self.table.placeholder = unknown if spot.segment.unknown else "There is no other."
        texts = [" ".join(each.tokens) or "(nothing)" for each in self._found]
        words = Column(self.state.languages[TARGET], texts)
        self.table.set_columns([words, *score_columns(found)] if found else [])
        written = tuple(spot.words) if spot else None
        self.table.select(next((n for n, a in enumerate(self._found) if a.tokens == written), None))

    def _pick(self, number: int) -> None:
        if spot := self._spot:
            offer = Offer(spot.segment.start, spot.segment.end, self._found[number].tokens)
            self.bench.picked.emit(self.bench.focus, offer)

    def _show_concordance(self) -> None:
        if (spot := self._spot) and (focus := self.bench.focus):
            words = focus.draft.document.source[slice(*spot.span(SOURCE))]
            request = (words, SOURCE) if words else (" ".join(spot.words), TARGET)
            self.bench.opened.emit("Concordance", request)

    def _show_examples(self) -> None:
        if spot := self._spot:
            words = spot.source_words
            self.state.show(Word(max(words, key=len)) if words else Word(spot.words[0], TARGET))

    def _show_heatmap(self) -> None:
        if self._spot:
            sentence = self._spot.sentence
            source = [token.text for token in sentence.source_tokens]
            self.state.show(Pair(source, list(sentence.translation.tokens)))
