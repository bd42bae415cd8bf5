"""A text, and what each rule makes of it."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextBrowser

from engine.project.rules.preview import Previewed, changed_spans
from engine.project.translating.translator import Span
from workbench.widgets.cards import Card
from workbench.widgets.controls import named, styled
from workbench.widgets.theme import theme

LONGEST_TEXT = 2_000  # characters


class Preview(Card):
    def __init__(self) -> None:
        self.source = named(QPlainTextEdit(tabChangesFocus=True), "Text to try the rules on")
        self.source.setPlaceholderText("Type a sentence to try the rules on…")
        self.source.setFixedHeight(64)
        self.steps = named(QTextBrowser(openLinks=False), "What the rules do")
        super().__init__("Preview", self.source, styled(QFrame(), "rule"), (self.steps, 1))
        self.sentences: Sequence[Previewed] = ()
        self._chosen = ""
        theme.changed.connect(self._draw)

    @property
    def text(self) -> str:
        return self.source.toPlainText()[:LONGEST_TEXT]

    def show_sentences(self, sentences: Sequence[Previewed], chosen: str, note: str) -> None:
        self.sentences, self._chosen = sentences, chosen
        self.note.setText(note)
        self._draw()

    def _draw(self) -> None:
        position = self.steps.verticalScrollBar().value()
        rows = "".join(row for sentence in self.sentences for row in self._rows(sentence))
        self.steps.setHtml(f'<table cellpadding="3" cellspacing="0">{rows}</table>')
        self.steps.verticalScrollBar().setValue(position)

    def _rows(self, sentence: Previewed) -> Iterator[str]:
        yield _row("Source", escape(sentence.source))
        for change in sentence.changes:
            colour = "accent" if change.rule.name == self._chosen else "muted"
            yield _row(change.rule.name, _lit(change.after, change.changed), colour)
        if sentence.changes:
            changed = changed_spans(sentence.without_rules, sentence.with_rules)
            yield _row("With rules", f"<b>{_lit(sentence.with_rules, changed)}</b>", "text")
        yield _row(
            "Without" if sentence.changes else "No rule fits", escape(sentence.without_rules)
        )
        yield "<tr><td></td></tr>"


def _row(title: str, markup: str, colour: str = "muted") -> str:
    style = f"color: {theme[colour].name()}; white-space: pre; padding-right: 10px"
    return f'<tr><td style="{style}">{escape(title[:24])}</td><td>{markup}</td></tr>'


def _lit(text: str, spans: Sequence[Span]) -> str:
    parts, read, fill = [], 0, theme["accent_soft"].name()
    for start, end in spans:
        lit = f'<span style="background: {fill}">{escape(text[start:end])}</span>'
        parts += [escape(text[read:start]), lit]
        read = end
    return "".join(parts) + escape(text[read:])
