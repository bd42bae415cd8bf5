"""Work on the GUI thread, in pieces too small to be felt."""

from collections import deque
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QStackedLayout, QWidget

from workbench.window.jobs import JobRunner

GAP_MILLISECONDS = 3
BUSY_MILLISECONDS = 100

type Chore = Callable[[], object]


class Chores(QObject):
    """One queue for the whole window, so that events get through between any two chores."""

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._due: deque[Chore] = deque()
        self._spare: deque[Chore] = deque()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_next)

    def do(self, chores: Sequence[Chore]) -> None:
        """In turn, ahead of all others. One that is waiting already keeps its place."""
        self._due.extendleft([chore for chore in reversed(chores) if chore not in self._due])
        if not self._timer.isActive() or self._timer.interval() > GAP_MILLISECONDS:
            self._timer.start(GAP_MILLISECONDS)

    def do_when_idle(self, chores: Sequence[Chore]) -> None:
        """For what only saves time later. Beside a busy worker it would take twice as long."""
        self._spare.extend(chores)
        self._timer.start(GAP_MILLISECONDS)

    def _do_next(self) -> None:
        if not self._due and not self._spare:
            return
        if not self._due and not self._jobs.idle:
            self._timer.start(BUSY_MILLISECONDS)
            return
        try:
            (self._due or self._spare).popleft()()
        finally:
            self._timer.start(GAP_MILLISECONDS)


def rehearse(view: QWidget) -> None:
    """A first drawing is slow, as it also styles the widgets and loads their letters."""
    if not view.isVisible():
        _size_as_if_shown(view)
        view.grab()


def _size_as_if_shown(view: QWidget) -> None:
    """A stack gives its room only to the widget on top."""
    if (parent := view.parentWidget()) and not view.isVisible():
        _size_as_if_shown(parent)
        if isinstance(layout := parent.layout(), QStackedLayout):
            view.resize(parent.size())
        elif layout:
            layout.activate()
