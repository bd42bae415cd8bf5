from random import Random

import pytest

from engine.core.jobs import finish
from engine.corpus.bitext import Bitext
from engine.decode.beam.features import UNTUNED
from engine.decode.tuning.loop import TUNERS, TuningRound
from engine.project.project import Project
from engine.project.settings import CHOICES, Settings
from engine.project.training import tuning
from engine.project.training.stage import StageDone
from engine.project.translating.translator import Translator

DECODERS = ["word", "tuple", "phrase"]


def toy(count, seed, polite):
    """Every "oui" is "yes", and so many of them are "yes sir indeed" instead."""
    random, pairs = Random(seed), []
    for _ in range(count):
        words = random.choices([*"abcdefgh", "oui", "oui"], k=random.randint(4, 8))
        yes = ["yes sir indeed" if random.random() < polite else "yes" for _ in words]
        target = [own if w == "oui" else w.upper() for w, own in zip(words, yes, strict=True)]
        pairs.append((" ".join(words), " ".join(target)))
    return Bitext(*zip(*pairs, strict=True))


def trained(bitext, decoders, watch=None, dev=None, **settings):
    project = Project.create(bitext, Settings(tokenized=True, **settings), dev=dev)
    finish(project.train(decoders), watch)
    return project


def translate(project, decoder, line):
    return finish(Translator(project, decoder).lines([line]))[0]


def test_every_tuner_can_be_chosen():
    assert set(CHOICES["tuner"]) == {*TUNERS, "none"}


@pytest.mark.parametrize("tuner", TUNERS)
def test_tuning_follows_the_dev_set_and_reports_each_round(tuner):
    seen = []
    project = trained(toy(150, 0, 0.3), ["phrase"], seen.append, toy(200, 1, 1), tuner=tuner)
    rounds = [each.milestone for each in seen if isinstance(each.milestone, TuningRound)]
    curve = project["phrase_weights"].curve
    assert [each.bleu for each in rounds] == list(curve)
    assert max(curve) > curve[0] + 10
    assert project["phrase_weights"].values == max(rounds, key=lambda each: each.bleu).weights


def test_held_out_pairs_are_given_back(monkeypatch):
    stand_ins, tune = [], tuning.tune
    monkeypatch.setattr(tuning, "tune", lambda *args: stand_ins.append(args[0]) or tune(*args))
    plain = toy(400, 0, 0)
    bitext = Bitext(
        tuple(f"{line} mot{n}x" for n, line in enumerate(plain.source)),
        tuple(f"{line} word{n}x" for n, line in enumerate(plain.target)),
    )
    project = trained(bitext, DECODERS)
    held = project["tuning"].held_out.nonzero()[0]
    assert len(held) == 40
    word = f"mot{held[0]}x"
    assert [word in system.backoff.known for system in stand_ins] == [False] * 3
    assert all(word in project.decoder(name).system.backoff.known for name in DECODERS)


def test_the_beam_size_changes_without_tuning_again():
    project = trained(toy(20, 0, 0), ["phrase"], tuner="none")
    assert project["phrase_weights"].values["Word bonus"] == UNTUNED["phrase"]["Word bonus"]
    assert project.changed(beam_size=3).decoder("phrase").limits.beam == 3


@pytest.mark.parametrize("pair", [("chat", "cat"), ("le chat dort", "the cat sleeps")])
def test_one_pair_is_enough(pair, tmp_path):
    bitext = Bitext(*zip(pair, strict=True))
    finish(trained(bitext, DECODERS, dev=bitext).save(tmp_path / "one.motamot"))
    project = Project.open(tmp_path / "one.motamot")
    for name in DECODERS:
        assert translate(project, name, pair[0]) == pair[1]
        assert translate(project, name, "xyzzy") == "xyzzy"


def test_each_milestone_of_tuning_is_a_point_of_its_curve():
    seen = []
    trained(toy(400, 0, 0.3), ["word"], seen.append)
    kinds = {type(each.milestone) for each in seen if each.stage == "word_weights"}
    assert kinds == {TuningRound, StageDone, type(None)}
