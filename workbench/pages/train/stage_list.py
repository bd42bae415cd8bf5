"""The pipeline: each stage with its progress while it runs, and its time once it is done."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.core.jobs import Progress
from engine.project.project import Project
from workbench.widgets.controls import duration, named
from workbench.widgets.theme import theme

ROW = 25


class StageList(QWidget):
    reached = Signal(int)  # how far down the stage lies that has just begun

    def __init__(self) -> None:
        super().__init__()
        named(self, "Stages of training")
        self.stages: list[tuple[str, str, float | None]] = []  # name, title, seconds if done
        self._progress: Progress | None = None
        self._done = theme.icon("check-circle-fill", "accent")
        self._running = theme.icon("circle-half-fill", "accent")
        self._waiting = theme.icon("circle", "faint")

    def show_plan(self, project: Project) -> None:
        self.stages = [(s.name, s.title, project.seconds(s.name)) for s in project.plan()]
        done = [title for _, title, seconds in self.stages if seconds is not None]
        self.setAccessibleDescription(f"Done: {', '.join(done) or 'none'}")
        self.setFixedHeight(ROW * len(self.stages))
        self.update()

    def show_progress(self, progress: Progress | None) -> None:
        names = [name for name, *_ in self.stages]
        before = self._progress.stage if self._progress else None
        if progress and progress.stage in names and progress.stage != before:
            self.reached.emit(ROW * names.index(progress.stage) + ROW // 2)
        self._progress = progress
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        align = Qt.AlignmentFlag
        with QPainter(self) as painter:
            for place, (name, title, seconds) in enumerate(self.stages):
                if not -ROW < place * ROW - event.rect().top() < event.rect().height():
                    continue
                line = QRect(24, place * ROW, self.width() - 24, ROW)
                icon, note = self._waiting, ""
                if seconds is not None:
                    icon, note = self._done, duration(seconds)
                elif (progress := self._progress) and progress.stage == name:
                    icon, note = self._running, "…"
                    if progress.total:
                        share = min(1, progress.done / progress.total)
                        note = f"{share:.0%}"
                        bar = QRectF(line.x(), line.bottom() - 1, line.width() * share, 2)
                        painter.fillRect(bar, theme["accent"])
                icon.paint(painter, QRect(0, line.y() + 4, 17, 17))
                room = line.width() - self.fontMetrics().horizontalAdvance(note) - 8
                text = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
                painter.setPen(theme["muted" if icon is self._waiting else "text"])
                painter.drawText(line, align.AlignVCenter, text)
                painter.setPen(theme["muted"])
                painter.drawText(line, align.AlignVCenter | align.AlignRight, note)
