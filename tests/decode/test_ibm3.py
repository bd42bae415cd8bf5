import math
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.align.aligners.ibm3 import Model3, Model3Way
from engine.align.positions import Positions
from engine.align.table import TranslationTable
from engine.core.arrays import offsets_of
from engine.core.jobs import finish
from engine.corpus.read import read_corpus, read_lines
from engine.corpus.sentences import Sentences
from engine.corpus.vocabulary import Vocabulary
from engine.decode.decoders.ibm3 import Model3Decoder
from engine.decode.ibm3.moves import MOST_MOVES, MOVE_SIZE, apply_move, list_moves
from engine.decode.ibm3.tables import LONGEST_PIECE
from engine.decode.translation import Offer, Source
from engine.evaluate.scores import score
from engine.lm.estimate import kneser_ney
from engine.project.shortcuts import train, translate

SOURCE = Vocabulary().extended("abcde")
TARGET = Vocabulary().extended("ABCDEF")
sentences = st.lists(st.sampled_from("abcde"), min_size=1, max_size=7)
seeds = st.integers(0, 5)


@cache
def random_system(seed, order):
    """Any word may generate any other, so that every kind of move can win."""
    random = np.random.default_rng(seed)
    t = random.uniform(0.1, 1, (5, 7)).astype(np.float32) ** 3
    table = TranslationTable(
        offsets_of([0, *[7] * 5]), np.tile(np.arange(7, dtype=np.int32), 5), t.ravel()
    )
    fertility = random.dirichlet([2, 3, 2, *[0.5] * 7], 7).astype(np.float32) + np.float32(1e-6)
    uniform = Positions.uniform()
    distortion = Positions(
        *((random.random(a.shape) ** 3 + 0.01).astype(np.float32) for a in uniform)
    )
    way = Model3Way(table, fertility, 0.2, distortion, np.ones(1, np.float32), False)
    text = Sentences.from_tokens(random.choice(list("ABCDEF"), (8, 5)).tolist(), TARGET)
    language = finish(kneser_ney(text.words, text.offsets, 7, order))
    decoder = Model3Decoder(Model3(SOURCE, TARGET, (), way, None), language, text, TARGET)
    return decoder, way, language


def textbook_score(way, language, f, cepts):
    """log P(e) P(f, a | e), with a[j] = i and e[0] = NULL."""
    e = [word for word, _ in cepts[:-1]]
    a = [next(i for i, (_, bits) in enumerate(cepts) if bits >> j & 1) for j in range(len(f))]
    m, length, phi = len(f), len(e) - 1, [a.count(i) for i in range(len(e))]
    assert sum(bits.bit_count() for _, bits in cepts) == m
    if 2 * phi[0] > m:
        return -math.inf
    p = math.comb(m - phi[0], phi[0]) * (1 - way.p1) ** (m - 2 * phi[0]) * way.p1 ** phi[0]
    for i in range(1, length + 1):
        p *= math.factorial(phi[i]) * float(way.fertility[e[i], phi[i]])
    d = way.distortion.matrix(length, m)
    for j, i in enumerate(a):
        p *= float(way.table.row(SOURCE.ids[f[j]])[1][e[i]]) * (float(d[i - 1, j]) if i else 1)
    return math.log(p) + language.sentence_score(e[1:])


def translated(decoder, tokens, offers=()):
    return finish(decoder.translate([Source(tokens, offers)]))[0]


@given(seeds, sentences)
def test_the_score_is_the_textbook_s_and_no_worse_than_word_for_word(seed, f):
    decoder, way, language = random_system(seed, 4)
    (found,) = decoder.search(Source(f))
    translation = translated(decoder, f)
    assert translation.tokens == TARGET.decode(found.cepts[1:-1, 0])
    expected = textbook_score(way, language, f, found.cepts.tolist())
    assert translation.score == pytest.approx(expected, abs=1e-3)
    assert translation.score == pytest.approx(sum(translation.features.values()))
    first = decoder.tables.candidates[SOURCE.encode(f), 0].tolist()
    start = [(0, 0), *((word, 1 << j) for j, word in enumerate(first)), (0, 0)]
    assert expected >= textbook_score(way, language, f, start)


