from dataclasses import replace

import numpy as np
import pytest

from engine.align.ibm1 import train_model1
from engine.align.links import Links
from engine.core.checks import DamagedRecordError
from engine.core.jobs import finish
from engine.corpus.sentences import ParallelCorpus
from engine.units import table as columns
from engine.units.linked import LinkedCorpus
from engine.units.moses import moses_lines
from engine.units.orientation import ORIENTATIONS
from engine.units.phrases import phrase_table
from engine.units.tuples import tuple_model
from engine.units.unfolded import unfolded_model
from engine.units.views import find_units, unit
from engine.units.words import word_table

PAIRS = [
    ("le chat noir dort", "the black cat sleeps", [(0, 0), (1, 2), (2, 1), (3, 3)]),
    ("le chat mange", "the cat eats", [(0, 0), (1, 1), (2, 2)]),
    ("le chat", "a tomcat", [(0, 0), (1, 1)]),
    ("pleut donc", "it rains now", [(0, 1)]),
    ("pomme de terre", "potato", [(0, 0), (2, 0)]),
    ("|", "|", [(0, 0)]),
    ("", "", []),
]
CORPUS = ParallelCorpus.from_strings(pair[:2] for pair in PAIRS)
LINKED = LinkedCorpus.of(CORPUS, Links.from_lists(pair[2] for pair in PAIRS))


@pytest.fixture(scope="module")
def model1():
    return finish(train_model1(CORPUS, iterations=5))


@pytest.fixture(scope="module")
def phrases(model1):
    return finish(phrase_table(LINKED, 4, model1))


def numbers(table):
    return {(" ".join(table.source(n)), " ".join(table.target(n))): n for n in range(len(table))}


def scores(table, *pair):
    return unit(table, numbers(table)[pair]).probabilities


def test_counts_are_discounted_and_the_rest_is_shared_by_variety(phrases):
    assert phrases.counts[numbers(phrases)["chat", "cat"]] == 2
    expected = (2 - 1.0 + (1.0 + 0.5) / len(phrases)) / 3
    assert scores(phrases, "chat", "cat")[columns.DIRECT] == pytest.approx(expected, rel=2e-3)


def test_lexical_weights_come_from_the_links(phrases):
    found = scores(phrases, "le chat", "the cat")
    assert found[columns.LEXICAL_DIRECT] == pytest.approx(2 / 3 * 2 / 3, rel=2e-3)
    assert found[columns.LEXICAL_INVERSE] == pytest.approx(1)


def test_model_1_features_follow_the_formula(phrases, model1):
    t = model1.taus("forward")
    expected = np.prod([sum(t[e][f] for e in (None, "the", "cat")) / 3 for f in ("le", "chat")])
    found = scores(phrases, "le chat", "the cat")[columns.MODEL1_INVERSE]
    assert found == pytest.approx(expected, rel=5e-3)


def test_orientations_follow_a_swapped_block(phrases):
    def likeliest(*pair):
        sides = phrases.orientations[numbers(phrases)[pair]].reshape(2, -1)
        assert np.exp(sides.astype(float)).sum(axis=1) == pytest.approx([1, 1], rel=2e-3)
        return [ORIENTATIONS[way] for way in sides.argmax(axis=1)]

    assert likeliest("noir", "black") == ["jump ahead", "swapped"]
    assert likeliest("dort", "sleeps") == ["in order", "in order"]


def test_every_source_word_has_a_unit_of_its_own(phrases, model1):
    for table in phrases, finish(tuple_model(LINKED, model1)).table:
        table.check()
        assert {source for source, _ in numbers(table)} >= set(CORPUS.source.vocabulary.ids)
        assert {("noir", "black"), ("pomme", "potato")} <= numbers(table).keys()


def test_null_source_words_join_a_neighbouring_tuple(model1):
    found = finish(tuple_model(LINKED, model1))
    listed = numbers(found.table)
    assert {("pleut", "it rains now"), ("donc", ""), ("chat noir", "black cat")} <= listed.keys()
    assert all(source for source, _ in listed)
    found.check()
    run = listed["le chat noir", "the black cat"]
    assert found.lasts[run] - found.firsts[run] == 2
    assert {run, listed["noir", "black"]}.isdisjoint(find_units(found.table))
    assert listed["pleut", "rains"] not in find_units(found.table)
    assert listed["chat noir", "black cat"] in find_units(found.table)

    def score(*tuples):
        return found.model.sentence_score(
            found.symbols[found.firsts[[listed[pair] for pair in tuples]]]
        )

    assert score(("le", "a"), ("chat", "tomcat")) > score(("le", "a"), ("chat", "cat"))


def test_unfolded_symbols_are_words_with_their_sources():
    symbols = finish(unfolded_model(LINKED)).symbols
    words = CORPUS.target.words
    assert ((symbols[:, None] == symbols) == (words[:, None] == words)).all()
    corpus = ParallelCorpus.from_strings([("le", "the"), ("la", "the")])
    both = LinkedCorpus.of(corpus, Links.from_lists([[(0, 0)]] * 2))
    assert len(set(finish(unfolded_model(both)).symbols)) == 2


@pytest.mark.parametrize("changes", [{}, {"reverse": None}])
def test_words_can_be_translated_dropped_or_given_a_neighbour(model1, changes):
    table = finish(word_table(replace(model1, **changes), CORPUS.target.frequencies))
    table.check()
    assert {("mange", "eats"), ("mange", ""), ("mange", "the eats")} <= numbers(table).keys()


def test_tables_can_be_searched(phrases):
    def found(source="", target=""):
        units = (unit(phrases, n) for n in find_units(phrases, source.split(), target.split()))
        return [(" ".join(each.source), " ".join(each.target)) for each in units]

    assert found("chat")[:2] == [("chat", "cat"), ("chat", "tomcat")]
    assert set(found("le chat")) == {pair for pair in numbers(phrases) if "le chat" in pair[0]}
    assert set(found(target="black cat")) == {p for p in numbers(phrases) if "black cat" in p[1]}
    assert found("chien") == found("chat", "potato") == found(target="sleeps the") == []
    assert len(found()) == len(phrases)


def test_the_export_has_moses_columns(phrases):
    rows = {
        tuple(row[:2]): row[2] for row in (line.split(" ||| ") for line in moses_lines(phrases))
    }
    assert len(rows) == len(phrases)
    assert ("&#124;", "&#124;") in rows
    expected = scores(phrases, "le chat", "the cat")
    order = columns.INVERSE, columns.LEXICAL_INVERSE, columns.DIRECT, columns.LEXICAL_DIRECT
    written = list(map(float, rows["le chat", "the cat"].split()))
    assert written == pytest.approx([expected[name] for name in order], rel=5e-3)


def test_a_damaged_table_is_refused(phrases):
    for change in {"firsts": phrases.firsts + 100}, {"scores": phrases.scores * np.float16("nan")}:
        with pytest.raises(DamagedRecordError):
            replace(phrases, **change).check()
