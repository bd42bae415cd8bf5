"""A reference translation, and each sentence's F-score against it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.arrays import Array
from engine.core.jobs import Job
from engine.decode.registry import DECODERS
from engine.evaluate.scores import score_outputs
from engine.evaluate.text import Scoring
from engine.project.project import Project
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.drafts import Draft
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.columns import Column
from workbench.widgets.controls import column, label, row, styled
from workbench.widgets.marked_text import MarkedText
from workbench.widgets.table import Table
from workbench.window.requests import Pair


class Scores(NamedTuple):
    unit: str  # what a row is
    sources: Sequence[str]
    references: Sequence[str]
    f: dict[str, Array]  # by decoder
    overall: dict[str, float]


def score(project: Project, drafts: Sequence[Draft], reference: str) -> Job[Scores]:
    """Sentence by sentence if the texts have equally many; else by line, or else as a whole."""
    documents = [draft.document for draft in drafts]
    source = documents[0].source
    unit = "Sentence"
    references = [reference[a:b] for a, b in project["corpus"].target.sentences(reference)]
    sources = [source[slice(*sentence.source_span)] for sentence in documents[0].sentences]
    outputs = [[each.text[slice(*s.span)] for s in each.sentences] for each in documents]
    if len(references) != len(sources):
        texts = [_lines(text) for text in (source, reference, *(d.text for d in documents))]
        unit = "Paragraph"
        if len(set(map(len, texts))) > 1:
            unit, texts = "Whole text", [[" ".join(lines)] for lines in texts]
        sources, references, *outputs = texts
    f, overall = {}, {}
    scored = yield from score_outputs(outputs, [references], Scoring.suited_to(references), ["f"])
    for draft, scores in zip(drafts, scored, strict=True):
        title = DECODERS[draft.decoder].title
        f[title], overall[title] = scores.by_sentence("f"), scores["f"]
    return Scores(unit, sources, references, f, overall)


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


class ReferencePanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        state = bench.state
        hint = "Paste a good translation here, and each sentence gets its F-score."
        self.text = styled(MarkedText("Reference translation", hint, editable=True), "field")
        self.table = Table("F-scores", state.jobs)
        self.note = label(kind="caption")
        self.setLayout(row((self.text, 2), (column((self.table, 1), self.note), 3), gap=20))
        self.scores: Scores | None = None
        self.text.setMinimumHeight(48)
        self.text.textChanged.connect(self._score)
        self.table.row_activated.connect(self._show_heatmap)
        self._show(None)

    def refresh(self) -> None:
        self._score()

    def _score(self) -> None:
        project, drafts, text = self.state.project, self.bench.drafts, self.text.text
        if project and text.strip() and drafts and drafts[0].document.sentences:
            self.state.jobs.start(self, lambda: score(project, drafts, text), self._show)
        else:
            self.state.jobs.cancel(self)
            self._show(None)

    def _show(self, scores: Scores | None) -> None:
        self.scores = scores
        self.table.setVisible(scores is not None)
        self.note.setText("")
        if scores:
            notes = [f"{title}: F = {f:.2f}" for title, f in scores.overall.items()]
            if scores.unit != "Sentence":
                notes.append("the texts differ in their number of sentences")
            self.note.setText("  ·  ".join(notes))
            columns = [Column(f"F, {title}", f, ".2f") for title, f in scores.f.items()]
            self.table.set_columns([Column(scores.unit, scores.sources), *columns])

    def _show_heatmap(self, row: int) -> None:
        if self.scores:
            self.state.show(Pair(self.scores.sources[row], self.scores.references[row]))
