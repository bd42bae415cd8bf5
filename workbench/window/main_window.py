"""The frame round the pages."""

from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from workbench.pages.page import Page
from workbench.pages.page_list import PAGES, WELCOME
from workbench.widgets.controls import column, panel, row
from workbench.widgets.theme import theme
from workbench.window.banner import Banner
from workbench.window.menus import add_menus
from workbench.window.project_files import ENDING
from workbench.window.rail import Rail
from workbench.window.requests import Files
from workbench.window.state import State
from workbench.window.status_bar import StatusBar
from workbench.wording import counted


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        theme.apply(str(QSettings().value("scheme", "system")))
        super().__init__()
        self.state = State(self)
        self.pages: dict[str, Page] = {}
        self.rail = Rail(PAGES)
        self.banner = Banner()
        self.status = StatusBar(self.state.jobs)
        self._stack = QStackedWidget()
        self._visited: list[str] = []
        self._may_close = False
        self.setCentralWidget(panel(row(self.rail, column(self.banner, self._stack, gap=0), gap=0)))
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        add_menus(self)
        self.rail.chosen.connect(self.state.go)
        self.state.navigated.connect(self._go)
        self.state.changed.connect(self._describe_project)
        self.state.training_changed.connect(self._clear_old_error)
        self.state.reported.connect(self.banner.show_error)
        self.state.notified.connect(self.status.notify)
        self.resize(1280, 800)
        self.restoreGeometry(_remembered("geometry"))
        self._describe_project()
        self.state.go(WELCOME.name)

    @property
    def page(self) -> Page:
        return self.pages[self._visited[-1]]

    def get_ready(self) -> None:
        """Do what the first clicks would wait for, in pieces too small to be felt."""
        chores, jobs = self.state.chores, self.state.jobs

        def prepare(name: str) -> None:
            self._build(name)
            chores.do_when_idle(self.pages[name].chores())

        modules = (name for entry in PAGES for name in entry.modules())
        self.repaint()
        chores.do(
            [
                *(partial(import_module, name) for name in modules),
                *(partial(prepare, entry.name) for entry in PAGES),
                partial(jobs.start, "kernels", partial(import_module, "engine.core.kernel_cache")),
            ]
        )

    def go_back(self) -> None:
        if len(self._visited) > 1:
            self._visited.pop()
            self.state.go(self._visited.pop())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths[0].suffix.lower() == f".{ENDING}":
            self.state.files.open(paths[0])
        elif self.page.takes_files:
            self.page.receive(Files(paths))
        else:
            self.state.files.open_corpus(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if not self._may_close:
            self.state.files.once_safe(self._allow_closing, closing=True)
        if self._may_close:
            self._remember_layout()
            self.state.jobs.cancel_all()
            self.state.voice.process.close()
            event.accept()

    def _allow_closing(self) -> None:
        self._may_close = True
        self.close()  # for when a save came first; within `closeEvent` it does nothing

    def _build(self, name: str) -> None:
        if name not in self.pages:
            entry = next(entry for entry in (WELCOME, *PAGES) if entry.name == name)
            self.pages[name] = entry.load()(self.state)
            self._stack.addWidget(self.pages[name])
            for splitter in self.pages[name].findChildren(QSplitter):
                splitter.restoreState(_remembered(f"splitters/{splitter.objectName()}"))

    def _go(self, name: str, request: object) -> None:
        self._build(name)
        if self._visited[-1:] != [name]:
            self._visited.append(name)
        self.banner.hide()
        self.rail.mark(name)
        page = self.page
        page.catch_up()
        self._stack.setCurrentWidget(page)
        page.setFocus()
        if request is not None:
            page.receive(request)

    def _describe_project(self) -> None:
        project, overview = self.state.project, self.state.overview
        name = self.state.files.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – Motamot" if project else "Motamot")
        self.setWindowModified(bool(project and project.unsaved))
        parts = (
            overview.name[:60],
            " → ".join(overview.languages),
            counted(overview.pairs, "pair"),
        )
        self.status.summary.setText("  ·  ".join(parts) if overview.pairs else "")

    def _clear_old_error(self) -> None:
        if (training := self.state.training) and not training.progress:
            self.banner.hide()

    def _remember_layout(self) -> None:
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        for splitter in self.findChildren(QSplitter):
            settings.setValue(f"splitters/{splitter.objectName()}", splitter.saveState())


def _remembered(key: str) -> QByteArray:
    value = QSettings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()
