"""Model 3's generative story of one pair, a step at a time."""

from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.align.aligners.ibm3 import Model3
from engine.align.story import Story, story_of
from workbench.pages.align.choice import Choice
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.columns import Column
from workbench.widgets.controls import button, column, label, panel, row
from workbench.widgets.table import Table
from workbench.widgets.word_lines import Place, Strand, Stroke, WordLines
from workbench.window.state import State

TELLINGS = (
    "Each {given} word chooses how many words it becomes: it is dropped, kept or copied.",
    "NULL adds the words that no {given} word accounts for.",
    "Each word chooses its {generated} translation.",
    "Each word chooses its position, and those from NULL fill the gaps.",
)
SPURIOUS = 1  # the step whose words come from no other
PAST, PRESENT = Stroke("faint", 1.2), Stroke("accent")


def strands_of(story: Story) -> list[list[tuple[int, int]]]:
    """For each step: where each word was before it, and where it is after."""
    copied, _, translated, _ = story.steps
    return [
        [(origin, place) for place, origin in enumerate(copied.origins) if origin is not None],
        [(place, place) for place in range(len(copied.words))],
        [(place, place) for place in range(len(translated.words))],
        [(place, choice.generated or 0) for place, choice in enumerate(translated.choices)],
    ]


class StoryView(QWidget):
    """`choices` is a card of its own, for the page to place."""

    model_wanted = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.story: Story | None = None
        self.step = 0
        self.lines = WordLines("Generative story")
        self.table = Table("Choices of this step", state.jobs, "Nothing is chosen in this step")
        self.choices = Card("Choices", (self.table, 1), tools=(self.table.save_button(),))
        self.heading, self.telling = label(kind="heading"), label(kind="caption", wrap=True)
        self._back = button("Back", partial(self._turn, -1), icon="arrow-left")
        self._next = button("Next", partial(self._turn, 1), icon="arrow-right", kind="primary")
        footer = row((column(self.heading, self.telling, gap=2), 1), self._back, self._next)
        self._told = panel(column((self.lines, 1), footer))
        self._invitation = EmptyState(
            "tree-structure",
            "The story is Model 3’s",
            "It tells how one sentence becomes the other, in four steps. "
            "Training it here leaves the project as it is.",
            ("Show Model 3", self.model_wanted.emit),
        )
        self.setLayout(column(self._told, self._invitation))
        self._invitation.hide()
        self._state = state
        self._languages = "", ""  # given, generated
        self._links: list[list[tuple[int, int]]] = []
        self.lines.word_pointed.connect(self._trace)
        self.table.row_selected.connect(self._trace_choice)

    def tell(self, choice: Choice, tokens: list[list[str]]) -> None:
        project, reverse = self._state.project or choice.project, choice.direction == "reverse"
        model = next((s.model for s in choice.models if isinstance(s.model, Model3)), None)
        ready = bool(model) or (project.has("model3") and not reverse)  # that one is forward only
        self._invitation.setVisible(not ready)
        self._invitation.buttons[0].setEnabled(project.has("bitext"))
        self._told.setVisible(ready and all(tokens))
        self.choices.setVisible(ready and all(tokens))
        source, target = self._state.languages
        self._languages = (source, target) if reverse else (target, source)

        def work() -> Story:
            return story_of(model or project["model3"], tokens[0], tokens[1], choice.direction)

        if ready and all(tokens):
            self._state.jobs.start(self, work, self._take)
        else:
            self._state.jobs.cancel(self)

    def _take(self, story: Story) -> None:
        self.story, self._links = story, strands_of(story)
        titles = [self._languages[0], *(step.title for step in story.steps)]
        self.lines.set_words(titles, [story.given, *(step.words for step in story.steps)])
        self._turn(0)

    def _turn(self, by: int) -> None:
        if not (story := self.story):
            return
        self.step += by
        number, step = self.step, story.steps[self.step]
        self.lines.shown = number + 2
        spurious = [(2, n) for n, origin in enumerate(step.origins) if origin is None]
        self.lines.light(spurious if number == SPURIOUS else ())
        self.lines.set_strands(
            [
                Strand(at, *link, PRESENT if at == number else PAST)
                for at, links in enumerate(self._links)
                for link in links
            ]
        )
        given, generated = self._languages
        self.heading.setText(f"Step {number + 1} of {len(story.steps)}: {step.title}")
        self.telling.setText(TELLINGS[number].format(given=given, generated=generated))
        self._back.setEnabled(number > 0)
        self._next.setEnabled(number + 1 < len(story.steps))
        chances = [(choice.formula, choice.probability) for choice in step.choices]
        chances += [("× the orders that come to the same", step.orders)] * (step.orders > 1)
        formulas, values = [f for f, _ in chances], np.array([p for _, p in chances])
        self.table.set_columns([Column("Choice", formulas), Column("Probability", values, "#.3g")])
        so_far = sum(each.log_probability for each in story.steps[: number + 1])
        note = f"log P {step.log_probability:.1f}, and {so_far:.1f} so far"
        self.choices.title.setText(step.title)
        self.choices.note.setText(note.replace("-", "−"))

    def _trace_choice(self, number: int) -> None:
        assert self.story
        choices = self.story.steps[self.step].choices
        if number >= len(choices) or self.step == SPURIOUS:
            return
        choice = choices[number]
        place = (0, choice.given or 0) if choice.generated is None else (4, choice.generated)
        self._trace(place)
        self.lines.reveal(*place)

    def _trace(self, place: Place | None) -> None:
        """Light a word, all that it comes from and all that it becomes."""
        lit = {place} if place else set()
        if place:
            for at, after in pairwise(range(place[0], len(self._links) + 1)):
                lit |= {(after, end) for start, end in self._links[at] if (at, start) in lit}
            for at in reversed(range(place[0])):
                lit |= {(at, start) for start, end in self._links[at] if (at + 1, end) in lit}
        self.lines.light(lit)
