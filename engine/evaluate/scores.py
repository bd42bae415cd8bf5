"""An output's scores against its references, for the whole text and for each sentence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from engine.core.arrays import Array, Flags
from engine.core.errors import MotamotError
from engine.core.jobs import Job, finish
from engine.core.shards import run_shards
from engine.evaluate.metrics.registry import METRICS, USUAL_METRICS, Tally, metric_named
from engine.evaluate.text import Scoring, Text, shards_of, tokenize

LONGEST_LINE = 5_000  # in tokens: TER and the error classes need memory in its square
MOST_CHARACTERS = 500_000  # in a line, for any metric


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """`scores["bleu"]` is the whole text's score, and `scores.by_sentence("bleu")` each line's."""

    output: Text
    references: Sequence[Text]
    scoring: Scoring
    max_length: int | None = None  # only outputs of at most this many tokens count
    statistics: Mapping[Tally, Array] = field(default_factory=dict)

    @property
    def metrics(self) -> list[str]:
        return [name for name, metric in METRICS.items() if metric.tally in self.statistics]

    @property
    def counted(self) -> Flags:
        return self.output.words.lengths <= (self.max_length or np.inf)

    def counts(self, metric: str) -> Array:
        """[sentence, statistic], with zeros for the sentences that do not count."""
        counts: Array = self._statistics_of(metric) * self.counted[:, None]
        return counts

    def __getitem__(self, metric: str) -> float:
        return float(metric_named(metric).formula(self.counts(metric).sum(axis=0)))

    def by_sentence(self, metric: str, lines: slice = slice(None)) -> Array:
        found = metric_named(metric)
        return (found.sentence_formula or found.formula)(self._statistics_of(metric)[lines])

    def signature(self, metric: str) -> str:
        limit = f"|maxlen:{self.max_length}" if self.max_length else ""
        return METRICS[metric].signature(self.scoring, len(self.references)) + limit

    def as_dict(self) -> dict[str, object]:
        return {
            **{metric: self[metric] for metric in self.metrics},
            "sentences": int(self.counted.sum()),
            "settings": {metric: self.signature(metric) for metric in self.metrics},
        }

    def within(self, max_length: int | None) -> Scores:
        return replace(self, max_length=max_length)

    def measured(self, metrics: Iterable[str]) -> Job[Scores]:
        """These scores and some more."""
        statistics = dict(self.statistics)
        shards = shards_of(self.output.lines, *(each.lines for each in self.references))
        for metric in map(metric_named, [metrics] if isinstance(metrics, str) else metrics):
            if metric.tally not in statistics:
                if metric.name == "ter":
                    require_sentences(self.output, *self.references)
                count = partial(metric.tally.of, self.output, self.references)
                parts = yield from run_shards(f"Measuring {metric.title}", count, shards)
                statistics[metric.tally] = np.concatenate(parts)
        return replace(self, statistics=statistics)

    def _statistics_of(self, metric: str) -> Array:
        if (tally := metric_named(metric).tally) not in self.statistics:
            raise MotamotError(
                f"{METRICS[metric].title} was not measured.", "Name it in `metrics`."
            )
        return self.statistics[tally]

    def __repr__(self) -> str:
        shown = (f"{name}={METRICS[name].shown(self[name])}" for name in self.metrics)
        return f"Scores({', '.join(shown)})"


def score_outputs(
    outputs: Sequence[Sequence[str]],
    references: Sequence[Sequence[str]],
    scoring: Scoring,
    metrics: Sequence[str],
) -> Job[list[Scores]]:
    """Each output's scores. All their texts share one vocabulary."""
    if not references or not references[0]:
        raise MotamotError("The reference is empty.", "Give a text with one sentence a line.")
    for other in references[1:]:
        require_equal_lengths("Another reference", other, references[0])
    for output in outputs:
        require_equal_lengths("The translation", output, references[0])
    if max(max(map(len, lines)) for lines in (*outputs, *references)) > MOST_CHARACTERS:
        raise MotamotError(
            f"A line has over {MOST_CHARACTERS:,} characters.", "Give one sentence a line."
        )
    texts = yield from tokenize([*outputs, *references], scoring)
    scores = []
    for text in texts[: len(outputs)]:
        scores.append((yield from Scores(text, texts[len(outputs) :], scoring).measured(metrics)))
    return scores


def score(
    hypothesis: str | Sequence[str],
    *references: str | Sequence[str],
    tokenized: bool = False,
    max_length: int | None = None,
    metrics: Sequence[str] = USUAL_METRICS,
    tokenizer: str | None = None,
    lowercase: bool = False,
) -> Scores:
    """Score lines, or one sentence, against one or more references of as many lines."""
    output, *wanted = map(lines_of, (hypothesis, *references))
    scoring = Scoring.suited_to(wanted[0] if wanted else (), tokenized, tokenizer, lowercase)
    (scores,) = finish(score_outputs([output], wanted, scoring, metrics))
    return scores.within(max_length)


def lines_of(text: str | Iterable[str]) -> list[str]:
    """A string is one sentence."""
    lines = [text] if isinstance(text, str) else list(text)
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise MotamotError(
                f"Line {number:,} is a {type(line).__name__}, not a string.",
                "Give each text as a list of strings, and each reference as its own argument.",
            )
    return lines


def require_equal_lengths(name: str, lines: Sequence[str], reference: Sequence[str]) -> None:
    if len(lines) != len(reference):
        raise MotamotError(
            f"{name} has {len(lines):,} lines and the reference {len(reference):,}.",
            "Give one line for each line of the reference, and an empty one where none is known.",
        )


def require_one_side(name: str, lines: Sequence[str]) -> None:
    """A file of pairs has the right number of lines, and would get a plausible score."""
    filled = [line for line in map(str.strip, lines) if line]
    if sum("\t" in line or " ||| " in line for line in filled) > 0.9 * len(filled):
        raise MotamotError(
            f"{name} has several columns, parted by tabs or |||.",
            "Give a file that holds the translations alone, one a line.",
        )


def require_sentences(*texts: Text) -> None:
    for text in texts:
        if (lengths := text.tokens.lengths).max() > LONGEST_LINE:
            raise MotamotError(
                f"Line {lengths.argmax() + 1:,} has {lengths.max():,} tokens,"
                f" and the limit is {LONGEST_LINE:,}.",
                "Give one sentence or paragraph a line.",
            )
