"""Opening, resuming and saving the documents of a project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from engine.assist.documents.editor import Target
from engine.assist.documents.formats.registry import FORMATS
from engine.core.jobs import Job
from engine.project.documents import work as documents
from engine.project.documents.work import KeptDocument, Work
from engine.project.translating.translator import Translator
from workbench.pages.translate.bench import Bench
from workbench.widgets.files import ask_to_open, ask_to_save
from workbench.widgets.menu_button import add_item
from workbench.widgets.questions import agrees_to_remove
from workbench.wording import counted


class Shelf(QObject):
    opened = Signal(object, object)  # a Work or None, and its segments' own Targets

    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent)
        self._bench, self._state, self._parent = bench, bench.state, parent
        self._kept: list[KeptDocument] = []
        self._edits: object = None  # of the project that the documents are in
        self._work: Work | None = None

    def refresh(self) -> None:
        """With another project, go back to the document that was last open in it."""
        project = self._state.project
        if project and project.decoders and project.edits is not self._edits:
            self._edits = project.edits
            self._show(None, [])
            self._state.jobs.start(
                self, lambda: documents.kept_documents(project), self._resume_last
            )

    def ask_to_open(self) -> None:
        endings = " ".join(f"*{ending}" for each in FORMATS.values() for ending in each.endings)
        kinds = f"Documents ({endings});;All files (*)"
        for path in ask_to_open(self._parent, "Open a document to translate", kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        if project := self._state.project:
            self._state.go("Translate")  # which takes away the error about an earlier file
            self._read(partial(documents.open_document, project, path, keep=False))

    def fill(self, menu: QMenu) -> None:
        add_item(menu, "Open a document…", self.ask_to_open)
        menu.addSeparator()
        for kept in reversed(self._kept):
            chosen = bool(self._work and self._work.key == kept.key)
            add_item(menu, kept.name, partial(self._resume, kept), chosen=chosen)
        menu.addSeparator()
        add_item(menu, "Remove from the project…", self._remove, enabled=bool(self._work))

    def save(self, decoder: str, own: list[Target]) -> None:
        """The user's own translations, and for the rest new drafts, which know every correction."""
        project, shown = self._state.project, self._work
        if not project or not shown:
            return
        work, name = Work(project, shown.document, shown.path), shown.suggested_path
        kinds = {name.suffix[1:] or "txt": FORMATS[work.document.format].title}
        targets = dict(enumerate(own))
        open_ones = counted(sum(not each.confirmed for each in own), "segment")

        def write(path: Path) -> Job[Path]:
            work.require_other(path)
            missing = [number for number, target in targets.items() if not target.text]
            rest = yield from work.draft(Translator(project, decoder, raw=True), missing, False)
            yield from work.save(path, targets | rest)
            return path

        def tell(path: Path) -> None:
            self._state.notify(f"Saved {path.name}, with {open_ones} not confirmed")

        if path := ask_to_save(self._parent, "Save the translation", str(name), kinds):
            self._state.jobs.start(path, partial(write, path), tell, title=f"Writing {path.name}")

    def _resume_last(self, kept: list[KeptDocument]) -> None:
        self._kept = kept
        if kept:
            self._resume(kept[-1])

    def _resume(self, kept: KeptDocument) -> None:
        if project := self._state.project:
            self._read(partial(documents.resume_document, project, kept))

    def _read(self, job: Callable[[], Job[Work]]) -> None:
        def keep(work: Work) -> tuple[Work, list[Target], list[KeptDocument], list[str]]:
            if work.segments:
                work.keep()
            return work, work.targets(), documents.kept_documents(work.project), work.notes

        def show(found: tuple[Work, list[Target], list[KeptDocument], list[str]]) -> None:
            work, own, kept, notes = found
            if work.project.edits is self._edits:
                self._kept = kept
                if own:
                    self._show(work, own)
                if notes:
                    self._state.notify(" ".join(notes))
                self._state.changed.emit()

        def take(work: Work) -> None:
            self._bench.settling.emit()
            self._bench.writer.write(partial(keep, work), show)

        self._state.jobs.start(self, job, take, title="Opening the document")

    def _remove(self) -> None:
        work, detail = self._work, "Your work on it is lost. Your corrections and its file stay."
        if work and agrees_to_remove(self._parent, "this document", detail):
            self._show(None, [])
            rest = [kept for kept in self._kept if kept.key != work.key]
            forget = partial(documents.forget_document, work.project, work.key)
            self._bench.writer.write(forget, lambda _: self._resume_last(rest))

    def _show(self, work: Work | None, own: list[Target]) -> None:
        self._work = work
        self.opened.emit(work, own)
