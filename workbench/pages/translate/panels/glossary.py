"""The terms that every decoder has to translate one way."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit

from engine.assist.glossary.terms import Term
from engine.project.desk.desk import Desk
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.panels.listing import Change, Listing
from workbench.widgets.columns import Column
from workbench.widgets.controls import button, column, named, row
from workbench.widgets.files import ask_to_open
from workbench.widgets.marked_cells import MarkedCells
from workbench.widgets.marked_text import Look, Mark
from workbench.wording import counted

FIELDS = {
    "Term": "Term",
    "Its translation": "Its translation, or nothing to keep it",
    "Note": "Note",
}
APPLIES = Look("accent", 0.22)


class GlossaryPanel(Listing):
    def __init__(self, bench: Bench) -> None:
        hint = "Add a term below, or load a TSV, CSV or TBX file. Every decoder then follows it."
        super().__init__(bench, "Glossary", hint, "Remove")
        self._terms: list[Term] = []
        self._applying: set[str] = set()
        self.fields = [named(QLineEdit(placeholderText=tip), name) for name, tip in FIELDS.items()]
        self.header.insertWidget(2, button("Load…", self._load, icon="folder-open", kind="quiet"))
        adding = row(*((field, 1) for field in self.fields), button("Add term", self._add))
        self.setLayout(column(self.header, (self.table, 1), adding, gap=4))
        MarkedCells(self.table, self._marks)
        for field in self.fields:
            field.returnPressed.connect(self._add)
        self.table.row_activated.connect(lambda number: self.receive(self._terms[number]))

    def receive(self, request: Term) -> None:
        for field, text in zip(self.fields, request, strict=True):
            field.setText(text)
        self.fields[bool(request.source)].setFocus()

    def refresh(self) -> None:
        text = self.bench.focus.source if self.bench.focus else ""

        def read(desk: Desk) -> tuple[list[Term], set[str]]:
            applying = {term.source for _, term in desk.terms_in(text)}
            return sorted(desk.terms(), key=lambda term: term.source not in applying), applying

        self.ask(text, read, self._show)

    def remove(self, number: int) -> None:
        self._change([], [self._terms[number].source])

    def _change(self, put: Sequence[Term], remove: Sequence[str] = ()) -> None:
        def change(desk: Desk) -> Change:
            before = {term.source for term in desk.terms()}
            old = desk.change_terms(put, remove)
            added = {term.source for term in desk.terms()} - before
            return lambda desk: desk.change_terms(old, added)

        self.change(change)

    def _add(self) -> None:
        term = Term(*(field.text() for field in self.fields))
        if term.source.strip():
            self._change([term])
            term = Term("")
        self.receive(term)

    def _load(self) -> None:
        project = self.state.project

        def take(read: tuple[list[Term], list[str]]) -> None:
            if project and self.state.project and self.state.project.edits is project.edits:
                self._change(read[0])
                self.state.notify(
                    "  ".join([f"Read {counted(len(read[0]), 'term')}.", *read[1][:2]])
                )

        if project and (paths := ask_to_open(self, "Load a glossary: TSV, CSV, a workbook or TBX")):
            self.state.jobs.start(
                (self, "load"), lambda: Desk(project).read_glossary(*paths), take, title="Reading"
            )

    def _show(self, found: tuple[list[Term], set[str]] | None) -> None:
        self._terms, self._applying = terms, applying = found or ([], set())
        here = f", {len(applying):,} of them in this sentence" if applying else ""
        self.count.setText(counted(len(terms), "term") + here)
        titles = (*self.state.languages, "Note")
        columns = [Column(title, [term[n] for term in terms]) for n, title in enumerate(titles)]
        self.table.set_columns(columns if terms else [])

    def _marks(self, number: int, place: int) -> list[Mark]:
        source = self._terms[number].source
        return [Mark(0, len(source), APPLIES)] if not place and source in self._applying else []
