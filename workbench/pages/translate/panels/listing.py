"""A list of the user's own entries, in which each change can be undone."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from engine.project.desk.desk import Desk
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.panel import Panel
from workbench.widgets.controls import ElidedLabel, button, row
from workbench.widgets.table import Table

type Change = Callable[[Desk], object]


class Listing(Panel):
    def __init__(self, bench: Bench, name: str, hint: str, removal: str) -> None:
        super().__init__(bench)
        self.table = Table(name, self.state.jobs, hint)
        self.count = ElidedLabel(kind="caption")
        self._remove = button(removal, self._remove_chosen, icon="trash", kind="quiet")
        self._undo = button("Undo", self.undo, kind="link")
        self._undoings: list[tuple[object, Change]] = []  # each with the edits that it is for
        search = self.table.filter_box(f"Search the {name.lower()}")
        search.setFixedWidth(240)
        tools = self._undo, self._remove, self.table.save_button()
        self.header = row(search, (self.count, 1), *tools)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.table, self._remove_chosen)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        for signal in (self.table.row_selected, self.table.arranged):
            signal.connect(lambda *_: self._enable())
        self._enable()

    def remove(self, number: int) -> None:
        raise NotImplementedError

    def change(self, work: Callable[[Desk], Change]) -> None:
        """`work` makes the change, and returns what would undo it."""
        self.bench.teach(lambda desk: (desk.project.edits, work(desk)), self._undoings.append)

    def undo(self) -> None:
        self._enable()
        if self._undoings:
            self.bench.teach(self._undoings.pop()[1])

    def _remove_chosen(self) -> None:
        if (number := self.table.current_row) is not None:
            self.remove(number)

    def _enable(self) -> None:
        edits = self.state.project and self.state.project.edits
        self._undoings[:] = [undoing for undoing in self._undoings if undoing[0] is edits]
        self._remove.setEnabled(self.table.current_row is not None)
        self._undo.setVisible(bool(self._undoings))
