import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

import engine
from engine import MotamotError, Project, finish
from engine.project.storage import results
from engine.project.storage.file import require_savable

TEXT = "Un chien dort. Le chat mange."


def everything(path):
    """All that a user can get out of the file."""
    project = Project.open(path)
    translations = [engine.translate(project, TEXT, name) for name in ("vdd", "ncd")]
    return translations, project.settings, project["bitext"], project.edits.everything()


def test_a_saved_project_comes_back_whole(project, saved):
    translations, settings, bitext, _ = everything(saved)
    assert translations == [engine.translate(project, TEXT, name) for name in ("vdd", "ncd")]
    assert (settings, bitext) == (project.settings, project["bitext"])


def test_long_texts_and_arrays_come_back_across_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "CHUNK_BYTES", 1000)
    project = Project.create(engine.starter_corpus(), extra_text=("a\nb", *"cdefghijklmnopqrstuv"))
    finish(project.save(tmp_path / "p.motamot"))
    opened = Project.open(tmp_path / "p.motamot")
    assert (opened["bitext"], opened["extra_text"]) == (project["bitext"], project["extra_text"])


def test_unsaved_follows_changes_and_saves(project, tmp_path):
    assert project.unsaved
    finish(project.save(tmp_path / "p.motamot"))
    assert not project.unsaved
    assert not Project.open(project.path).unsaved
    assert project.changed(cutoff=0.1).unsaved


def test_saving_under_a_new_name_copies_what_was_never_read(saved, tmp_path):
    project = Project.open(saved)
    project.edits.change("note", {"a": 1})
    finish(project.save(tmp_path / "copy.motamot"))
    assert everything(tmp_path / "copy.motamot") == everything(saved)


def test_edits_outlive_retraining_and_other_programs(saved):
    one, other = Project.open(saved), Project.open(saved)
    one.edits.change("note", {"first": [1]})
    other.edits.change("note", {"second": "é"})
    retrained = engine.train([("a", "b")], decoders=["vdd"])
    retrained.edits.change("note", {"third": None})
    finish(retrained.save(saved))
    assert one.edits.all("note") == {"first": [1], "second": "é", "third": None}
    with pytest.raises(MotamotError, match="Another program has retrained"):
        one["model1"]


def test_a_cancelled_save_changes_nothing(saved, tmp_path):
    before = saved.read_bytes()
    for path in (saved, tmp_path / "new.motamot"):
        job = Project.create(engine.starter_corpus()).save(path)
        next(job)
        job.close()
    assert saved.read_bytes() == before
    assert list(tmp_path.iterdir()) == [saved]


KILLED_SAVE = """
import os, sys, engine
lines = tuple(f"{n} " * 200 for n in range(20_000))
job = engine.Project.create(engine.Bitext(lines, lines)).save(sys.argv[1])
for _ in range(25): next(job)
os._exit(9)
"""


def test_a_save_killed_half_way_leaves_the_earlier_file_whole(saved):
    before, size = everything(saved), saved.stat().st_size
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_SAVE, saved], cwd=Path(__file__).parents[2]
    )
    assert killed.returncode == 9
    assert saved.stat().st_size > size  # the kill did come in the middle of writing
    assert everything(saved) == before


def test_a_full_disk_is_named_and_costs_nothing(saved, monkeypatch):
    def connect_with_little_room(*arguments, connect=sqlite3.connect, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")  # no page more than the file has
        return database

    before = everything(saved)
    monkeypatch.setattr(sqlite3, "connect", connect_with_little_room)
    with pytest.raises(MotamotError, match="no room on the disk"):
        finish(Project.create(engine.starter_corpus()).save(saved))
    assert everything(saved) == before


@pytest.mark.parametrize("kept", [0, 0.001, 0.3, 0.6, 0.99])
def test_a_truncated_file_gets_one_line(saved, kept):
    data = saved.read_bytes()
    saved.write_bytes(data[: int(kept * len(data))])
    with pytest.raises(MotamotError, match=r"damaged or cut short|not a Motamot project"):
        everything(saved)


def test_a_damaged_byte_gives_an_error_or_changes_nothing(saved):
    Project.open(saved).edits.change("note", {"a": 1})
    data, expected = saved.read_bytes(), everything(saved)
    used = [place for place, byte in enumerate(data) if byte]
    refused = 0
    for place in random.Random(1).sample(used, 300):
        saved.write_bytes(data[:place] + bytes([data[place] ^ 0x11]) + data[place + 1 :])
        try:
            assert everything(saved) == expected
        except MotamotError:
            refused += 1
    assert refused > 100


def test_an_index_out_of_range_never_reaches_a_kernel(project, tmp_path):
    model = project["model1"]
    wild = replace(model, reverse=replace(model.reverse, given=model.reverse.given + 10**6))
    finish(project.changed(model1=wild).save(tmp_path / "p.motamot"))
    with pytest.raises(MotamotError, match="damaged"):
        Project.open(tmp_path / "p.motamot").decoder("vdd")


def test_a_newer_format_is_refused(saved):
    with closing(sqlite3.connect(saved)) as database:
        database.execute("PRAGMA user_version = 999")
    with pytest.raises(MotamotError, match="newer Motamot"):
        Project.open(saved)


@pytest.mark.parametrize("content", ["x", "le chat\tthe cat\n" * 50])
def test_another_kind_of_file_is_never_overwritten(project, tmp_path, content):
    (path := tmp_path / "corpus.tsv").write_text(content)
    for attempt in (lambda: require_savable(path), lambda: finish(project.save(path))):
        with pytest.raises(MotamotError, match="not a Motamot project"):
            attempt()
    assert path.read_text() == content


def test_records_that_were_never_made_together_are_refused(tmp_path):
    test = engine.starter_test_set()
    pairs = list(zip(test.source, test.target, strict=True))
    small, large = (engine.train(pairs[:count], tuner="none") for count in (4, 30))
    stages = [stage.name for stage in small.plan() if not stage.name.endswith("_weights")]
    for name, (own, other) in product(stages, [(small, large), (large, small)]):
        mixed = Project(own.settings, own._results.values())
        mixed.adopt(name, other[name], 0)
        finish(mixed.save(tmp_path / "mixed.motamot"))
        opened = Project.open(mixed.path)
        with pytest.raises(MotamotError, match="damaged"):
            [*map(opened.decoder, opened.decoders), opened["alignment"]]
        mixed.path.unlink()
