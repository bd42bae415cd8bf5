"""From derivations on a chart to `Translation`s."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from engine.core.arrays import Array, Doubles, Ids
from engine.decode.beam import features as f
from engine.decode.beam.chart import Batch
from engine.decode.beam.derivations import Derivations
from engine.decode.beam.nbest import OPTION, SPAN
from engine.decode.beam.options import spell
from engine.decode.beam.system import System
from engine.decode.translation import Alternative, Segment, Source, Translation
from engine.units.table import INSERTED

# Given a sentence, the outline and the tokens of its derivation, and a segment. An outline is
# [step, 3]: a step's two nodes, counted within the sentence, and how many tokens it writes.
type Alternatives = Callable[[Source, Ids, list[str], Segment], list[Alternative]]


def shares(system: System, weights: Doubles, features: Doubles) -> list[dict[str, float]]:
    """Each derivation's score by feature, with the reordering model as one."""
    weighted = features * weights
    weighted[:, f.BEFORE] = weighted[:, f.BEFORE : f.STATIC].sum(axis=1)
    names = [*system.features[: f.BEFORE], "Reordering", *[""] * (f.STATIC - f.BEFORE - 1)]
    names += system.features[f.STATIC :]
    return [
        {name: share for name, share in zip(names, row, strict=True) if share and name}
        for row in weighted.tolist()
    ]


def translations(
    system: System,
    weights: Doubles,
    batch: Batch,
    derivations: Derivations,
    first_sentence: int,
    alternatives: Alternatives,
) -> list[Translation]:
    """One for each derivation."""
    chart, found, steps = batch.chart, derivations.found, derivations.word_steps
    spans, rows = (
        chart.spans.take(found.steps[:, SPAN]),
        chart.options["row"][found.steps[:, OPTION]],
    )
    token_spans = np.column_stack((chart.places[spans["start"]], batch.ends[spans["end"]]))[steps]
    unknown = (chart.features[rows, f.UNKNOWN] > 0)[steps]
    if INSERTED in system.table.columns:  # such a word is the first of its unit
        inserts = chart.features[rows, f.COLUMNS + system.table.columns.index(INSERTED)] > 0
        inserted = inserts[steps] & (np.diff(steps, prepend=-1) > 0)
        token_spans[inserted, 1] = token_spans[inserted, 0]

    tokens = spell(system.table, batch.new_words, derivations.words)
    sentences = (
        np.repeat(np.arange(len(found.offsets) - 1), np.diff(found.offsets)) + first_sentence
    )
    bases = np.repeat(chart.node_offsets[sentences], np.diff(found.step_offsets))
    lengths = np.bincount(steps, minlength=len(spans))
    outlines: Array = np.column_stack((spans["start"] - bases, spans["end"] - bases, lengths))
    return [
        Translation(
            source.tokens,
            written := tokens[first:last],
            token_spans[first:last],
            unknown[first:last],
            sum(by_feature.values()),
            by_feature,
            partial(alternatives, source, outlines[start:end], written),
        )
        for source, (first, last), (start, end), by_feature in zip(
            [batch.sources[sentence] for sentence in sentences.tolist()],
            pairwise(derivations.word_offsets.tolist()),
            pairwise(found.step_offsets.tolist()),
            shares(system, weights, derivations.features),
            strict=True,
        )
    ]
