"""The status bar: the project on the right; on the left the running job, or the latest notice."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from engine.core.compiler import Compiler
from engine.core.jobs import Progress
from workbench.widgets.controls import ElidedLabel, button, duration, label, named, panel, row
from workbench.window.jobs import JobRunner, Task

NOTICE_MILLISECONDS = 6_000
PATIENCE_SECONDS = 0.7  # after which even a job with no title is spoken of
COMPILING = "First launch: preparing the fast code for this computer, which is done only once"


class TimeLeft:
    """Extrapolates from the pace of the present step, once that has run for a moment."""

    def __init__(self) -> None:
        self._step: object = None
        self._start = (0.0, 0.0)  # when, and how much was done by then

    def restart(self) -> None:
        self._step = None

    def estimate(self, progress: Progress, now: float) -> float | None:
        step = (progress.stage, progress.task, progress.total)
        if step != self._step or progress.done < self._start[1]:
            self._step, self._start = step, (now, progress.done)
        elapsed, done = now - self._start[0], progress.done - self._start[1]
        if progress.total and done and elapsed >= 0.5:
            return (progress.total - progress.done) * elapsed / done
        return None


class StatusBar(QStatusBar):
    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs = jobs
        self._time_left = TimeLeft()
        self._notice = ""
        self.message = ElidedLabel(kind="caption")
        self.summary = label(kind="caption")
        self.bar = named(QProgressBar(textVisible=False, maximum=1000), "Progress")
        self.bar.setFixedWidth(150)
        self.cancel = button("Cancel", self.cancel_task, kind="link", tip="Stop this job")
        layout = row(self.bar, self.cancel, (self.message, 1), self.summary, gap=10)
        layout.setContentsMargins(12, 0, 12, 0)
        self.addPermanentWidget(panel(layout), 1)
        self._expiry = QTimer(self, singleShot=True, interval=NOTICE_MILLISECONDS)
        self._expiry.timeout.connect(lambda: self.notify(""))
        self._watch = QTimer(self, interval=250)  # the compiler and the clock send no signal
        self._watch.timeout.connect(self._refresh)
        self._watch.start()
        jobs.changed.connect(self._refresh)
        self._refresh()

    @property
    def task(self) -> Task | None:
        return next((task for task in reversed(self._jobs.tasks) if task.title), None)

    def cancel_task(self) -> None:
        if task := self.task:
            self.notify("Cancelled")
            task.cancel()

    def notify(self, notice: str) -> None:
        self._notice = notice
        if notice:
            self._expiry.start()
        self._refresh()

    def _refresh(self) -> None:
        task = self.task
        compiling = bool(Compiler.active and Compiler.active.busy and self._jobs.tasks)
        slow = any(time.monotonic() > each.started + PATIENCE_SECONDS for each in self._jobs.tasks)
        self.bar.setVisible(bool(task))
        self.cancel.setVisible(bool(task))
        if not task:
            self.message.setText(COMPILING if compiling else self._notice or "Working…" * slow)
            return
        progress = task.progress or Progress(task.title or "")
        self.bar.setMaximum(1000 if task.paused or (progress.total and not compiling) else 0)
        self.bar.setValue(int(1000 * progress.done / progress.total) if progress.total else 0)
        if task.paused or compiling:
            self._time_left.restart()
            note = "Paused" if task.paused else COMPILING
        else:
            left = self._time_left.estimate(progress, time.monotonic())
            note = (
                f"about {duration(round(left)).replace('.0', '')} left" if left and left > 1 else ""
            )
        title = "" if progress.task.startswith(task.title or "") else task.title
        parts = (title, progress.task, note)
        self.message.setText("  ·  ".join(filter(None, parts)))
