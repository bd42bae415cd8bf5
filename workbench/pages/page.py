"""What every page is."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from workbench.widgets.cards import EmptyState
from workbench.widgets.controls import GAP, ElidedLabel, Item, column, label, panel, row
from workbench.widgets.tab_order import tab_as_laid_out
from workbench.window.chores import Chore, rehearse
from workbench.window.requests import Start
from workbench.window.state import State


class Page(QWidget):
    """A page builds its widgets, calls `lay_out`, and fills them in `refresh`.

    The Edit menu calls a page's `undo`, `redo` and `find_text`, if it has them.
    """

    takes_files = False  # dropped files come to `receive`, rather than open as a corpus

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.subtitle = ElidedLabel(kind="muted")
        self.empty: EmptyState | None = None
        self._stack = QStackedLayout(self)
        self._invitations: dict[str, EmptyState] = {}
        self._stale = True
        state.changed.connect(self.outdate)

    def lay_out(self, title: str, *body: Item, tools: tuple[Item, ...] = ()) -> None:
        self.setAccessibleName(title)
        heading = label(title, "title")
        heading.setMinimumHeight(34)
        self.subtitle.setContentsMargins(6, 4, 0, 0)
        layout = column(row(heading, (self.subtitle, 1), *tools), *body, gap=GAP)
        layout.setContentsMargins(20, 14, 20, 16)
        self._stack.insertWidget(0, panel(layout))

    def show_empty(self, empty: EmptyState | None) -> None:
        """Show what to do next in place of the page, or with None the page itself."""
        self.empty = empty
        if empty:
            if self._stack.indexOf(empty) < 0:
                self._stack.addWidget(empty)
            self._stack.setCurrentWidget(empty)
        else:
            self._stack.setCurrentIndex(0)

    def require(self, ready: bool, what: str) -> bool:
        """Unless `ready`, say how to get a model, which is needed to do `what`."""
        state = self.state
        kind = "" if ready else "untrained" if state.project else "absent"
        if kind and kind not in self._invitations:
            self._invitations[kind] = self._invitation(what)
        self.show_empty(self._invitations.get(kind))
        return ready

    def _invitation(self, what: str) -> EmptyState:
        state = self.state
        if state.project:
            return EmptyState(
                "chart-line-up",
                "No model yet",
                f"To {what}, train a model on your corpus.",
                ("Train", self.start_training),
            )
        return EmptyState(
            "books",
            "Begin with a corpus",
            f"To {what}, you need some sentences with their translations.",
            ("Try the starter corpus", state.files.try_starter_corpus),
            ("Open my corpus…", state.files.ask_for_corpus),
        )

    def refresh(self) -> None:
        """Catch up with the state. Called after each change, but only once the page is in sight."""

    def receive(self, request: object) -> None:
        """Act on what `state.go` brought along. The page has been refreshed."""

    def start_training(self) -> None:
        self.state.go("Train", Start())

    def chores(self) -> list[Chore]:
        """What to build and draw ahead, in spare moments, so that the first visit is quick."""
        return [partial(rehearse, self)]

    def catch_up(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not self.focusProxy():  # Qt stops at a proxy's owner too, so Tab would go in circles
            tab_as_laid_out(self)
        return super().focusNextPrevChild(forward)

    def outdate(self) -> None:
        """Refresh now, or when the page next comes into sight."""
        self._stale = True
        if self.isVisible():
            self.catch_up()
