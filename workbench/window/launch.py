"""Opening the window, and what holds for the whole process while it is open."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.compiler import Compiler
from workbench.window.display import checking_display

if TYPE_CHECKING:
    from workbench.window.main_window import MainWindow

# Each call from Qt into Python waits this long for a busy worker to let go of the GIL.
SWITCH_SECONDS = 0.0002


def open_window(project_path: Path | None = None) -> int:
    """Show the window until the user closes it, and return the exit status."""
    with running_window() as window:
        from PySide6.QtWidgets import QApplication

        if project_path:
            window.state.files.open(project_path)
        return QApplication.exec()


@contextmanager
def running_window() -> Iterator[MainWindow]:
    with checking_display():
        from PySide6.QtGui import QIcon
        from PySide6.QtWidgets import QApplication

        from workbench.widgets.theme import ICONS
        from workbench.window.collector import Collector
        from workbench.window.main_window import MainWindow

        import_module("pyqtgraph")  # too slow to import unnoticed once the window shows

    app = QApplication.instance() or QApplication(["motamot"])
    app.setOrganizationName("Motamot")
    app.setApplicationName("Motamot")
    QApplication.setWindowIcon(QIcon(f"{ICONS}/motamot.svg"))
    with Compiler() as compiler:
        window = MainWindow()
        jobs = window.state.jobs
        collector = Collector(lambda: jobs.idle, window)
        switch_seconds, excepthook = sys.getswitchinterval(), sys.excepthook
        sys.setswitchinterval(SWITCH_SECONDS)
        sys.excepthook = lambda _kind, error, _trace: window.state.report(error)
        interrupt = signal.signal(signal.SIGINT, lambda *_: window.close())
        try:
            window.show()
            window.get_ready()
            yield window
        finally:
            jobs.cancel_all()
            compiler.close()  # a worker may be waiting for it
            jobs.close()
            collector.stop()
            signal.signal(signal.SIGINT, interrupt)
            sys.excepthook = excepthook
            sys.setswitchinterval(switch_seconds)
