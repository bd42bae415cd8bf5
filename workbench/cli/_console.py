"""Results go to standard output; progress and notes to standard error."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
lazy import logging

lazy from rich import progress as bars
lazy from rich.console import Console

from engine.core.files import line_blocks
from engine.core.jobs import Job, Progress, finish

MOST_NOTES = 10


def run[Result](job: Job[Result], watch: Callable[[Progress], object] | None = None) -> Result:
    """Finish a job, under a progress bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        return finish(job, watch)

    _announce_compiling()
    with bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        display.add_task("Starting", total=None)

        def show(progress: Progress) -> None:
            (bar,) = display.tasks
            if (bar.description, bar.total) != (progress.task, progress.total):
                display.remove_task(bar.id)
                display.add_task(progress.task, total=progress.total)
            display.update(display.task_ids[0], completed=progress.done)
            if watch:
                watch(progress)

        return finish(job, show)


@cache
def _announce_compiling() -> None:
    """Explain, once, why a first run is slow."""

    def announce(_: logging.LogRecord) -> bool:
        note("Compiling for this computer. Later runs will not wait for this.")
        logger.disabled = True
        return False

    logger = logging.getLogger("motamot.compiling")
    logger.setLevel(logging.INFO)
    logger.addFilter(announce)


def write_lines(lines: Iterable[str]) -> None:
    for block in line_blocks(lines):
        sys.stdout.write(block)
    sys.stdout.flush()


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def note_some(notes: Sequence[str], where_the_rest_are: str = "") -> None:
    for text in notes[:MOST_NOTES]:
        note(text)
    if more := notes[MOST_NOTES:]:
        note(f"Further notes: {len(more):,}. {where_the_rest_are}".rstrip())
