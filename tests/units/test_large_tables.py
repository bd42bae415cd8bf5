"""What happens to a large corpus, brought about in a small one."""

from collections import Counter

import numpy as np
import pytest

import engine
from engine.core import spool
from engine.core.jobs import finish
from engine.units import counting, linked
from engine.units.extraction import phrases_of_pair
from engine.units.linked import LinkedCorpus
from engine.units.phrases import phrase_table
from engine.units.table import EMBEDDED
from engine.units.tuples import tuple_model
from engine.units.unfolded import unfolded_model


@pytest.fixture(scope="module")
def trained():
    starter = engine.starter_corpus()
    project = engine.Project.create(engine.Bitext(starter.source[:200], starter.target[:200]))
    finish(project.train([], ["alignment", "model1"]))
    return LinkedCorpus.of(project["training"], project["alignment"].links), project["model1"]


@pytest.fixture
def out_of_core(monkeypatch, tmp_path):
    def start():
        monkeypatch.setattr(linked, "SHARD_WORDS", 150)
        monkeypatch.setattr(counting, "BUCKET_WORDS", 300)
        monkeypatch.setattr(spool, "MEMORY_BYTES", 10_000)
        monkeypatch.setenv("MOTAMOT_SCRATCH", str(tmp_path))

    return start


def rows(table):
    numbers = np.column_stack((table.counts, table.scores, table.orientations))
    return {(*table.source(n), None, *table.target(n)): numbers[n] for n in range(len(table))}


def assert_among(some, every):
    assert np.allclose(list(some.values()), [every[unit] for unit in some], atol=0.02)


def test_shards_buckets_and_the_disk_change_nothing(trained, out_of_core, threads):
    def made():
        tuples = finish(tuple_model(*trained))
        tables = rows(finish(phrase_table(trained[0], 4, trained[1]))), rows(tuples.table)
        return tables, tuples.symbols, finish(unfolded_model(trained[0])).symbols

    expected = made()
    out_of_core()
    found = made()
    for table, whole in zip(found[0], expected[0], strict=True):
        assert table.keys() == whole.keys()
        assert_among(table, whole)
    assert all(map(np.array_equal, found[1:], expected[1:], strict=True))


def test_counts_are_those_of_the_pairs_one_by_one(trained, out_of_core):
    out_of_core()
    corpus, expected = trained[0], Counter()
    for line, links in enumerate(corpus.links):
        source, target = corpus.pairs.source.tokens(line), corpus.pairs.target.tokens(line)
        for start, end, first, last in phrases_of_pair(len(source), len(target), links, 3):
            expected[*source[start:end], None, *target[first:last]] += 1
    table = finish(phrase_table(corpus, 3))
    embedded = 1 + table.columns.index(EMBEDDED)
    assert {unit: row[0] for unit, row in rows(table).items() if not row[embedded]} == expected


def test_a_limit_keeps_common_units_every_word_and_their_scores(trained, out_of_core):
    out_of_core()
    corpus, model1 = trained
    whole = rows(finish(phrase_table(corpus, 4, model1)))
    table = finish(phrase_table(corpus, 4, model1, len(whole) // 2))
    table.check()
    kept = rows(table)
    assert 0.45 < len(kept) / len(whole) <= 0.5
    assert_among(kept, whole)
    assert {unit for unit, row in whole.items() if row[0] > 3} <= kept.keys()
    words = {unit[0] for unit in rows(finish(phrase_table(corpus, 4, model1, 1)))}
    assert words == corpus.pairs.source.vocabulary.ids.keys()
