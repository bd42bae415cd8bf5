"""Several systems' outputs for one test set: their scores, their errors, and who is better."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.core.arrays import Array
from engine.core.errors import MotamotError
from engine.core.jobs import Job, finish
from engine.corpus.bitext import Bitext
from engine.corpus.sentences import Sentences
from engine.evaluate.errors.classes import Errors
from engine.evaluate.errors.classify import classify
from engine.evaluate.errors.forms import word_forms
from engine.evaluate.metrics.registry import QUICK_METRICS, USUAL_METRICS, metric_named
from engine.evaluate.scores import Scores, lines_of, require_equal_lengths, score_outputs
from engine.evaluate.significance import RESAMPLES, Difference, Resampled, interval, resample
from engine.evaluate.text import Scoring
lazy from engine.evaluate.views.html import fragment
lazy from engine.evaluate.views.summary import summary_blocks, summary_lines


@dataclass(frozen=True)
class TestSet:
    references: Sequence[Sequence[str]]
    source: Sequence[str] | None = None  # without it, no word is classed as unknown
    name: str = "test set"

    __test__ = False  # pytest would take the class for a test

    @classmethod
    def of(cls, pairs: Bitext) -> TestSet:
        return cls([pairs.target], pairs.source, pairs.name)

    def __len__(self) -> int:
        return len(self.references[0])


@dataclass(frozen=True)
class Output:
    name: str
    title: str
    lines: Sequence[str]
    earlier: bool = False  # made by a model that the project no longer has


@dataclass(frozen=True, eq=False)
class System:
    output: Output
    scores: Scores
    errors: Errors
    resampled: Resampled = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.output.title

    @property
    def lines(self) -> Sequence[str]:
        return self.output.lines

    def interval(self, metric: str) -> tuple[float, float]:
        return interval(self.resampled[metric])

    @property
    def error_counts(self) -> Array:
        """[line, label], with zeros for the sentences that do not count."""
        counts: Array = self.errors.counts * self.scores.counted[:, None]
        return counts

    @property
    def reference_words(self) -> int:
        return int(self.errors.reference.tokens.lengths[self.scores.counted].sum())


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    test: TestSet
    systems: Mapping[str, System]
    frequencies: Array  # of each word, in the training text or else in the references
    trained: bool  # whether there is a training text
    notes: Sequence[str] = ()
    resamples: int = RESAMPLES

    @property
    def first(self) -> System:
        return next(iter(self.systems.values()))

    @property
    def metrics(self) -> list[str]:
        return self.first.scores.metrics

    def difference(self, first: str, second: str, metric: str = "bleu") -> Difference:
        if unknown := {first, second} - self.systems.keys():
            raise MotamotError(
                f"There is no system {min(unknown)!r}.", f"Choose from {', '.join(self.systems)}."
            )
        one, other = self.systems[first], self.systems[second]
        gap = one.scores[metric] - other.scores[metric]
        gaps = one.resampled[metric] - other.resampled[metric]
        sentences = min(int(system.scores.counted.sum()) for system in (one, other))
        return Difference(
            one.title, other.title, metric_named(metric), gap,
            interval(gaps), Difference.p_value_of(gap, gaps), sentences,
        )  # fmt: skip

    def ranking(self, metric: str = "bleu") -> list[str]:
        """The systems' names, best first."""
        sign = 1 if metric_named(metric).lower_is_better else -1
        return sorted(self.systems, key=lambda name: sign * self.systems[name].scores[metric])

    def measured(
        self, metrics: Sequence[str] = (), max_length: int | None = None
    ) -> Job[Evaluation]:
        """With these metrics too, and under this limit on the length of an output."""
        every = []
        for system in self.systems.values():
            every.append((yield from system.scores.within(max_length).measured(metrics)))
        resampled = yield from resample(every, self.resamples)
        parts = zip(self.systems.items(), every, resampled, strict=True)
        systems = {name: replace(old, scores=s, resampled=r) for (name, old), s, r in parts}
        return replace(self, systems=systems)

    def __repr__(self) -> str:
        return "\n".join(summary_lines(self))

    def _repr_html_(self) -> str:
        return fragment(summary_blocks(self))


def evaluate_outputs(
    test: TestSet,
    outputs: Sequence[Output],
    scoring: Scoring,
    *,
    metrics: Sequence[str] = (),
    max_length: int | None = None,
    resamples: int = RESAMPLES,
    training: Sentences | None = None,
) -> Job[Evaluation]:
    """F-score, BLEU and these `metrics`. `training` is the text that the systems learned from."""
    if not outputs:
        raise MotamotError("There is no system to evaluate.", "Choose a decoder, a run or a file.")
    texts = {output.title: output.lines for output in outputs} | {"The source": test.source}
    for name, lines in texts.items():
        if lines is not None and test.references:
            require_equal_lengths(name, lines, test.references[0])
    every = yield from score_outputs(
        [output.lines for output in outputs], test.references, scoring, QUICK_METRICS
    )
    words = every[0].output.tokens.vocabulary.words
    forms = yield from word_forms(words, scoring.language)
    frequencies = np.sum([text.tokens.frequencies for text in every[0].references], axis=0)
    native = frequencies > 0
    if training is not None:
        frequencies = _frequencies_in(training, words)
        native |= frequencies > 0
    systems: dict[str, System] = {}
    for output, scores in zip(outputs, every, strict=True):
        errors = yield from classify(scores, forms, test.source, native)
        titles = [system.title for system in systems.values()]
        name, title = _unique(output.name, systems), _unique(output.title, titles)
        systems[name] = System(replace(output, name=name, title=title), scores, errors)
    evaluation = Evaluation(test, systems, frequencies, training is not None, (), resamples)
    return (yield from evaluation.measured(metrics, max_length))


def compare(
    outputs: Mapping[str, Sequence[str]],
    *references: Sequence[str],
    source: Sequence[str] | None = None,
    tokenized: bool = False,
    metrics: Sequence[str] = USUAL_METRICS,
    max_length: int | None = None,
) -> Evaluation:
    """Evaluate the lines of any systems, by name. No project is needed."""
    named = [Output(name, name, lines_of(lines)) for name, lines in outputs.items()]
    wanted = list(map(lines_of, references))
    scoring = Scoring.suited_to(wanted[0] if wanted else (), tokenized)
    test = TestSet(wanted, None if source is None else lines_of(source))
    return finish(evaluate_outputs(test, named, scoring, metrics=metrics, max_length=max_length))


def _frequencies_in(training: Sentences, words: Sequence[str]) -> Array:
    """A word that only starts a sentence is found by its small form."""
    counts = np.append(training.frequencies, 0)  # the last is for words that it lacks
    as_written, small = (training.vocabulary.encode(w) for w in (words, map(str.lower, words)))
    frequencies: Array = np.maximum(counts[as_written], counts[small])
    return frequencies


def _unique(name: str, taken: Container[str]) -> str:
    number, free = 1, name
    while free in taken:
        number += 1
        free = f"{name} ({number})"
    return free
