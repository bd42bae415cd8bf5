"""The chart: for each span of a batch of word graphs, its options, best first."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Doubles, Flags, Floats, Ids, Offsets, offsets_of
from engine.decode.beam import features as f
from engine.decode.beam.offers import Constraints, Extra, best_rivals
from engine.decode.beam.options import scored_options
from engine.decode.beam.spans import joined, match, phrases_of_edges, taken
from engine.decode.beam.system import System
from engine.decode.beam.walls import walls_at
from engine.decode.figures import invents
from engine.decode.translation import Source
from engine.decode.word_graph import WordGraph, graph_of_sentence
from engine.units.table import UnitTable, by_promise

SPAN = np.dtype(
    [
        ("start", np.int32),  # nodes
        ("end", np.int32),
        ("first", np.int32),  # its options are options[first:last]
        ("last", np.int32),
        ("log_probability", np.float32),  # of its path through the graph
        ("score", np.float32),  # the same, weighted
    ]
)


class Chart(NamedTuple):
    """What kernels read. Spans that spell the same phrase share their options."""

    node_offsets: Offsets  # of each sentence
    places: Ids  # [node]: its position among the sentence's tokens
    walls: Flags  # [node]: no jump crosses what leaves it
    span_offsets: Offsets  # the spans that leave each node, shortest first
    spans: Array  # of SPAN
    options: Array  # of OPTION
    symbols: Ids
    features: Floats
    orientations: Floats


class Batch(NamedTuple):
    """A chart, with what it takes to put its derivations into words."""

    sources: Sequence[Source]
    graphs: Sequence[WordGraph]
    chart: Chart
    ends: Ids  # [node]: the end of the tokens behind what reaches it
    new_words: list[str]  # target words that the table lacks, numbered -1, -2...
    first_sentence: int = 0  # its place in a longer text


def graph_of(system: System, source: Source) -> WordGraph:
    detours = [*source.detours, *system.backoff.detours(source.tokens)]
    return source.graph or graph_of_sentence(source.tokens, detours)


def prepare(
    system: System,
    weights: Doubles,
    sources: Sequence[Source],
    options_kept: int,
    only_words: Ids | None = None,
) -> Batch:
    """`only_words` leaves out the units that write any other target word."""
    table = system.table
    graphs = [graph_of(system, source) for source in sources]
    nodes = joined(graphs)
    matches, unknown_edges = match(table, nodes)
    constraints = Constraints([source.offers for source in sources], graphs, nodes)
    touching = constraints.touch(matches.start, matches.end)
    free, bound = taken(matches, ~touching), taken(matches, touching)

    # A group of options for each distinct phrase, each match under a forced offer, and each extra.
    considered = options_kept * 3 // 2
    phrases, free_groups = np.unique(free.phrase, return_inverse=True)
    sizes = np.minimum(table.offsets[phrases + 1] - table.offsets[phrases], considered)
    units = np.repeat(table.offsets[phrases] - offsets_of(sizes)[:-1], sizes)
    units += np.arange(len(units))
    if sources and (numerals := sources[0].numerals) is not None:
        sound = ~_inventing(system, units, numerals)
        owners = np.repeat(np.arange(len(sizes)), sizes)
        units, sizes = units[sound], np.bincount(owners[sound], minlength=len(sizes))
        if not sizes.all():  # a word that is left with no unit passes through
            silenced = np.isin(phrases_of_edges(table, nodes), phrases[sizes == 0])
            unknown_edges = np.union1d(unknown_edges, np.flatnonzero(silenced))
    extras = constraints.passed_through(unknown_edges) + constraints.offered
    agreeing = constraints.agreeing(table, bound, considered)
    units = np.append(units, np.fromiter(chain.from_iterable(agreeing), np.int64))
    sizes = np.concatenate((sizes, list(map(len, agreeing)), [1] * len(extras))).astype(np.int64)
    groups = np.repeat(np.arange(len(sizes)), sizes)
    if only_words is not None:
        kept = _write_only(table, units, only_words)
        units, groups = units[kept], groups[np.append(kept, np.ones(len(extras), np.bool_))]
    options, new_words = scored_options(system, weights, units, extras)
    records = options.records.take(by_promise(groups, options.records["estimate"]))
    group_offsets = offsets_of(np.bincount(groups, minlength=len(sizes)))

    span_groups = np.append(free_groups, np.arange(len(phrases), len(sizes)))
    spans = np.empty(len(span_groups), SPAN)
    for name in "start", "end", "log_probability":
        listed = [getattr(extra, name) for extra in extras]
        spans[name] = np.concatenate((getattr(free, name), getattr(bound, name), listed))
    spans["score"] = weights[f.GRAPH] * spans["log_probability"]
    spans["first"] = group_offsets[span_groups]
    spans["last"] = np.minimum(group_offsets[span_groups + 1], spans["first"] + options_kept)
    spans = spans.take(np.flatnonzero(spans["last"] > spans["first"]))
    spans = spans.take(
        np.argsort(spans["start"].astype(np.int64) << 32 | spans["end"], kind="stable")
    )
    span_offsets = offsets_of(np.bincount(spans["start"], minlength=len(nodes.starts)))
    walls = walls_at(extras, nodes, table.target_words)
    chart = Chart(nodes.offsets, nodes.starts, walls, span_offsets, spans, records, *options[1:])
    _level_offers(chart, extras, weights)
    return Batch(sources, graphs, chart, nodes.ends, new_words)


def _inventing(system: System, units: Array, numerals: frozenset[str]) -> Flags:
    """Which units write a number that their source lacks."""
    table = system.table
    places, offsets = table.places(units)
    owners = np.repeat(np.arange(len(units)), np.diff(offsets))
    found = np.zeros(len(units), np.bool_)
    for row in np.unique(owners[system.figures[table.text[places]]]).tolist():
        found[row] = invents(table.source(units[row]), table.target(units[row]), numerals)
    return found


def _write_only(table: UnitTable, units: Array, words: Ids) -> Array:
    others = offsets_of(~np.isin(table.text, words))
    firsts = table.firsts[units]
    clean: Array = others[firsts + table.lengths[units]] == others[firsts]
    return clean


def _level_offers(chart: Chart, extras: Sequence[Extra], weights: Doubles) -> None:
    """Start a competing offer level with the best way to do without it, plus its bonus.

    So an offer needs no probabilities, and its words need not be known to any model.
    """
    records, spans = chart.options, chart.spans
    first_extra = len(records) - len(extras)
    rows = [first_extra + i for i, extra in enumerate(extras) if extra.bonus is not None]
    if not rows:
        return
    offers = [extra for extra in extras if extra.bonus is not None]
    others = spans[~np.isin(spans["first"], rows)]
    best = records[others["first"]]
    penalties = weights[f.STATIC + f.UNKNOWN] * chart.features[best["row"], f.UNKNOWN]
    estimates = best["estimate"] + others["score"] - np.minimum(penalties, 0)
    rivals = best_rivals(offers, others["start"], others["end"], estimates, chart.node_offsets)
    lift = np.add(rivals, [offer.bonus or 0 for offer in offers]) - records["estimate"][rows]
    chart.features[rows, f.BONUS] = lift
    for name in "static", "estimate":
        records[name][rows] += weights[f.STATIC + f.BONUS] * lift
