"""Translation options: units and extras with all that can be scored before the search."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Doubles, Floats, Ids, offsets_of
from engine.core.kernels import kernel
from engine.corpus.vocabulary import UNKNOWN as UNSEEN
from engine.decode.beam import features as f
from engine.decode.beam.offers import Extra
from engine.decode.beam.system import Models, System
from engine.lm.model import EMPTY, advance
from engine.units.orientation import ORIENTATIONS
from engine.units.table import UnitTable

OPTION = np.dtype(
    [
        ("static", np.float32),  # the weighted features that do not depend on its neighbours
        ("estimate", np.float32),  # the same, with a guess at those that do
        ("first", np.int32),  # its words are symbols[first:last]
        ("last", np.int32),
        ("first_tuple", np.int32),  # in `Models.tuple_symbols`
        ("last_tuple", np.int32),
        ("row", np.int32),  # of `Options.features` and `Options.orientations`
        ("opening", np.uint16),  # its first word's class, as `Models.affinities` numbers it
        ("closing", np.uint16),
        ("arrival", np.float32, len(ORIENTATIONS)),  # `before`, less the part in the estimate
        ("before", np.float32, len(ORIENTATIONS)),  # weighted, for each way to arrive at it
        ("after", np.float32, len(ORIENTATIONS)),
    ]
)
USUAL_ORIENTATIONS = np.log([0.8, 0.06, 0.09, 0.05] * 2)


class Options(NamedTuple):
    records: Array  # of OPTION
    symbols: Ids  # [target word, model]: as each n-gram model of words numbers it
    features: Floats  # [row, static feature]
    orientations: Floats  # [row, 2 * orientation]


def spell(table: UnitTable, new_words: Sequence[str], words: Ids) -> list[str]:
    known = table.target_words.words
    return [known[word] if word > 0 else new_words[-1 - word] for word in words.tolist()]


def scored_options(
    system: System, weights: Doubles, units: Array, extras: Sequence[Extra]
) -> tuple[Options, list[str]]:
    """Options for the units, then the extras; and the new words, which are numbered -1, -2..."""
    table, count = system.table, len(units) + len(extras)
    known = table.target_words.ids
    new: dict[str, int] = {}
    extra_words = [
        known.get(token) or new.setdefault(token, -1 - len(new))
        for extra in extras
        for token in extra.tokens
    ]
    lengths = np.concatenate((table.lengths[units], [len(e.tokens) for e in extras])).astype(int)
    offsets = offsets_of(lengths)
    places, _ = table.places(units)
    words = np.concatenate((table.text[places], np.array(extra_words, np.int32)))
    symbols = np.full((len(words), f.TUPLES), UNSEEN, np.int32)
    symbols[:, f.TARGET] = words
    if system.habits:
        distinct, ranks = np.unique(words, return_inverse=True)
        spelled = spell(table, list(new), distinct)
        symbols[:, f.HABITS] = system.habits.words.encode(map(str.lower, spelled))[ranks]
    if system.unfolded:
        symbols[: len(places), f.UNFOLDED] = system.unfolded.symbols[places]

    features = np.zeros((count, f.COLUMNS + len(table.columns)), np.float32)
    features[:, f.WORDS], features[:, f.UNITS] = lengths, 1
    features[: len(units), f.COLUMNS :] = table.scores.take(units, axis=0)
    features[len(units) :, f.UNKNOWN] = [extra.unknown for extra in extras]
    if system.classes:
        seen = np.flatnonzero((words > 0) & (words < len(system.classes.classes)))
        symbols[seen, f.CLASSES] = system.classes.classes[words[seen]]
        rows = np.repeat(np.arange(count), lengths)[seen]
        features[:, f.MEMBERSHIP] = np.bincount(
            rows, system.classes.memberships[words[seen]], count
        )
    orientations = np.zeros((count, 2 * len(ORIENTATIONS)), np.float32)
    if table.orientations.size:
        orientations[: len(units)] = table.orientations.take(units, axis=0)
        orientations[len(units) :] = USUAL_ORIENTATIONS

    records = np.empty(count, OPTION)
    records["first"], records["last"] = offsets[:-1], offsets[1:]
    records["first_tuple"], records["last_tuple"] = 0, 1 if system.tuples else 0  # an unseen one
    if system.tuples:
        records["first_tuple"][: len(units)] = system.tuples.firsts[units]
        records["last_tuple"][: len(units)] = system.tuples.lasts[units]
    options = Options(records, symbols, features, orientations)
    _score(options, system.models, weights)
    return options, list(new)


@kernel(_nrt=False)
def _score(options: Options, models: Models, weights: Doubles) -> None:
    for row in range(len(options.records)):
        option = options.records[row]
        option.row = row
        static = 0.0
        for feature in range(options.features.shape[1]):
            static += weights[f.STATIC + feature] * options.features[row, feature]
        before = after = -np.inf
        for way in range(len(ORIENTATIONS)):
            option.before[way] = weights[f.BEFORE + way] * options.orientations[row, way]
            option.after[way] = (
                weights[f.AFTER + way] * options.orientations[row, len(ORIENTATIONS) + way]
            )
            before, after = max(before, option.before[way]), max(after, option.after[way])

        for way in range(len(ORIENTATIONS)):
            option.arrival[way] = option.before[way] - before
        option.opening = option.closing = 0
        if option.last > option.first:
            option.opening = options.symbols[option.first, f.CLASSES] + 1
            option.closing = options.symbols[option.last - 1, f.CLASSES] + 1

        # The n-gram models' scores with no context.
        guess = 0.0
        for model in range(f.TUPLES):
            state = np.int32(EMPTY)
            for place in range(option.first, option.last if models.present[model] else 0):
                score, state = advance(
                    models.tables[model], int(state), options.symbols[place, model]
                )
                guess += weights[model] * score
        state = np.int32(EMPTY)
        for symbol in models.tuple_symbols[option.first_tuple : option.last_tuple]:
            score, state = advance(models.tables[f.TUPLES], int(state), symbol)
            guess += weights[f.TUPLES] * score
        option.static, option.estimate = static, static + guess + before + after
