"""The project's corpus, and the three ways to a new one: files, two documents, or a download."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.corpus.files.names import source_first
from engine.corpus.options import ReadOptions
from engine.corpus.reading import UnequalFiles
from engine.corpus.write import write_corpus
from engine.project.project import Project
from engine.project.settings import Settings
from workbench.pages.corpus.catalogue import Catalogue
from workbench.pages.corpus.overview import Overview
from workbench.pages.corpus.preview import Preview
from workbench.pages.corpus.review import Review
from workbench.pages.page import Page
from workbench.widgets.cards import EmptyState
from workbench.widgets.controls import button, panel, row
from workbench.window.chores import Chore, rehearse
from workbench.window.requests import Download, Files, Start
from workbench.window.state import State

KINDS = {"tsv": "Tab-separated text", "csv": "CSV table", "tmx": "Translation memory"}


class CorpusPage(Page):
    takes_files = True

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._views = QStackedWidget()
        self._task: Preview | Review | Catalogue | None = None  # in place of the overview
        self._invitation_to_open = EmptyState(
            "books",
            "Drop your corpus here",
            "Two parallel text files, a table, a workbook, TMX, XLIFF or PO; packed or not, "
            "or a whole folder. You will see what was understood before you train.",
            ("Open my corpus…", state.files.ask_for_corpus),
            ("Open a folder…", state.files.ask_for_corpus_folder),
            ("Get a corpus…", self._get),
            ("Try the starter corpus", state.files.try_starter_corpus),
        )
        self._corpus_tools = panel(
            row(
                button("Open…", state.files.ask_for_corpus, icon="files"),
                button("Open a folder…", state.files.ask_for_corpus_folder, icon="folder-open"),
                button("Get a corpus…", self._get, icon="cloud-arrow-down"),
                button("Export…", self._export, icon="export"),
                button("Train", self.start_training, icon="play-fill", kind="primary"),
            )
        )
        self._cancel = button("Cancel", self._leave)
        self.use = button("Use this corpus", lambda: self._adopt(train=False))
        self._train = button("Use and train", lambda: self._adopt(train=True), kind="primary")
        tools = self._corpus_tools, self._cancel, self.use, self._train
        self.lay_out("Corpus", (self._views, 1), tools=tools)
        state.opened.connect(self._drop_preview)

    # Views are built when they are first needed, or in spare moments before that.

    def chores(self) -> list[Chore]:
        return [
            lambda: self.preview,
            lambda: self._hold(self.preview),
            lambda: rehearse(self.preview),
            lambda: self.overview,
            lambda: self._hold(self.overview),
            lambda: self.overview.lengths.histogram.plot,
            lambda: self.overview.lengths.scatter.plot,
            lambda: rehearse(self.overview),
            *super().chores(),
        ]

    def _hold(self, view: QWidget) -> None:
        if self._views.indexOf(view) < 0:
            self._views.addWidget(view)

    @cached_property
    def overview(self) -> Overview:
        return Overview(self.state)

    @cached_property
    def preview(self) -> Preview:
        preview = Preview(self.state)
        preview.changed.connect(self.refresh)
        preview.pairing_asked.connect(self._pair)
        return preview

    @cached_property
    def review(self) -> Review:
        review = Review(self.state)
        review.changed.connect(self.refresh)
        return review

    @cached_property
    def catalogue(self) -> Catalogue:
        catalogue = Catalogue(self.state)
        catalogue.downloaded.connect(self._open)
        return catalogue

    def refresh(self) -> None:
        view, at_home = self._task, self._task is None
        bare = at_home and not self.state.has("bitext")
        if not bare:
            self._hold(view or self.overview)
            self._views.setCurrentWidget(view or self.overview)
        self.show_empty(self._invitation_to_open if bare else None)
        self._corpus_tools.setVisible(at_home)
        self._cancel.setVisible(not at_home)
        for action in (self.use, self._train):
            action.setVisible(isinstance(view, Preview | Review))
            action.setEnabled(isinstance(view, Preview | Review) and view.ready)
        self.subtitle.setText(view.accessibleName() if view else self.state.overview.name)
        if at_home and not bare:
            self.overview.refresh()

    def receive(self, request: object) -> None:
        if isinstance(request, Files):
            if self.preview.awaits_translation and len(request.paths) == 1:
                self._show(self.preview)
                self.preview.add(request.paths)
            else:
                self._open(source_first(request.paths), ReadOptions())
        elif isinstance(request, Download):
            self._get()

    def start_training(self) -> None:
        """On the corpus that is in sight."""
        if isinstance(self._task, Preview | Review):
            self._train.click()
        else:
            super().start_training()

    def find_text(self) -> None:
        self.overview.pairs.search.setFocus()
        self.overview.pairs.search.selectAll()

    def undo(self) -> None:
        self.overview.parts.undo()

    def _show(self, view: Preview | Review | Catalogue | None) -> None:
        self.state.jobs.cancel(self._task)
        self._task = view
        self.outdate()

    def _leave(self) -> None:
        self._show(None)
        self.preview.forget()

    def _drop_preview(self) -> None:
        if isinstance(self._task, Preview):
            self._leave()

    def _open(self, paths: Sequence[Path], options: ReadOptions) -> None:
        self._show(self.preview)
        self.preview.open(paths, options)

    def _get(self) -> None:
        self._show(self.catalogue)

    def _pair(self, files: UnequalFiles) -> None:
        self._show(self.review)
        self.review.pair(files, self.preview.name)

    def _adopt(self, train: bool) -> None:
        state, view = self.state, self._task
        assert isinstance(view, Preview | Review)
        bitext = view.bitext()
        settings = Settings(tokenized=view is self.preview and self.preview.tokenized.isChecked())

        def replace_project() -> None:
            project = Project.create(bitext, settings)
            # The overview is filled out of sight, and not at all on the way to training.
            step = (
                (lambda: state.go("Train", Start())) if train else lambda: self.overview.refresh()
            )
            state.set_project(project)
            state.chores.do([step, self._leave])

        state.files.once_safe(replace_project)

    def _export(self) -> None:
        if project := self.state.project:
            self.state.files.export(
                "Export", "corpus", KINDS, lambda path: write_corpus(project["bitext"], path)
            )
