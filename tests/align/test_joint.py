"""What the joint aligner knows of words before and beyond their counts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from engine.align.aligners.joint import train_joint
from engine.align.grid import build_grid
from engine.align.joint import lexicon as lexicons
from engine.align.joint.look_alike import SAME, look_alikes
from engine.align.joint.stems import STEM_LENGTHS
from engine.align.joint.text import read_text
from engine.core.jobs import finish
from engine.corpus.sentences import ParallelCorpus

WORDS = st.text("abc", min_size=1, max_size=24)
CORPUS = ParallelCorpus.from_strings(
    [
        ("il chante", "he sings"),
        ("elle chantait", "she sang"),
        ("il mange", "he eats"),
        ("Elle mange bien", "She eats well"),
        ("elle chante bien", "she sings well"),
    ]
    * 3
)


def likeness(source, target):
    corpus = ParallelCorpus.from_strings([(source, target)])
    return finish(look_alikes(finish(build_grid(corpus.source, corpus.target))))[1]


@given(WORDS, WORDS)
def test_likeness_is_the_share_of_a_longest_common_subsequence(one, other):
    shared = LCSseq.similarity(one, other)
    share = 2 * shared / (len(one) + len(other))
    expected = SAME * share**4 if share >= 0.5 and (shared >= 3 or one == other) else 0
    assert likeness(one, other) == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("pair", [("Québec", "quebec"), ("Москва", "Moskva"), ("Όσλο", "Oslo")])
def test_case_accents_and_alphabets_do_not_hide_a_likeness(pair):
    assert likeness(*pair) == SAME


def test_affinities_equal_their_definition():
    lexicon = finish(train_joint(CORPUS, iterations=1)).lexicon
    text = finish(
        read_text(finish(build_grid(CORPUS.source, CORPUS.target)), lexicon.source, lexicon.target)
    )
    counts = np.zeros((len(CORPUS.source.vocabulary), len(CORPUS.target.vocabulary)))
    for word in range(len(counts)):
        targets, shares = lexicon.shares.row(word)
        counts[word, targets] = shares * lexicon.links

    def kin(side, word, length):
        stems = [each.lower()[: length or None] for each in side.vocabulary.words]
        return np.array(stems) == stems[word]

    sources = np.repeat(np.arange(len(counts)), np.diff(text.pairs.rows))
    found = finish(lexicon.affinities(text)).pairs
    for f, e, alike, affinity in zip(
        sources, text.pairs.columns, text.likeness, found, strict=True
    ):
        factors = []
        for length in STEM_LENGTHS if e else ():
            rows, columns = kin(CORPUS.source, f, length), kin(CORPUS.target, e, length)
            links = counts[rows][:, columns].sum()
            links += alike / SAME - lexicons.DISCOUNT * min(links, 1)
            chance = CORPUS.source.frequencies @ rows * (CORPUS.target.frequencies @ columns)
            factors.append(links * lexicon.links / chance + lexicons.LEAST_AFFINITY)
        assert not e or affinity == pytest.approx(np.prod(factors) ** (1 / len(factors)), 1e-4)


def test_new_words_are_linked_by_their_stems_and_their_spelling():
    model = finish(train_joint(CORPUS))
    source, target = ["Zoé", "mangeait", "chantant"], ["singsong", "Zoe", "eats"]
    assert model.posterior(source, target, "both").links.argmax(axis=1).tolist() == [1, 2, 0]
