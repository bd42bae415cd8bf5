"""The one job runner. It runs generators on worker threads and reports by queued signals."""

import functools
import os
import sys
import threading
import time
from collections.abc import Callable, Generator
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from engine.core.jobs import Job, Progress
from engine.project.training.stage import StageDone

REPORT_SECONDS = 0.05  # between two plain progress records; milestones are never held back
WORKER_NICENESS = 5  # with all cores at work, the GUI thread still comes first
MOST_UNSEEN = 8  # records; a worker that is further ahead waits, or it would swamp the window

type Work = Callable[[], Any]  # called on the worker: gives a job, or simply its result


class Task(QObject):
    """A running job, as the GUI thread sees it. It ends in one of finished, failed, cancelled."""

    progressed = Signal(object)
    finished = Signal(object)
    failed = Signal(object)
    cancelled = Signal()
    changed = Signal()  # paused, resumed or ended

    def __init__(self, key: object, title: str | None) -> None:
        super().__init__()
        self.key = key
        self.title = title
        self.progress: Progress | None = None
        self.started = time.monotonic()
        self.active = True
        self.paused = False
        self._stepping = False
        self._unseen = 0
        self._gate = threading.Condition()

    def pause(self) -> None:
        self._steer(paused=True)

    def resume(self) -> None:
        self._steer(paused=False)

    def step(self) -> None:
        """Go on to the next milestone, and pause there. A stage's end does not count."""
        self._steer(paused=False, stepping=True)

    def cancel(self) -> None:
        """End the task now. Its worker stops at the next record, and is not heard from again."""
        if self._end():
            self.cancelled.emit()

    def _steer(self, *, paused: bool, stepping: bool = False) -> None:
        with self._gate:
            self.paused, self._stepping = paused, stepping
            self._gate.notify()
        self.changed.emit()

    def _end(self) -> bool:
        if not self.active:
            return False
        self.active = False
        self._steer(paused=False)
        return True

    def _show(self, progress: Progress) -> None:
        with self._gate:
            self._unseen -= 1
            self._gate.notify()
        if self.active:
            self.progress = progress
            self.progressed.emit(progress)
            if self.paused:
                self.changed.emit()

    def _finish(self, result: object) -> None:
        if self._end():
            self.finished.emit(result)

    def _drive(self, job: Job[Any], post: Callable[..., None]) -> None:
        """On the worker: ask for records for as long as the task is wanted."""
        due, last_task = 0.0, None
        try:
            while self.active:
                progress = next(job)
                notable = progress.milestone is not None
                with self._gate:
                    stop = notable and not isinstance(progress.milestone, StageDone)
                    self.paused |= stop and self._stepping
                    if notable or progress.task != last_task or time.monotonic() >= due:
                        due, last_task = time.monotonic() + REPORT_SECONDS, progress.task
                        self._unseen += 1
                        post(self._show, progress)
                    while self.active and (self.paused or self._unseen >= MOST_UNSEEN):
                        self._gate.wait()
        except StopIteration as end:
            post(self._finish, end.value)
        finally:
            job.close()


class JobRunner(QObject):
    changed = Signal()  # a task with a title started, advanced, paused or ended
    failed = Signal(object)  # an error that its task had no handler for
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workers: dict[Task, threading.Thread] = {}
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        key: object,
        work: Work,
        finished: Callable[[Any], object] | None = None,
        *,
        title: str | None = None,
        progressed: Callable[[Progress], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        stepping: bool = False,
    ) -> Task:
        """Run `work` on a thread of its own. The callbacks are called on the GUI thread.

        The new task replaces any other with the same key, and starts once that one has stopped.
        A task with a title shows in the status bar.
        """
        earlier = [thread for task, thread in self._workers.items() if task.key == key]
        self.cancel(key)
        task = Task(key, title)
        if stepping:
            task.step()
        task.failed.connect(failed or self.failed)
        if finished:
            task.finished.connect(finished)
        if progressed:
            task.progressed.connect(progressed)
        self._workers[task] = threading.Thread(
            target=self._work, args=(task, work, earlier), name="job"
        )
        self._workers[task].start()
        if title:
            task.changed.connect(self.changed)
            task.progressed.connect(self.changed)
            self.changed.emit()
        return task

    @property
    def tasks(self) -> list[Task]:
        """The tasks that have not ended, oldest first."""
        return [task for task in self._workers if task.active]

    @property
    def idle(self) -> bool:
        return not self._workers

    def find(self, key: object) -> Task | None:
        return next((task for task in self.tasks if task.key == key), None)

    def cancel(self, key: object) -> None:
        if task := self.find(key):
            task.cancel()

    def cancel_all(self) -> None:
        while self.tasks:  # a handler of `cancelled` may start another
            self.tasks[0].cancel()

    def close(self) -> None:
        """Cancel everything, and wait for the workers."""
        self.cancel_all()
        for thread in self._workers.values():
            thread.join()

    def _work(self, task: Task, work: Work, earlier: list[threading.Thread]) -> None:
        if sys.platform == "linux":  # where it holds for this thread, and those that it starts
            os.nice(WORKER_NICENESS)
        for thread in earlier:
            thread.join()
        try:
            outcome = work() if task.active else None
            if isinstance(outcome, Generator):
                task._drive(outcome, self._post)
            else:
                self._post(task._finish, outcome)
        except Exception as error:
            self._post(self._fail, task, error)
        finally:
            self._post(self._retire, task)

    def _post(self, call: Callable[..., None], *arguments: object) -> None:
        self._posted.emit(functools.partial(call, *arguments))

    def _deliver(self, call: Callable[[], None]) -> None:
        call()

    def _fail(self, task: Task, error: Exception) -> None:
        if task._end():
            task.failed.emit(error)

    def _retire(self, task: Task) -> None:
        # Joining first makes sure that the last reference to the task dies on this thread.
        self._workers.pop(task).join()
        task.deleteLater()
