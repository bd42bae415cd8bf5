"""What the pages share of pronunciation: the model that says French words."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

from engine.core.jobs import Job
from engine.pronounce.model import Pronouncer
from workbench.window.jobs import JobRunner
from workbench.window.torch_process import TorchProcess
lazy from engine.pronounce.file import load_pronouncer
lazy from engine.pronounce.starter import speaks_french

_SETTING = "pronunciation model"


class Voice(QObject):
    changed = Signal()

    def __init__(self, jobs: JobRunner, parent: QObject) -> None:
        super().__init__(parent)
        self.process = TorchProcess()
        self.french: Pronouncer | None = None
        self._jobs = jobs
        self._recalled = False
        self.destroyed.connect(self.process.close)

    @property
    def last_file(self) -> Path | None:
        """The model that was last saved or opened, if it is still there."""
        path = Path(str(QSettings().value(_SETTING, "")))
        return path if path.is_file() else None

    def remember(self, path: Path | None) -> None:
        QSettings().setValue(_SETTING, str(path.absolute()) if path else "")

    def load(self, path: Path) -> Pronouncer:
        """For a worker."""
        return self.process.call(load_pronouncer, path)

    def offer(self, *models: Pronouncer) -> None:
        """Use the first of these that speaks French, or else none."""
        self._recalled = True
        self._jobs.start(self, lambda: _first_french(*models), self._take)

    def recall(self) -> None:
        """Bring back the model of an earlier day, unless one has been offered since."""
        if not self._recalled and (path := self.last_file):
            self._recalled = True
            # The Pronounce page says what is wrong with a file.
            self._jobs.start(
                self, lambda: _first_french(self.load(path)), self._take, failed=lambda _: None
            )

    def _take(self, model: Pronouncer | None) -> None:
        self.french = model
        self.changed.emit()


def _first_french(*models: Pronouncer) -> Job[Pronouncer | None]:
    for model in models:
        if (yield from speaks_french(model)):
            return model
    return None
