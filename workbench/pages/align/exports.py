"""Saving the first model's links, and the gold links, in formats that other tools read."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from engine.align.aligning import Aligned
from engine.align.export import a3_lines, dictionary_lines, link_lines
from engine.core.files import save_lines
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus
from workbench.pages.align.choice import Choice


class Format(NamedTuple):
    title: str
    ending: str
    lines: Callable[[ParallelCorpus, Aligned], Iterable[str]]


FORMATS = (
    Format("Links as i-j", "align", lambda _, aligned: link_lines(aligned.links)),
    Format("Links as GIZA’s A3", "A3", lambda pairs, aligned: a3_lines(pairs, *aligned)),
    Format("Dictionary", "tsv", lambda pairs, aligned: dictionary_lines(pairs, aligned.links)),
)


def export(choice: Choice, form: Format, path: Path) -> Job[None]:
    aligned = yield from choice.models[0].align_corpus(choice.project)
    yield from save_lines(form.lines(choice.project["corpus"].pairs, aligned), path)
