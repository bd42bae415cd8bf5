"""The training, dev and test parts, and any text with no translation."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from engine.core.jobs import Job
from engine.corpus.splitting import overlap_warning, split_corpus
from engine.project.project import Project
from workbench.widgets.cards import Card
from workbench.widgets.controls import STRETCH, button, grid, label, row
from workbench.window.exchange import Exchange
from workbench.window.state import State
from workbench.wording import counted

TITLES = {"bitext": "Training", "dev": "Dev", "test": "Test", "extra_text": "Text only"}
HELD_OUT = ("dev", "test")


def _described(project: Project) -> Job[tuple[dict[str, int], list[str]]]:
    """The size of each part, and a warning for each that overlaps the training text."""
    warnings = []
    for name in filter(project.has, HELD_OUT):
        warnings.append((yield from overlap_warning(project["bitext"], project[name], name)))
    return {name: len(project[name] or ()) for name in TITLES}, list(filter(None, warnings))


def _set_aside(project: Project) -> Job[dict[str, Any]]:
    """The project's new inputs. A dev or test part that it has already stays."""
    dev, test = (0 if project.has(name) else None for name in HELD_OUT)
    train, *held_out = yield from split_corpus(project["bitext"], dev, test)
    return {"bitext": train} | {n: part for n, part in zip(HELD_OUT, held_out, strict=True) if part}


class Parts(Card):
    def __init__(self, state: State) -> None:
        self._state = state
        self._shown: object = None
        self._undo: tuple[Project, str] | None = None  # what there was, and the corpus it became
        self.sizes = {name: label() for name in TITLES}
        self.warning = label("", "warning", wrap=True)
        tip = "Take pairs out of training, to tune and to test on. You then train anew."
        self._split = button("Set aside dev and test", self._ask_to_split, tip=tip)
        self._back = button("Undo", self.undo, kind="link")
        tip = "Target-language text with no translation, for the language model."
        add = partial(Exchange(state).add, "extra_text")
        text = button("Add text…", add, kind="link", tip=tip)
        layout = grid(12, 5)
        for line, (name, title) in enumerate(TITLES.items()):
            layout.addWidget(label(title, "muted"), line, 0)
            layout.addWidget(self.sizes[name], line, 1, Qt.AlignmentFlag.AlignRight)
        super().__init__(
            "Parts", layout, self.warning, row(self._split, STRETCH), tools=(self._back, text)
        )

    def refresh(self, project: Project) -> None:
        if self._undo and self._undo[1] != project.fingerprint("bitext"):
            self._undo = None
        self._back.setVisible(self._undo is not None)
        self._split.setVisible(not all(map(project.has, HELD_OUT)))
        inputs = list(map(project.fingerprint, TITLES))
        if inputs != self._shown:
            self._shown = inputs
            self.warning.hide()
            self._state.jobs.start(self, lambda: _described(project), self._take)

    def undo(self) -> None:
        if self._undo:
            self._state.set_project(self._undo[0])

    def _take(self, description: tuple[dict[str, int], list[str]]) -> None:
        sizes, warnings = description
        for name, size in sizes.items():
            unit = "line" if name == "extra_text" else "pair"
            self.sizes[name].setText(counted(size, unit) if size else "none")
        self.warning.setText("\n".join(warnings))
        self.warning.setVisible(bool(warnings))

    def _ask_to_split(self) -> None:
        state, project = self._state, self._state.project
        assert project

        def take(inputs: dict[str, Any]) -> None:
            if state.project is project:
                state.change(**inputs)
                self._undo = project, state.project.fingerprint("bitext")
                self._back.show()

        state.jobs.start((self, "split"), lambda: _set_aside(project), take, title="Setting aside")
