"""Asking for files."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget


def ask_to_open(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    """One file if `kinds` is a name filter, else any number of files of any kind."""
    dialog = QFileDialog(parent, title, filter=kinds)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFile if kinds else modes.ExistingFiles)
    return _ask(dialog)


def ask_for_folder(parent: QWidget, title: str) -> list[Path]:
    """No system's dialog takes both files and folders."""
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _ask(dialog)


def ask_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps endings to their names. A name typed without an ending gets the chosen one."""
    endings = {f"{kind} (*.{ending})": ending for ending, kind in kinds.items()}
    dialog = QFileDialog(parent, title, filter=";;".join(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    return next(iter(_ask(dialog, name)), None)


def _ask(dialog: QFileDialog, name: str = "") -> list[Path]:
    settings = QSettings()
    dialog.setDirectory(str(settings.value("folder", str(Path.cwd()))))
    dialog.selectFile(name)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    paths = [Path(chosen) for chosen in dialog.selectedFiles()] if accepted else []
    dialog.deleteLater()
    if paths:
        settings.setValue("folder", str(paths[0].parent))
    return paths
