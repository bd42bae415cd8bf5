"""Long work is a generator: it yields progress records and returns its result.

Pause, step and cancel are the caller not asking for the next record,
so a job yields at least five times a second.
"""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Progress:
    """Where a job stands. Nothing that a record holds changes after it is yielded."""

    task: str  # as shown to the user: "Reading the corpus"
    done: float = 0
    total: float | None = None
    milestone: object = None  # something worth showing, such as a finished EM pass
    stage: str | None = None  # the pipeline stage at work, filled in by the project


type Job[Result] = Generator[Progress, None, Result]


def finish[Result](job: Job[Result], watch: Callable[[Progress], object] | None = None) -> Result:
    """Run a job to its end, show each record to `watch`, and return the result."""
    try:
        while True:
            progress = next(job)
            if watch:
                watch(progress)
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        job.close()


def relabelled[Result](job: Job[Result], **changes: Any) -> Job[Result]:
    """The same job, with these fields of each record replaced."""
    try:
        while True:
            yield replace(next(job), **changes)
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        job.close()


def within[Result](job: Job[Result], step: Progress) -> Job[Result]:
    """Run a job as one step of a longer task, whose progress is shown in its place."""
    done = step.done
    try:
        while True:
            part = next(job)
            done = max(done, step.done + (part.done / part.total if part.total else 0))
            yield replace(step, done=done)
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        job.close()


def timed[Result](job: Job[Result]) -> Job[tuple[Result, float]]:
    """The job's result and the seconds that it worked, which leave out any pause."""
    seconds = 0.0
    try:
        while True:
            started = time.perf_counter()
            progress = next(job)
            seconds += time.perf_counter() - started
            yield progress
    except StopIteration as end:
        return end.value, seconds + time.perf_counter() - started
    finally:
        job.close()