@given(seeds, sentences)
def test_no_move_improves_the_result(seed, f):
    decoder, way, language = random_system(seed, 2)  # with a bigram, no pruning loses a gain
    (found,) = decoder.search(Source(f))
    moves, changed = np.empty((MOST_MOVES, MOVE_SIZE), np.int64), np.empty((30, 2), np.int64)
    for place in range(1, len(found.cepts)):
        for move in moves[: list_moves(decoder.tables, found.piece, found.cepts, place, moves)]:
            cepts = changed[: apply_move(move, found.cepts, changed)].tolist()
            assert textbook_score(way, language, f, cepts) <= found.score + 1e-3


@given(seeds, st.lists(st.sampled_from("abcde?"), max_size=2 * LONGEST_PIECE + 9, min_size=1))
def test_unknown_words_stay_in_place(seed, f):
    translation = translated(random_system(seed, 4)[0], f)
    spans = translation.spans.tolist()
    assert translation.unknown.tolist() == [token == "?" for token in translation.tokens]
    assert translation.tokens.count("?") == f.count("?")
    for place in np.flatnonzero(translation.unknown):
        start, end = spans[place]
        assert f[start:end] == ["?"]
        assert all(other <= start for _, other in spans[:place])
        assert all(other >= end for other, _ in spans[place + 1 :])


def test_a_long_line_is_cut_at_punctuation_and_scored_as_one_sentence():
    decoder, _, language = random_system(0, 4)
    tokens = [*"abcde" * 6, "."] * 33
    pieces = decoder.search(Source(tokens))
    assert all(tokens[piece.positions[-1].start] == "." for piece in pieces)
    assert all(a.positions[-1].end == b.positions[0].start for a, b in pairwise(pieces))
    translation = translated(decoder, tokens)
    fluency = language.sentence_score(TARGET.encode(translation.tokens))
    assert translation.features["Language model"] == pytest.approx(fluency)


def test_offers_are_forced_or_compete():
    decoder = random_system(1, 4)[0]
    forced = translated(decoder, "abcd", [Offer(1, 3, ("new", "A")), Offer(2, 4, ("late",))])
    place = forced.tokens.index("new")
    assert forced.tokens[place + 1] == "A"
    assert forced.spans[place : place + 2].tolist() == [[1, 3], [1, 3]]
    assert "late" not in forced.tokens
    assert not forced.unknown.any()
    assert "all" in translated(decoder, "ab" * 50, [Offer(0, 100, ("all",))]).tokens
    won = translated(decoder, "abcd", [Offer(1, 3, ("new",), False, 50)])
    assert "new" in won.tokens
    assert won.features["Offers"] == 50
    lost = translated(decoder, "abcd", [Offer(1, 3, ("new",), False, -50)])
    assert lost.tokens == translated(decoder, "abcd").tokens


def test_the_chosen_word_leads_its_alternatives():
    translation = translated(random_system(2, 2)[0], "abcde")
    for segment in (each for each in translation.segments if each.end > each.start):
        best, *others = translation.alternatives(segment)
        assert list(best.tokens) == translation.tokens[segment.first : segment.last]
        assert best.score == pytest.approx(translation.score)
        assert others


def test_batches_come_back_in_order(threads):
    decoder = random_system(3, 4)[0]
    rows = [[], ["a"], list("edcba" * 4)] * 40
    found = [each.tokens for each in finish(decoder.translate(list(map(Source, rows))))]
    assert found == [translated(decoder, row).tokens for row in rows[:3]] * 40
    assert found[0] == []


def test_starwars_beats_the_bootleg(data):
    folder = data / "starwars"
    project = train(finish(read_corpus(folder / "train.zh-en")), decoders=["ibm3"], tokenized=True)
    output = translate(project, "\n".join(read_lines(folder / "test.zh")), "ibm3").split("\n")
    assert score(output, read_lines(folder / "test.en"), tokenized=True)["bleu"] > 4.35
