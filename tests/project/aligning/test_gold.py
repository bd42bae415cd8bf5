import random

import pytest

from engine.core.errors import MotamotError
from engine.core.jobs import finish
from engine.corpus.bitext import Bitext
from engine.corpus.sentences import ParallelCorpus
from engine.evaluate.alignment_error import GoldPair
from engine.project.aligning.gold import PairKeys, gold_for, key_of, stored_gold, write_labels
from engine.project.exports import EXPORTS
from engine.project.project import Project
from engine.project.settings import Settings

CAT, DOG, BIRD = ("le chat", "the cat"), ("un chien", "a dog"), ("un oiseau", "a bird")
STRAIGHT = GoldPair(frozenset({(0, 0)}), frozenset({(1, 1)}))
CROSSED = GoldPair(frozenset({(0, 1)}))


def bitext(*pairs):
    return Bitext(*zip(*pairs, strict=True), "fr", "en")


def prepared(project):
    finish(project.train([], ["corpus"]))
    return project


def labelled(pairs, gold):
    project = prepared(Project.create(bitext(*pairs), Settings(tokenized=True)))
    keys = PairKeys(project["corpus"].pairs).of_lines(gold)
    write_labels(project.edits, {keys[line]: links for line, links in gold.items()})
    return project


def test_keys_lead_back_to_their_lines_among_repeats_and_anagrams():
    chance = random.Random(1)
    pairs = [
        [" ".join(chance.choices("abB", k=chance.randrange(3))) for _ in "st"] for _ in range(300)
    ]
    keys = PairKeys(ParallelCorpus.from_strings(pairs))
    folded = [[side.lower() for side in pair] for pair in pairs]
    lines = chance.sample(range(len(pairs)), 40)
    expected = {
        n: key_of(*map(str.split, pairs[n]), folded[:n].count(folded[n])) for n in sorted(lines)
    }
    assert keys.of_lines(lines) == expected
    wanted = {*expected.values(), key_of(["z"], ["a"])}
    assert keys.lines_of(wanted) == {key: line for line, key in expected.items()}


def test_links_follow_their_pair_and_wait_while_it_is_absent():
    project = labelled([CAT, DOG], {0: STRAIGHT, 1: CROSSED})
    project = prepared(project.changed(bitext=bitext(BIRD, ("chat le", "the cat"), DOG)))
    assert stored_gold(project) == {2: CROSSED}
    project = prepared(project.changed(bitext=bitext(DOG, BIRD, ("Le chat", "The cat"))))
    assert stored_gold(project) == {0: CROSSED, 2: STRAIGHT}


def test_equal_pairs_keep_their_own_links_through_a_save(tmp_path):
    project = labelled([CAT, DOG, CAT, CAT], {0: STRAIGHT, 1: GoldPair(), 2: CROSSED})
    finish(project.save(tmp_path / "a.motamot"))
    project = Project.open(tmp_path / "a.motamot")
    assert stored_gold(project) == {0: STRAIGHT, 2: CROSSED}
    assert list(EXPORTS["gold"](project)) == ["0-0 1?1", "", "0-1"]


def test_links_for_tokenized_text_are_refused_where_the_project_splits_it_again(tmp_path):
    (path := tmp_path / "a.gold").write_text("0-0 1-1 2-2\n")
    pairs = bitext(("l'homme dort .", "man sleeps ."), ("Oui, il dort.", "Yes, he sleeps."))
    assert gold_for(prepared(Project.create(pairs, Settings(tokenized=True))), path).keys() == {0}
    with pytest.raises(MotamotError, match="already tokenized"):
        gold_for(prepared(Project.create(pairs)), path)
