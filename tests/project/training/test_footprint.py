import re
import shutil
from dataclasses import replace

import pytest

import engine
from engine.core.errors import MotamotError
from engine.core.memory import GB
from engine.project.training.checkpoints import Checkpoint
from engine.project.training.footprint import Size, footprint, require_room
from workbench.cli import run_command

PAIR = "le chat dort , je crois", "the cat sleeps."
EUROPARL = Size(2_000_000, 620e6, 56e6, 2.1e9, 0, engine.Settings())


def untrained(**settings):
    return engine.Project.create(engine.bitext_of([PAIR] * 3_000), engine.Settings(**settings))


STAGES = [stage.name for stage in untrained().plan(["phrase"])]


def refusal(size, **more):
    with pytest.raises(MotamotError) as refused:
        require_room(size, STAGES, **more)
    return str(refused.value)


@pytest.fixture
def free_disk(monkeypatch):
    def leave(gigabytes):
        usage = shutil.disk_usage(".")._replace(free=gigabytes * GB)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)

    return leave


def test_the_size_comes_from_a_sample():
    size = Size.of(untrained()["bitext"], engine.Settings(), ["a b"] * 1_000)
    assert (size.words, size.cells, size.extra_words) == pytest.approx((15_000, 72_000, 2_000))


def test_the_advice_fits(monkeypatch, free_disk):
    free_disk(100)
    monkeypatch.setenv("MOTAMOT_MEMORY", "8")
    require_room(EUROPARL, STAGES)
    advice = refusal(replace(EUROPARL, settings=engine.Settings(size_limit=200)))
    limit = int(re.search(r"--size-limit (\d+)", advice)[1])
    require_room(replace(EUROPARL, settings=engine.Settings(size_limit=limit)), STAGES)

    monkeypatch.setenv("MOTAMOT_MEMORY", "3")
    pairs = int(re.search(r"at most ([\d,]+) of", refusal(EUROPARL))[1].replace(",", ""))
    assert 2.5 * GB < footprint(EUROPARL.scaled(pairs / EUROPARL.pairs), STAGES).memory <= 3 * GB


def test_a_small_disk_is_named(monkeypatch, free_disk, tmp_path):
    monkeypatch.setenv("MOTAMOT_MEMORY", "8")
    free_disk(2)
    assert "MOTAMOT_SCRATCH" in refusal(EUROPARL)
    free_disk(0)
    with pytest.raises(MotamotError, match="another disk"):
        engine.finish(Checkpoint(untrained(), tmp_path / "new" / "a.motamot").train())


def test_a_training_is_refused_before_it_starts(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("MOTAMOT_MEMORY", "0.1")
    project = untrained()
    with pytest.raises(MotamotError, match="GB of memory"):
        engine.finish(project.train())
    assert not project.has("corpus")
    corpus = tmp_path / "corpus.txt"
    corpus.write_text(" ||| ".join(PAIR), "utf-8")
    for command in ["align"], ["train", "-o", str(tmp_path / "a.motamot")]:
        assert run_command([*command, str(corpus)]) == 1
        assert "MOTAMOT_MEMORY" in capsys.readouterr().err
    monkeypatch.setenv("MOTAMOT_MEMORY", "lots")
    with pytest.raises(MotamotError, match="number of gigabytes"):
        engine.finish(project.train())


def test_a_project_under_a_small_limit_and_a_sampled_stand_in_still_translates(monkeypatch):
    monkeypatch.setattr("engine.project.training.tuning.STAND_IN_WORDS", 3_000)
    monkeypatch.setattr("engine.project.training.tuning.MOST_WORDS", 400)
    project = engine.train(engine.starter_corpus(), decoders=["phrase"], size_limit=0.01)
    assert len(project["phrases"]) <= 10_000
    assert project["phrase_weights"].curve
    test = engine.starter_test_set()
    written = engine.translate(project, "\n".join(test.source[:40])).split("\n")
    assert sum(map(str.__eq__, written, test.target, strict=False)) >= 3
    project = project.changed(iterations=len(project["model1"].history) + 1)
    fresh = project.changed(model1=None)
    for each in project, fresh:  # a trimmed Model 1 cannot be trained on
        engine.finish(each.train([], ["model1"]))
    assert project["model1"].history == fresh["model1"].history


def test_an_unusable_scratch_folder_is_found_before_training(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MOTAMOT_MEMORY", "8")
    monkeypatch.setenv("MOTAMOT_SCRATCH", str(tmp_path / "file" / "folder"))
    assert "Cannot write scratch data" in refusal(EUROPARL)


def test_the_estimate_for_aligning_follows_the_aligner(monkeypatch):
    monkeypatch.setattr(Size, "of", lambda _, settings: replace(EUROPARL, settings=settings))
    monkeypatch.setenv("MOTAMOT_MEMORY", "5")
    assert engine.align_words([PAIR])
    with pytest.raises(MotamotError, match="GB of memory"):
        engine.align_words([PAIR], aligner="diagonal")
