"""Which segments are drafted, and when."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from engine.core.jobs import Progress
from engine.project.documents.work import Work
from engine.project.project import Project
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.document.drafting import draft_in_turn
from workbench.pages.translate.document.segment_list import SegmentList
from workbench.window.jobs import Task

AHEAD = 15  # segments that are drafted again after each correction


class Drafter(QObject):
    drafted = Signal(object)  # a batch, which the list has taken

    def __init__(self, bench: Bench, segments: SegmentList) -> None:
        super().__init__(segments)
        self.confirmations = 0  # the lessons that do not outdate every draft
        self.confirmed_source = ""  # its repetitions are drafted again
        self._bench, self._jobs, self._segments = bench, bench.state.jobs, segments
        self._basis: object = None

    def draft(self, project: Project, decoder: str, work: Work, number: int) -> None:
        """After a confirmation or a move, what comes next from this segment on; else everything."""
        segments, numbers = self._segments, [number, *self._segments.following(number)]

        def start(key: str, wanted: Sequence[int], title: str | None = None) -> Task:
            wanted = [n for n in wanted if not segments.own[n].text or n == number]
            job = partial(draft_in_turn, project, decoder, work, wanted)
            return self._jobs.start((self, key), job, title=title, progressed=self._take)

        other_lessons = self._bench.revision - self.confirmations
        if (basis := (work, project, decoder, other_lessons)) != self._basis:
            self._basis = basis
            every = [*dict.fromkeys([*numbers, *range(len(work.segments))])]
            start("all", every, "Drafting").finished.connect(segments.sort_again)
        else:
            same = (n for n in numbers[AHEAD:] if work.segments[n].source == self.confirmed_source)
            start("next", [*numbers[:AHEAD], *same])

    def stop(self) -> None:
        self.confirmed_source = ""
        for key in ("all", "next"):
            self._jobs.cancel((self, key))

    def _take(self, progress: Progress) -> None:
        if isinstance(progress.milestone, dict):
            self._segments.take(progress.milestone)
            self.drafted.emit(progress.milestone)
