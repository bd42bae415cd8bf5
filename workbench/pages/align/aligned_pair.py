"""One pair through the models on show. Call this on a worker."""

from dataclasses import replace
from typing import NamedTuple

from engine.align.links import Link
from engine.align.model import one_pair
from engine.core.jobs import finish
from engine.project.aligning.gold import PairKeys, key_of
from workbench.pages.align.choice import Choice, Shown
from workbench.pages.alignments import posterior_matrix
from workbench.widgets.heatmap_painter import Matrix
from workbench.window.requests import Line, Pair


class Reading(NamedTuple):
    """What one model makes of a pair."""

    title: str
    matrix: Matrix
    links: frozenset[Link]


class AlignedPair(NamedTuple):
    request: Line | Pair
    texts: list[str]
    tokens: list[list[str]]
    key: str  # of its gold links
    line: int | None  # a typed pair may be in the corpus too
    readings: list[Reading]  # none if a side is empty


def align(choice: Choice, keys: PairKeys, pair: Line | Pair, legend: str) -> AlignedPair:
    corpus, bitext = choice.project["corpus"], choice.project["bitext"]
    line: int | None
    if isinstance(pair, Line):
        line = pair.number
        tokens = [corpus.pairs.source.tokens(line), corpus.pairs.target.tokens(line)]
        texts = [bitext.source[line], bitext.target[line]] if bitext else [*map(" ".join, tokens)]
        key = keys.of_lines([line])[line]
    else:
        texts = [side if isinstance(side, str) else " ".join(side) for side in pair]
        tokens = [
            preparer.words([side], raw=True)[0] if isinstance(side, str) else side
            for side, preparer in zip(pair, (corpus.source, corpus.target), strict=True)
        ]
        key = key_of(tokens[0], tokens[1])
        line = keys.lines_of([key]).get(key)
    readings = [_read(shown, *tokens, legend=legend) for shown in choice.models if all(tokens)]
    return AlignedPair(pair, texts, tokens, key, line, readings)


def _read(shown: Shown, source: list[str], target: list[str], *, legend: str) -> Reading:
    links = finish(shown.align(one_pair(source, target))).links[0]
    matrix = posterior_matrix(shown.model, source, target, shown.direction, legend)
    to_null: list[Link] = []
    if shown.direction == "forward":
        to_null = [(i, len(target)) for i in {*range(len(source))} - {i for i, _ in links}]
    elif shown.direction == "reverse":
        to_null = [(len(source), j) for j in {*range(len(target))} - {j for _, j in links}]
    return Reading(shown.title, replace(matrix, links=links + to_null), frozenset(links))
