"""The common tasks in one call each, for scripts that need no progress."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from engine.align.ibm1 import Model1
from engine.align.taus import Taus
from engine.core.errors import MotamotError
from engine.core.jobs import finish
from engine.corpus.bitext import Bitext
from engine.corpus.read import ReadOptions, bitext_of, read_corpus
from engine.corpus.text.preparer import Preparer
from engine.project.project import Project
from engine.project.translating.translator import Translator

# A file, a Bitext, or any iterable of pairs. Two files or two lists are a source and its target.
type Corpus = str | os.PathLike[str] | Bitext | Iterable[Any]
type Openable = Project | str | os.PathLike[str]


def train(*corpus: Corpus, decoders: Sequence[str] | None = None, **settings: Any) -> Project:
    """A project trained for these decoders, or for all. `settings` may hold inputs too."""
    project = _project(corpus, settings)
    finish(project.train(decoders))
    return project


def get_taus(*corpus: Corpus, **settings: Any) -> Taus:
    """Model 1's table: `get_taus(french, english)[e][f]` is t(f | e), and e = None is NULL."""
    project = _project(corpus, settings)
    finish(project.train((), ["model1"]))
    model: Model1 = project["model1"]
    return (model.pruned(cutoff) if (cutoff := project.settings.cutoff) else model).taus()


def translate(project: Openable, text: str, decoder: str | None = None, raw: bool = False) -> str:
    """The text translated, line for line."""
    return "\n".join(finish(Translator(_opened(project), decoder, raw).lines(text.split("\n"))))


def lexicon(
    project: Openable, word: str, reverse: bool = False, count: int = 5
) -> list[tuple[str, float]]:
    """A source word's likeliest translations with t(translation | word); or a target word's."""
    project = _opened(project)
    side: Preparer = project["corpus"].target if reverse else project["corpus"].source
    if word not in side.vocabulary:  # typed with a capital, a curly apostrophe, a loose accent
        word = " ".join(side.words([word], raw=True)[0])
    model: Model1 = project["model1"]
    return model.taus("forward" if reverse else "reverse").best(word, count)


def _opened(project: Openable) -> Project:
    return project if isinstance(project, Project) else Project.open(project)


def _project(corpus: Sequence[Any], settings: dict[str, Any]) -> Project:
    if isinstance(corpus[0], str | os.PathLike):
        source, target = settings.get("source_language"), settings.get("target_language")
        options = ReadOptions(source_language=source, target_language=target)
        bitext = finish(read_corpus(*corpus, options=options))
    elif len(corpus) == 2:
        sources, targets = map(list, corpus)
        if len(sources) != len(targets):
            raise MotamotError(
                f"There are {len(sources):,} source sentences and {len(targets):,} target ones.",
                "Give one translation for each sentence.",
            )
        bitext = bitext_of(zip(sources, targets, strict=True))
    else:
        (pairs,) = corpus
        bitext = pairs if isinstance(pairs, Bitext) else bitext_of(pairs)
    return Project.create(bitext, **settings)
