"""What is derived from a project's corrections and terms, kept in step with its file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

import numpy as np

from engine.align.links import Links
from engine.align.model import AlignmentModel
from engine.assist.glossary.terms import Term, TermFinder
from engine.assist.learning.background import Background
from engine.assist.learning.lessons import Lessons
from engine.assist.learning.offers import Adviser
from engine.core.jobs import Job, Progress
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.project.desk import corrections
from engine.project.desk.corrections import Correction, memory_key
from engine.project.desk.learned import Learned
from engine.project.stages.corpus import PreparedCorpus
from engine.project.storage.edits import Edits

type Linker = Callable[[ParallelCorpus], Job[Links]]

TERM = "term"
_BATCH = 500
_TASK = "Learning from the corrections"


@dataclass(frozen=True, eq=False)
class _Studied:
    """Every correction that was ever in force here, so that none is aligned twice."""

    lines: Mapping[str, int]  # by the correction's key
    lessons: Lessons


class Notebook:
    """Each part is replaced whole and never changed, so threads need no lock."""

    def __init__(self, corpus: PreparedCorpus) -> None:
        self._corpus, self._background = corpus, Background(corpus.pairs, corpus.target)
        self._rows: dict[str, dict[str, Any]] = {}
        self._memory_keys: dict[str, str] = {}
        self._in_force: tuple[dict[str, Correction], dict[str, Correction]] = {}, {}
        self._studied = _Studied({}, Lessons.empty())
        self._learned: tuple[object, Learned] = None, Learned()
        self._finders: dict[bool, tuple[dict[str, Term], TermFinder]] = {}

    def corrections(self, edits: Edits) -> dict[str, Correction]:
        return self._read(edits, corrections.KIND, lambda key, row: Correction(key, **row))

    def terms(self, edits: Edits) -> dict[str, Term]:
        return self._read(edits, TERM, lambda _, row: Term(**row))

    def _read[Row](
        self, edits: Edits, kind: str, make: Callable[[str, Any], Row]
    ) -> dict[str, Row]:
        """Rows never change under their keys, so only new ones are read."""
        known = self._rows.get(kind, {})
        if edits.path and not edits.path.exists():  # moved away while open
            return known
        keys = edits.keys(kind)
        if keys != list(known):
            new = edits.all(kind, [key for key in keys if key not in known])
            rows = known | {key: make(key, row) for key, row in new.items()}
            known = self._rows[kind] = {key: rows[key] for key in keys if key in rows}
        return known

    def term_finder(self, edits: Edits, raw: bool) -> TermFinder | None:
        terms = self.terms(edits)
        if terms and (raw not in self._finders or self._finders[raw][0] is not terms):
            newest = {term.source: term for term in terms.values()}.values()
            finder = TermFinder(newest, self._corpus.source, self._corpus.target, raw)
            self._finders[raw] = terms, finder
        return self._finders[raw][1] if terms else None

    def in_force(self, edits: Edits) -> dict[str, Correction]:
        """By memory key, from the oldest to the newest."""
        listed, (basis, newest) = self.corrections(edits), self._in_force
        if basis is not listed:
            kept = len(basis) if list(listed)[: len(basis)] == list(basis) else 0  # none undone
            newest, keys = newest.copy() if kept else {}, self._memory_keys
            for key, correction in islice(listed.items(), kept, None):
                sentence = keys.get(key) or keys.setdefault(key, memory_key(correction.source))
                newest.pop(sentence, None)
                newest[sentence] = correction
            self._in_force = listed, newest
        return newest

    def learned(
        self, edits: Edits, link: Linker, lexicon_of: Callable[[], AlignmentModel | None]
    ) -> Job[Learned]:
        in_force, (basis, learned) = self.in_force(edits), self._learned
        if not in_force:
            return Learned()
        if basis is not in_force:
            chosen = list(in_force.values())
            studied = self._studied = yield from self._study(self._studied, chosen, link)
            lessons = studied.lessons.take(np.array([studied.lines[c.key] for c in chosen]))
            yield Progress(_TASK)
            adviser = Adviser(lessons, self._background, lexicon_of())
            learned = Learned(
                chosen, lessons, dict(zip(in_force, range(len(chosen)), strict=True)), adviser
            )
            self._learned = in_force, learned
        return learned

    def _study(self, old: _Studied, chosen: list[Correction], link: Linker) -> Job[_Studied]:
        new = [correction for correction in chosen if correction.key not in old.lines]
        source, target, links = old.lessons.source, old.lessons.target, [old.lessons.given_links]
        sources: list[list[str]] = []
        targets: list[list[str]] = []
        for (_, raw), run in groupby(enumerate(new), lambda item: (item[0] // _BATCH, item[1].raw)):
            batch = [correction for _, correction in run]
            rows = self._corpus.source.words([c.source for c in batch], raw)
            other_rows = self._corpus.target.words([c.target for c in batch], raw)
            pairs = ParallelCorpus(Sentences.from_tokens(rows), Sentences.from_tokens(other_rows))
            links.append((yield from link(pairs)))
            sources += rows
            targets += other_rows
            yield Progress(_TASK, len(sources), len(new))
        source = source.extended(sources, self._background.source)
        yield Progress(_TASK, len(new), len(new))
        target = target.extended(targets, self._background.target)
        lines = {c.key: line for line, c in enumerate(new, len(old.lines))}
        return _Studied({**old.lines, **lines}, Lessons(source, target, Links.joined(links)))
