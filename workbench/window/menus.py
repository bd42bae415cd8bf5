"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from workbench.pages.page_list import PAGES
from workbench.widgets.controls import literal
from workbench.widgets.theme import theme
from workbench.window.project_files import recent_projects
lazy from workbench.window.exchange import Exchange
lazy from workbench.window.main_window import MainWindow

Key = QKeySequence.StandardKey
SCHEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
EDITS = (
    ("&Undo", Key.Undo, "undo"),
    ("&Redo", Key.Redo, "redo"),
    ("Cu&t", Key.Cut, "cut"),
    ("&Copy", Key.Copy, "copy"),
    ("&Paste", Key.Paste, "paste"),
    ("Select &all", Key.SelectAll, "selectAll"),
)


def add_menus(window: MainWindow) -> None:
    bar, state, files = window.menuBar(), window.state, window.state.files

    file = bar.addMenu("&File")
    _add(file, "&New from a corpus…", files.ask_for_corpus, Key.New)
    _add(file, "New from a &folder…", files.ask_for_corpus_folder)
    _add(file, "New from a &translation table…", lambda: Exchange(state).import_table())
    _add(file, "&Open…", files.ask_to_open, Key.Open)
    recent = file.addMenu("Open &recent")
    recent.aboutToShow.connect(lambda: _list_recent(recent, window))
    file.addSeparator()
    needing_project = [
        _add(file, "&Save", files.save, Key.Save),
        _add(file, "Save &as…", files.save_as, "Ctrl+Shift+S"),
    ]
    file.addSeparator()
    inputs, exports = file.addMenu("A&dd to the project"), file.addMenu("&Export")
    inputs.aboutToShow.connect(lambda: Exchange(state).list_inputs(inputs))
    exports.aboutToShow.connect(lambda: Exchange(state).list_exports(exports))
    needing_project += [inputs.menuAction(), exports.menuAction()]
    file.addSeparator()
    _add(file, "&Quit", window.close, "Ctrl+Q")

    edit = bar.addMenu("&Edit")
    for text, key, method in EDITS:
        _add(edit, text, partial(_edit, window, method), key)
    edit.addSeparator()
    _add(edit, "&Find", partial(_edit, window, "find_text"), Key.Find)

    view = bar.addMenu("&View")
    for number, page in enumerate(PAGES, 1):
        _add(view, page.name, partial(state.go, page.name), f"Ctrl+{number}")
    _add(view, "&Back", window.go_back, Key.Back)
    view.addSeparator()
    _add_schemes(view.addMenu("&Appearance"))

    run = bar.addMenu("&Run")
    needing_project.append(_add(run, "&Train", lambda: window.page.start_training(), "Ctrl+R"))
    _add(run, "&Cancel the running job", window.status.cancel_task, "Ctrl+.")

    help_menu = bar.addMenu("&Help")
    _add(help_menu, "&Welcome", partial(state.go, "Welcome"))
    _add(help_menu, "&About Motamot", partial(_about, window))

    def enable() -> None:
        for action in needing_project:
            action.setEnabled(state.project is not None)

    state.changed.connect(enable)
    enable()


def _add(menu: QMenu, text: str, act: Callable[[], object], key: Key | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcuts(key if isinstance(key, Key) else [QKeySequence(key)])
    action.triggered.connect(lambda: act())
    return action


def _edit(window: MainWindow, method: str) -> None:
    """Hand the command to the focused widget, or to the nearest one round it that knows it."""
    widget = QApplication.focusWidget()
    if not widget or not window.page.isAncestorOf(widget):
        widget = window.page
    while widget and not hasattr(widget, method):
        widget = widget.parentWidget()
    if widget:
        getattr(widget, method)()


def _list_recent(menu: QMenu, window: MainWindow) -> None:
    menu.clear()
    for path in recent_projects():
        _add(menu, literal(str(path)), partial(window.state.files.open, path))
    if menu.isEmpty():
        menu.addAction("No recent projects").setEnabled(False)


def _add_schemes(menu: QMenu) -> None:
    def choose(scheme: str) -> None:
        QSettings().setValue("scheme", scheme)
        theme.apply(scheme)

    group = QActionGroup(menu)
    for scheme, text in SCHEMES.items():
        action = group.addAction(_add(menu, text, partial(choose, scheme)))
        action.setCheckable(True)
        action.setChecked(scheme == QSettings().value("scheme", "system"))


def _about(window: MainWindow) -> None:
    about = QMessageBox(window, text=f"Motamot {version('motamot')}")
    about.setWindowTitle("About Motamot")
    about.setIconPixmap(window.windowIcon().pixmap(56, 56))
    about.setInformativeText("A desktop workbench for statistical machine translation.")
    about.exec()
    about.deleteLater()
