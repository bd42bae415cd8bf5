"""A report as a file: HTML, or PDF by Qt's own typesetter, which needs no screen."""

import os
import sys
from pathlib import Path

from engine.core.errors import MotamotError
from engine.core.files import write_file
from engine.core.jobs import Job, Progress
from engine.project.evaluating.report import Report
lazy from workbench.pdf import typeset
lazy from workbench.window.display import missing_library

KINDS = {"html": "Web page", "pdf": "PDF document"}


def require_report_name(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise MotamotError(f"{path} is no name for a report.", "End it in .html or .pdf.")
    if not path.absolute().parent.is_dir():
        raise MotamotError(f"The folder {path.parent} does not exist.", "Choose another place.")


def save_report(report: Report, path: Path) -> Job[None]:
    require_report_name(path)
    yield Progress("Writing the report")
    if path.suffix.lower() == ".pdf":
        write_file(path, (yield from typeset(report)))
    else:
        write_file(path, report.html().encode())


def start_qt_without_a_screen() -> object:
    """Fonts need an application, which the caller keeps for as long as it prints."""
    if sys.platform not in ("win32", "darwin"):  # there, only the native plugin has the fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        from PySide6.QtGui import QFontDatabase, QGuiApplication
    except ImportError as error:
        raise missing_library(str(error)) or error from None
    application = QGuiApplication.instance() or QGuiApplication(["motamot"])
    if not QFontDatabase.families():
        raise MotamotError("No font is installed.", "Install one, or save the report as HTML.")
    return application
