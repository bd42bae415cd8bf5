"""A translator's own work in a project: corrections and terms."""

import hashlib
import os
from collections.abc import Iterable
from functools import partial

import numpy as np

from engine.assist.glossary.terms import Term, TermFinder
from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.bitext import Bitext
from engine.corpus.files.document import tidied
from engine.corpus.options import DEFAULTS, ReadOptions
from engine.corpus.splitting import chosen
from engine.project.desk.corrections import KIND, Correction, memory_key, new_corrections
from engine.project.desk.learned import Learned
from engine.project.desk.linking import lexicon, link
from engine.project.desk.notebook import TERM, Notebook
from engine.project.project import Project
from engine.project.reading import reading_for
lazy from engine.assist.glossary.files import read_glossary

LONGEST_TERM = 500  # characters


class Desk:
    """Each change is in the project's file when its call returns, and each reading sees what
    other programs wrote. A desk costs nothing to make, and any thread may use it.

    A tokenized project takes and gives tokens, unless `raw` asks for ordinary text.
    """

    def __init__(self, project: Project, raw: bool = False) -> None:
        self.project = project
        self.raw = raw or not project.settings.tokenized
        self._notebook: Notebook = project["notebook"]

    # Corrections

    def confirm(self, source: str, target: str, origin: str = "") -> Correction:
        """From now on the source comes back as this target, and every decoder learns from it."""
        if not (source.strip() and target.strip()):
            raise MotamotError("An empty text cannot be confirmed.", "Write both sides first.")
        self.learn([(source, target)], origin)
        return self._in_force()[memory_key(tidied([source])[0])]

    def learn(self, pairs: Iterable[tuple[str, str]], origin: str = "") -> list[Correction]:
        """Confirm all the pairs or none. Returns the new ones: not those in force already."""
        in_force = self._in_force()
        new = []
        proposed = new_corrections(pairs, origin, self.raw)
        last = {memory_key(correction.source): correction for correction in proposed}
        for key, correction in last.items():
            if key not in in_force or in_force[key].target != correction.target:
                new.append(correction)
        self.restore(new)
        return new

    def corrections(self, replaced: bool = False) -> list[Correction]:
        """From the oldest to the newest; on request, with those that a newer one has replaced."""
        listed = self._notebook.corrections(self.project.edits) if replaced else self._in_force()
        return list(listed.values())

    def forget(self, corrections: Iterable[Correction]) -> None:
        """Undo them. A correction that one of them had replaced is in force again."""
        self.project.edits.change(KIND, remove=[correction.key for correction in corrections])

    def restore(self, corrections: Iterable[Correction]) -> None:
        """Bring forgotten ones back, as the newest."""
        rows = {correction.key: correction._asdict() for correction in corrections}
        for row in rows.values():
            del row["key"]
        if rows:
            self.project.edits.change(KIND, put=rows)

    def learned(self) -> Job[Learned]:
        """What the corrections teach. It is kept up by itself: call this only to be ready early."""
        return self._notebook.learned(
            self.project.edits, partial(link, self.project), partial(lexicon, self.project)
        )

    def memory(self, corpus: bool = True) -> Bitext:
        """The corrections, newest first; then, if asked, the corpus's pairs for other sentences."""
        in_force, sides = self._in_force(), self.project["corpus"]
        source = [each.source for each in reversed(in_force.values())]
        target = [each.target for each in reversed(in_force.values())]
        bitext = (corpus and self.project["bitext"]) or Bitext((), ())
        if in_force:
            others = (memory_key(line) not in in_force for line in bitext.source)
            bitext = chosen(bitext, np.fromiter(others, bool))
        # "und" is the code of an undetermined language.
        languages = sides.source.language or "und", sides.target.language or "und-x-target"
        return Bitext(source + bitext.source, target + bitext.target, *languages)

    def _in_force(self) -> dict[str, Correction]:
        return self._notebook.in_force(self.project.edits)

    # The glossary

    def terms(self) -> list[Term]:
        """In alphabetical order."""
        newest = {term.source: term for term in self._stored_terms().values()}
        return sorted(newest.values(), key=lambda term: (term.source.casefold(), term.source))

    def change_terms(self, put: Iterable[Term] = (), remove: Iterable[str] = ()) -> list[Term]:
        """Remove the terms with these sources and add others, all at once.

        Returns the terms that were removed or replaced, which is what an undo has to put back.
        """
        new = {term.source: term for term in map(_tidied_term, put)}
        gone = {*tidied(list(remove)), *new}
        old = {key: term for key, term in self._stored_terms().items() if term.source in gone}
        # A row's key follows from its content, so that a row that was read never changes.
        rows = {_digest(term): term._asdict() for term in new.values()}
        self.project.edits.change(TERM, put=rows, remove=old)
        return list(old.values())

    def read_glossary(
        self, *paths: str | os.PathLike[str], options: ReadOptions = DEFAULTS
    ) -> Job[tuple[list[Term], list[str]]]:
        """The terms of these files in the project's direction, and notes. Nothing is added yet."""
        return (yield from read_glossary(*paths, options=reading_for(self.project, options)))

    def terms_in(self, text: str) -> list[tuple[tuple[int, int], Term]]:
        """The terms that apply to a sentence, each with its characters."""
        tokens = self.project["corpus"].source.tokens(text, self.raw)
        finder = self.term_finder()
        found = finder.find([token.text for token in tokens], text) if finder else []
        return [((tokens[start].start, tokens[end - 1].end), term) for start, end, term in found]

    def term_finder(self) -> TermFinder | None:
        return self._notebook.term_finder(self.project.edits, self.raw)

    def _stored_terms(self) -> dict[str, Term]:
        return self._notebook.terms(self.project.edits)


def _tidied_term(term: Term) -> Term:
    source, target, note = (" ".join(text.split()) for text in tidied(Term(*term)))
    if not source:
        raise MotamotError("A term cannot be empty.", "Write it in the source language first.")
    if max(len(source), len(target)) > LONGEST_TERM:
        raise MotamotError(
            f"The term “{source[:30]}…” has over {LONGEST_TERM} characters, so none was added.",
            "Confirm or learn whole sentences instead.",
        )
    return Term(source, target, note)


def _digest(term: Term) -> str:
    return hashlib.sha256(ascii(tuple(term)).encode()).hexdigest()[:20]
