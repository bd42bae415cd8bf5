"""Four views of one sentence's translation."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from engine.core.jobs import Job
from engine.decode.beam.decoder import BeamDecoder
from engine.decode.beam.explanation import Explanation, explain
from engine.project.desk.desk import Desk
from engine.project.translating.inquiry import Inquiry
from workbench.pages.translate.bench import Bench, Focus
from workbench.pages.translate.panels.panel import LONGEST, Panel
from workbench.pages.translate.why.derivation import DerivationView
from workbench.pages.translate.why.graph import GraphView
from workbench.pages.translate.why.stacks import StacksView
from workbench.pages.translate.why.wanted import WantedView
from workbench.widgets.controls import ElidedLabel, column, label, row
from workbench.widgets.segmented import Segmented

VIEWS = {  # name: its class, and how to read it
    "Derivation": (
        DerivationView,
        "Source words s to t become the words e. Scores are natural logarithms.",
    ),
    "Stacks": (
        StacksView,
        "A column is a stack, best on top. Rings were recombined, crosses pruned.",
    ),
    "Word graph": (
        GraphView,
        "Each path is a reading of the sentence; other readings show their log probability.",
    ),
    "What I wanted": (WantedView, "The search is run again, held to your words."),
}


def _explained(desk: Desk, focus: Focus) -> Job[Explanation | str]:
    """Or the reason why there is nothing to show."""
    decoder, source = (
        yield from Inquiry(desk.project, focus.draft.decoder).question(focus.source)
    ) or (None, None)
    if not source:
        return "This sentence comes from your corrections, so there was no search."
    if not isinstance(decoder, BeamDecoder):
        return "Only Word, Tuple and Phrase search with stacks. Choose one of them above."
    if len(source.tokens) > LONGEST:
        return f"The search is shown for sentences of up to {LONGEST} tokens."
    return explain(decoder, source)


class WhyPanel(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.choice = Segmented("View", {name: name for name in VIEWS})
        self.views: dict[str, Panel] = {}
        self.reason = label(kind="muted")
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._key = ElidedLabel(kind="caption")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.reason)
        self._found: Explanation | str | None = None
        self.setLayout(column(row(self.choice, (self._key, 1), gap=14), (self._stack, 1), gap=6))
        self.choice.chosen.connect(self.refresh)

    def refresh(self) -> None:
        focus = self.bench.focus
        self._key.setText(VIEWS[self.choice.value][1])
        self._show(self._found)
        if self.choice.value != "Derivation":
            about = focus and (focus.source, focus.draft.decoder)
            self.ask(about, lambda desk: focus and _explained(desk, focus), self._show)

    def _show(self, found: Explanation | str | None) -> None:
        self._found, name = found, self.choice.value
        if not self.bench.focus or not (name == "Derivation" or isinstance(found, Explanation)):
            waiting = found if isinstance(found, str) else ""
            self.reason.setText(waiting if self.bench.focus else "Translate a sentence first.")
            self._stack.setCurrentWidget(self.reason)
            return
        if name not in self.views:
            self.views[name] = VIEWS[name][0](self.bench)
            self._stack.addWidget(self.views[name])
        self._stack.setCurrentWidget(self.views[name])
        self.views[name].receive(found)
        self.views[name].refresh()
