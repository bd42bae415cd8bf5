import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine import Checkpoint, Project, finish
from engine.project.training import checkpoints
from engine.project.training.stage import StageDone

SIMPLE = ["vdd", "ncd"]
KILLED_TRAINING = """
import os, sys, engine
from engine.project.training import checkpoints
checkpoints.SECONDS_AT_RISK = 0
project = engine.Project.create(engine.starter_corpus())
for progress in engine.Checkpoint(project, sys.argv[1]).train(["vdd", "ncd"]):
    if progress.stage == sys.argv[2] or progress.task == sys.argv[2] and progress.done:
        os._exit(9)
"""


@pytest.fixture(autouse=True)
def every_stage_is_kept(monkeypatch):
    monkeypatch.setattr(checkpoints, "SECONDS_AT_RISK", 0)


def stages_run(project, path):
    milestones = (progress.milestone for progress in Checkpoint(project, path).train(SIMPLE))
    return [milestone.name for milestone in milestones if isinstance(milestone, StageDone)]


@pytest.mark.parametrize(
    ("moment", "redone"),
    [
        ("language_text", ["language_text", "bigram"]),
        ("Keeping a checkpoint", ["model1", "language_text", "bigram"]),
    ],
)
def test_a_killed_training_resumes_to_the_same_result(saved, moment, redone):
    before = saved.read_bytes()
    command = [sys.executable, "-c", KILLED_TRAINING, saved, moment]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 9
    assert saved.read_bytes() == before

    resumed = Project.create(engine.starter_corpus())
    assert stages_run(resumed, saved) == redone
    straight = engine.train(engine.starter_corpus(), decoders=SIMPLE)
    assert list(engine.EXPORTS["ttable"](resumed)) == list(engine.EXPORTS["ttable"](straight))
    text = "\n".join(engine.starter_test_set().source)
    assert engine.translate(resumed, text) == engine.translate(straight, text)


def test_only_stages_with_the_same_inputs_and_settings_are_taken(project, tmp_path):
    path, bitext = tmp_path / "p.motamot", project["bitext"]
    everything = stages_run(Project.create(bitext), path)
    assert stages_run(Project.create(bitext, null=False), path) == ["model1", "bigram"]
    assert stages_run(Project.create(bitext.swapped(), null=False), path) == everything


def test_a_damaged_or_unwritable_checkpoint_costs_only_time(project, tmp_path):
    path, bitext = tmp_path / "p.motamot", project["bitext"]
    everything = stages_run(Project.create(bitext), path)
    file = Checkpoint(project, path).path
    file.write_bytes(file.read_bytes()[:40_000])
    assert stages_run(Project.create(bitext), path) == everything
    assert stages_run(Project.create(bitext), file / "p.motamot") == everything


def test_a_short_training_writes_nothing(project, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "SECONDS_AT_RISK", 1e9)
    finish(Checkpoint(Project.create(project["bitext"]), tmp_path / "p.motamot").train(SIMPLE))
    assert list(tmp_path.iterdir()) == []
