"""What became of the translation that the user wanted."""

import numpy as np
from PySide6.QtWidgets import QLineEdit

from engine.core.jobs import Job
from engine.decode.beam.decoder import BeamDecoder
from engine.decode.beam.explanation import Diagnosis, diagnose
from engine.project.desk.desk import Desk
from engine.project.language_lookup import sentence_tokens
from engine.project.translating.inquiry import Inquiry
from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.columns import Column
from workbench.widgets.controls import STRETCH, button, column, label, named, row
from workbench.widgets.table import Table


def _diagnosed(desk: Desk, focus: Focus, wanted: str) -> Job[Diagnosis | None]:
    inquiry = Inquiry(desk.project, focus.draft.decoder)
    decoder, source = (yield from inquiry.question(focus.source)) or (None, None)
    if not source or not isinstance(decoder, BeamDecoder):
        return None
    return diagnose(decoder, source, sentence_tokens(desk.project, wanted, raw=True))


def _in_words(found: Diagnosis) -> tuple[str, str]:
    if found.missing:
        words = ", ".join(f"“{word}”" for word in found.missing)
        return "The model cannot produce it", f"Nothing for this sentence writes {words}."
    if not found.wanted:
        return "The model cannot produce it", "It has the words, but no way to join them so."
    if found.verdict == "chosen":
        return "That is the search’s own choice", ""
    gap = abs(found.wanted.translation.score - found.chosen.translation.score)
    steps = " ".join(map(str, found.wanted.steps))
    if found.verdict == "scores lower":
        return f"The model scores it lower, by {gap:.2f}", steps
    return f"It was lost in search, though it scores {gap:.2f} higher", steps


class WantedView(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        hint = "Type the translation that you wanted, and press Enter"
        self.text = named(QLineEdit(placeholderText=hint), "Wanted translation")
        self.verdict, self.detail = label(kind="subtitle", wrap=True), label("", "muted", wrap=True)
        self.table = Table("Scores compared", self.state.jobs, "")
        self._teach = button("Use it as my correction", self._reuse, kind="link")
        self._source, self._wanted = "", ""
        asking = row((self.text, 1), button("Diagnose", self._diagnose))
        left = column(asking, self.verdict, self.detail, row(self._teach, STRETCH), STRETCH, gap=10)
        left.setContentsMargins(0, 6, 0, 0)
        self.setLayout(row((left, 5), (self.table, 4), gap=24))
        self.text.returnPressed.connect(self._diagnose)

    def refresh(self) -> None:
        if focus := self.bench.focus:
            if focus.source != self._source:
                self._source, self._wanted = focus.source, ""
                self.text.clear()
            wanted = self._wanted
            about = (focus.source, focus.draft.decoder, wanted) if wanted else None
            self.ask(about, lambda desk: _diagnosed(desk, focus, wanted), self._show)

    def _diagnose(self) -> None:
        self._wanted = self.text.text().strip()
        self.refresh()

    def _reuse(self) -> None:
        self.bench.reused.emit(self._wanted)

    def _show(self, found: Diagnosis | None) -> None:
        verdict, detail = _in_words(found) if found else ("", "")
        self.verdict.setText(verdict)
        self.detail.setText(detail[:400])
        self._teach.setVisible(bool(found and found.verdict != "chosen"))
        if not found or not found.wanted:
            self.table.set_columns([])
            return
        both = found.wanted.translation, found.chosen.translation
        parts = [{"Total": each.score, **each.features} for each in both]
        names = list(parts[0] | parts[1])
        names[1:] = sorted(names[1:], key=lambda n: -abs(parts[0].get(n, 0) - parts[1].get(n, 0)))
        wanted, chosen = (np.array([part.get(name, 0.0) for name in names]) for part in parts)
        self.table.set_columns(
            [
                Column("Feature", names),
                Column("Wanted", wanted, ".2f"),
                Column("Chosen", chosen, ".2f"),
                Column("Difference", wanted - chosen, "+.2f"),
            ]
        )
