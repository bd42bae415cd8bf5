import numpy as np
import pytest

from engine.align import blocks
from engine.align.aligners import joint
from engine.align.aligning import train_alignment
from engine.align.ibm1 import train_model1
from engine.core.jobs import finish
from engine.corpus.sentences import ParallelCorpus
from engine.corpus.starter import starter_corpus
from engine.corpus.vocabulary import NULL


@pytest.fixture(scope="module")
def corpus():
    starter = starter_corpus()
    return ParallelCorpus.from_strings(
        [*zip(starter.source[:200], starter.target[:200], strict=True), ("seul", ""), ("", "")]
    )


@pytest.mark.parametrize("aligner", ["joint", "hmm", "ibm3"])
def test_blocks_change_nothing_but_the_rounding(aligner, corpus, monkeypatch):
    monkeypatch.setattr(joint, "JUMP_SHARDS", 10**6)
    whole = finish(train_alignment(corpus, aligner))
    monkeypatch.setattr(blocks, "BLOCK_COST", 9_000)
    assert len(blocks.pair_blocks(corpus.source, corpus.target)) > blocks.KEPT_BLOCKS + 1
    cut = finish(train_alignment(corpus, aligner))
    assert cut.model.history[-1].forward == pytest.approx(whole.model.history[-1].forward, 1e-3)
    assert np.mean([a == b for a, b in zip(cut.links, whole.links, strict=True)]) > 0.97


def test_a_trimmed_table_keeps_null_and_the_best_of_each_row(corpus):
    model = finish(train_model1(corpus, iterations=5))
    assert finish(model.trimming(10**6)) is model
    limit = len(model.forward) // 2
    trimmed = finish(model.trimming(limit))
    assert not trimmed.whole
    assert len(trimmed.forward) == pytest.approx(limit, abs=model.forward.rows)
    for word in range(model.forward.rows):
        (given, t), (kept, _) = model.forward.row(word), trimmed.forward.row(word)
        stays = np.isin(given, kept)
        assert stays[(given == NULL) | (t == t.max(initial=0))].all()
        assert t[~stays].max(initial=0) <= t[stays & (given != NULL)].min(initial=1)
