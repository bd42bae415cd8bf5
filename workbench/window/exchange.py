"""The File menu's ways in and out: extra inputs, an imported table, and exports."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QMenu

from engine.core.files import save_lines
from engine.core.jobs import Job
from engine.corpus.lines import Lines
from engine.corpus.read import ReadOptions, read_corpus, read_text
from engine.decode.synonyms import read_synonyms
from engine.lm.arpa import read_arpa
from engine.project.project import Project
from workbench.widgets.files import ask_to_open
from workbench.widgets.menu_button import add_item
from workbench.window.state import State
lazy from engine.corpus.splitting import overlap_warning
lazy from engine.project import exports
lazy from engine.project.imported import import_ttable

ANY_FILE = "All files (*)"

Read = Job[tuple[Any, str | None]]  # an input, and a warning about it


def _text(project: Project, paths: Sequence[Path]) -> Read:
    lines = yield from read_text(*paths)
    return (project["extra_text"] or Lines.of(())) + lines, None


def _dev(project: Project, paths: Sequence[Path]) -> Read:
    training = project["bitext"]
    options = ReadOptions(None, training.source_language, training.target_language)
    dev = yield from read_corpus(*paths, options=options)
    return dev, (yield from overlap_warning(training, dev, "dev"))


def _synonyms(_: Project, paths: Sequence[Path]) -> Read:
    return (yield from read_synonyms(*paths)), None


def _arpa(_: Project, paths: Sequence[Path]) -> Read:
    return (yield from read_arpa((yield from read_text(paths[0])), paths[0].name)), None


class Input(NamedTuple):
    title: str
    read: Callable[[Project, Sequence[Path]], Read]
    needs_pairs: bool = True


class Export(NamedTuple):
    title: str
    ending: str
    needs: str  # a stage


INPUTS = {
    "extra_text": Input("Target-language text", _text),
    "dev": Input("Dev set", _dev),
    "synonyms": Input("Synonyms", _synonyms, needs_pairs=False),
    "imported_lm": Input("ARPA language model", _arpa),
}
EXPORTS = {
    "ttable": Export("Translation table", "txt", "model1"),
    "arpa": Export("Language model as ARPA", "arpa", "bigram"),
    "phrases": Export("Phrase table for Moses", "txt", "phrases"),
    "tmx": Export("Translation memory as TMX", "tmx", "corpus"),
    "corrections": Export("Corrections as TMX", "tmx", "corpus"),
}


class Exchange:
    def __init__(self, state: State) -> None:
        self._state, self._parent = state, state.window

    def list_inputs(self, menu: QMenu) -> None:
        menu.clear()
        state = self._state
        for name, each in INPUTS.items():
            fits = state.has("bitext") if each.needs_pairs else bool(state.project)
            add_item(menu, f"{each.title}…", partial(self.add, name), enabled=fits)
        menu.addSeparator()
        for name in filter(state.has, INPUTS):
            add_item(menu, f"Remove: {INPUTS[name].title}", partial(self._give, name, None))

    def list_exports(self, menu: QMenu) -> None:
        menu.clear()
        for name, each in EXPORTS.items():
            ready = self._state.has(each.needs)
            add_item(menu, f"{each.title}…", partial(self._export, name), enabled=ready)

    def import_table(self) -> None:
        state = self._state
        tables = ask_to_open(self._parent, "Open a table of “e f probability” lines", ANY_FILE)
        texts = tables and ask_to_open(self._parent, "Now open text in the target language")

        def make() -> Job[Project]:
            table, text = (yield from read_text(*tables)), (yield from read_text(*texts))
            return (yield from import_ttable(table, text, name=tables[0].name))

        def show(project: Project) -> None:
            state.set_project(project)
            state.go("Translate")

        if texts:
            state.files.once_safe(lambda: state.jobs.start("open", make, show, title="Importing"))

    def add(self, name: str) -> None:
        state, project, each = self._state, self._state.project, INPUTS[name]

        def take(read: tuple[Any, str | None]) -> None:
            if project and state.project and state.project.edits is project.edits:
                self._give(name, *read)

        if project and (paths := ask_to_open(self._parent, f"Add to the project: {each.title}")):
            state.jobs.start(
                ("add", name), partial(each.read, project, paths), take, title="Reading"
            )

    def _give(self, name: str, value: object, warning: str | None = None) -> None:
        """The stages that this outdates are trained again at once."""
        state = self._state
        assert state.project
        changed = state.project.changed(None, **{name: value})
        if state.training or changed.decoders != state.project.decoders:
            state.train(changed)
        else:
            state.set_project(changed)
        state.notify(warning or f"{INPUTS[name].title}: {'removed' if value is None else 'added'}")

    def _export(self, name: str) -> None:
        project, each = self._state.project, EXPORTS[name]

        def write(path: Path) -> Job[None]:
            assert project
            return save_lines(exports.EXPORTS[name](project), path)

        kinds = {each.ending: each.title}
        self._state.files.export("Export", f"{name}.{each.ending}", kinds, write)
