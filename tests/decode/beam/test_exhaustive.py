"""With no pruning, the search finds what plain enumeration finds."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from engine.align.ibm1 import train_model1
from engine.align.links import Links
from engine.core.jobs import finish
from engine.corpus.sentences import ParallelCorpus
from engine.decode.beam.decoder import BeamDecoder
from engine.decode.beam.explanation import best_derivations
from engine.decode.beam.features import MODELS, REORDERING
from engine.decode.beam.system import System
from engine.decode.translation import Detour, Source
from engine.decode.word_graph import Edge, graph_of_edges, graph_of_sentence
from engine.lm.classes import train_class_model
from engine.lm.estimate import kneser_ney
from engine.units.linked import LinkedCorpus
from engine.units.phrases import phrase_table
from engine.units.tuples import tuple_model
from engine.units.unfolded import unfolded_model
from engine.units.words import word_table


def random_system(random, kind):
    def sentence(letters):
        return " ".join(random.choices(letters, k=random.randint(1, 3)))

    pairs = [(f, e) for f, e in zip("abc", "xyz", strict=True)]
    pairs += [(sentence("abc"), sentence("xyz")) for _ in range(3)]
    cells = [list(product(*(range(len(side.split())) for side in pair))) for pair in pairs]
    links = Links.from_lists(random.choices(own, k=2) for own in cells)
    corpus = ParallelCorpus.from_strings(pairs)
    linked, text = LinkedCorpus.of(corpus, links), corpus.target
    arguments = text.words, text.offsets, len(text.vocabulary)
    models = finish(kneser_ney(*arguments, 3)), finish(train_class_model(*arguments, 2))
    model1 = finish(train_model1(corpus, iterations=2))
    if kind == "word":
        return System(finish(word_table(model1, text.frequencies)), *models)
    unfolded = finish(unfolded_model(linked))
    if kind == "phrase":
        return System(finish(phrase_table(linked, 2, model1)), *models, unfolded)
    tuples = finish(tuple_model(linked, model1))
    return System(tuples.table, *models, unfolded, tuples)


def random_source(random, shape, length):
    tokens = random.choices("abc", k=length)
    if shape == "detours":
        words = tuple(random.choices("abc", k=random.randint(1, 2)))
        start = random.randrange(length)
        return Source(
            tokens, detours=[Detour(start, random.randint(start + 1, length), words, -0.7)]
        )
    if shape == "lattice":
        edges = [Edge(i, i + 1, token, -random.random()) for i, token in enumerate(tokens)]
        tail = random.randrange(length - 1)
        tokens, graph = graph_of_edges([*edges, Edge(tail, tail + 2, "a", -random.random())])
        return Source(tokens, graph=graph)
    return Source(tokens)


def enumerated(system, weights, graph, limit):
    """The words and the score of every derivation."""
    table, last = system.table, len(graph.starts) - 1
    paths = [(edge.tail, edge.head, [edge.word], edge.log_probability) for edge in graph.edges]
    for tail, head, words, score in paths:  # grows as it is read
        paths += [
            (tail, e.head, [*words, e.word], score + e[3]) for e in graph.edges if e.tail == head
        ]
    steps = [(*path, n) for path in paths for n in range(len(table)) if table.source(n) == path[2]]

    def distance(a, b):
        return max(abs(graph.starts[a] - graph.starts[b]), a != b)

    def extend(taken, free, end):
        if not free:
            yield scored(taken)
        for step in steps:
            span = set(range(*step[:2]))
            reachable = span <= free and (
                step[0] == min(free) or distance(min(free), step[1]) <= limit
            )
            if reachable and distance(end, step[0]) <= limit:
                yield from extend([*taken, step], free - span, step[1])

    def scored(taken):
        features, done, (start, end), previous = Counter(), set(), (0, 0), None
        for tail, head, _, log_probability, unit in [*taken, (last, last, [], 0, None)]:
            if tail >= end:
                way = 0 if done.issuperset(range(end, tail)) else 2
            else:
                way = 1 if done.issuperset(range(head, start)) else 3
            for owner, column in (unit, way), (previous, 4 + way):
                if owner is not None and table.orientations.size:
                    features[REORDERING[column]] += float(table.orientations[owner, column])
            if unit is not None:
                features.update(dict(zip(table.columns, table.scores[unit].tolist(), strict=True)))
                features.update({"Distortion": distance(end, tail), "Word graph": log_probability})
            done, start, end, previous = done | set(range(tail, head)), tail, head, unit
        units = np.array([step[-1] for step in taken])
        places = [table.firsts[n] + i for n in units for i in range(table.lengths[n])]
        words, classes = table.text[places], system.classes
        features["Word bonus"], features["Unit bonus"] = len(words), len(units)
        features["Words within classes"] = classes.memberships[words].sum()
        features[MODELS[0]] = system.language_model.sentence_score(words)
        features[MODELS[1]] = classes.model.sentence_score(classes.classes[words])
        if system.unfolded:
            features[MODELS[2]] = system.unfolded.model.sentence_score(
                system.unfolded.symbols[places]
            )
        if system.tuples:
            tuples = system.tuples
            run = [tuples.symbols[tuples.firsts[n] : tuples.lasts[n]] for n in units]
            features[MODELS[-1]] = tuples.model.sentence_score(np.concatenate(run))
        score = sum(weights[name] * value for name, value in features.items())
        return tuple(table.target_words.decode(words)), score

    return sorted(extend([], set(range(last)), 0), key=lambda found: -found[1])


@pytest.mark.parametrize("shape", ["sentence", "detours", "lattice"])
@pytest.mark.parametrize("kind", ["word", "phrase", "tuple"])
@pytest.mark.parametrize("limit", [0, 2, 3, 60])
def test_the_search_equals_enumeration(unpruned, kind, shape, limit):
    random = Random(f"{kind}{shape}{limit}")
    system = random_system(random, kind)
    weights = {name: random.uniform(-0.3, 1) for name in system.features}
    weights["Corrections"] = 0
    source = random_source(random, shape, 2 if kind == "word" else 3 if limit > 3 else 4)
    decoder = BeamDecoder(system, weights, unpruned._replace(distortion=limit))
    graph = source.graph or graph_of_sentence(source.tokens, source.detours)
    expected = enumerated(system, weights, graph, limit)

    found = [each.translation.score for each in best_derivations(decoder, source, 300, False)]
    assert found == pytest.approx([score for _, score in expected[:300]], abs=1e-3)
    best_of_each = dict(reversed(expected))
    distinct = [each.translation for each in best_derivations(decoder, source, 3)]
    assert len({tuple(each.tokens) for each in distinct}) == len(distinct)
    for rank, each in zip(sorted(best_of_each.values(), reverse=True), distinct, strict=False):
        assert each.score == pytest.approx(rank, abs=1e-3)
        assert each.score == pytest.approx(best_of_each[tuple(each.tokens)], abs=1e-3)
