"""The card that chooses the words to train on, to stop by and to test on."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu

from engine.core.jobs import Job
from engine.pronounce.lexicon import Lexicon
from engine.pronounce.reading import read_lexicon
from engine.pronounce.starter import starter_lexicon
from engine.pronounce.training import held_out
from workbench.widgets.cards import Card
from workbench.widgets.controls import ElidedLabel, grid, label, tooltip
from workbench.widgets.files import ask_to_open
from workbench.widgets.menu_button import MenuButton, add_item
from workbench.window.state import State
from workbench.wording import counted

ROLES = {"train": "Train", "dev": "Dev", "test": "Test"}
_ROLE_IN_NAME = re.compile(r"(?i)(?<![a-z])(train|dev|test)(?![a-z])")


class Words(NamedTuple):
    name: str
    lexicon: Lexicon


class Data(NamedTuple):
    chosen: dict[str, Words]  # by role, as the user gave them
    used: dict[str, Words]  # with a dev set taken from the training words, if none was given

    @classmethod
    def of(cls, chosen: dict[str, Words]) -> Data:
        used = dict(chosen)
        if "dev" not in chosen:
            rest, aside = held_out(chosen["train"].lexicon)
            used |= {"train": Words(chosen["train"].name, rest), "dev": Words("Set aside", aside)}
        for words in used.values():
            len(words.lexicon.pronunciations)  # cached here, on a worker
        return cls(chosen, used)


class DataCard(Card):
    changed = Signal()

    def __init__(self, state: State) -> None:
        lines = grid(10, 5)
        super().__init__("Words", lines, tools=(MenuButton("Change", self._fill, "link"),))
        self._state = state
        self.data: Data | None = None
        self.lines = {role: (ElidedLabel(), label(kind="caption")) for role in ROLES}
        for number, (role, title) in enumerate(ROLES.items()):
            for place, cell in enumerate((label(title, "muted"), *self.lines[role])):
                lines.addWidget(cell, number, place)
        for _, size in self.lines.values():
            size.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        lines.setColumnStretch(1, 1)

    def use_starter(self) -> None:
        def read() -> Data:
            rest, test = held_out(starter_lexicon())
            name = "Starter, model-written"
            return Data.of({"train": Words(name, rest), "test": Words("Set aside", test)})

        self._read(read)

    def ask(self, role: str) -> None:
        kinds = "All files (*)"
        for path in ask_to_open(self, f"Open the {role} words: word<TAB>p h o n e s", kinds):
            self._open({role: path})

    def open(self, paths: Sequence[Path]) -> None:
        """Each file takes the role that its name gives it, or else the first that is free."""
        files = {role: path for path in paths if (role := _role_of(path))}
        free = [role for role in ROLES if role not in files]
        self._open(files | dict(zip(free, [p for p in paths if not _role_of(p)], strict=False)))

    def _open(self, files: dict[str, Path]) -> None:
        """Other training words bring their own dev and test words, or none."""
        kept = {} if "train" in files or not self.data else self.data.chosen

        def read() -> Job[Data]:
            chosen = dict(kept)
            found = _beside(files["train"]) if "train" in files else {}
            for role, path in (found | files).items():
                chosen[role] = Words(path.name, (yield from read_lexicon(path)))
            return Data.of(chosen)

        if kept or "train" in files:
            self._read(read, "Reading the words")

    def _read(self, read: Callable[[], Data | Job[Data]], title: str | None = None) -> None:
        self._state.jobs.start(self, read, self._take, title=title)

    def _take(self, data: Data) -> None:
        self.data = data
        for role, (name, size) in self.lines.items():
            words = data.used.get(role)
            name.setText(words.name if words else "None")
            name.setToolTip(tooltip(name.text()))
            size.setText(counted(len(words.lexicon.pronunciations), "word") if words else "")
        self.changed.emit()

    def _fill(self, menu: QMenu) -> None:
        for role, title in ROLES.items():
            add_item(menu, f"{title} words…", partial(self.ask, role))
        menu.addSeparator()
        add_item(menu, "Starter lexicon (French, model-written)", self.use_starter)


def _role_of(path: Path) -> str | None:
    found: list[str] = _ROLE_IN_NAME.findall(path.name)
    return found[-1].lower() if found else None


def _beside(train: Path) -> dict[str, Path]:
    """fre_dev.tsv and fre_test.tsv, for fre_train.tsv."""
    if _role_of(train) != "train":
        return {}
    paths = {role: train.with_name(_ROLE_IN_NAME.sub(role, train.name)) for role in ROLES}
    return {role: path for role, path in paths.items() if path.is_file()}
