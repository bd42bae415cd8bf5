"""What a user saved with any release opens, whole."""

import lzma
from pathlib import Path

import pytest

import engine
from engine import finish
from engine.project.aligning.gold import read_labels
from engine.project.storage.database import FORMAT_VERSION


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_project_of_each_format_opens_whole(version, tmp_path):
    sample = Path(__file__).with_name(f"format-{version}.xz")
    (path := tmp_path / "old.motamot").write_bytes(lzma.decompress(sample.read_bytes()))
    project = engine.Project.open(path)

    assert project.decoders == ["vdd", "ncd", "word", "ibm3", "tuple", "phrase"]
    assert all(project[stage.name] is not None for stage in project.plan())
    assert [len(project[name]) for name in ("bitext", "dev", "test", "extra_text")] == [5, 1, 1, 1]
    for decoder in project.decoders:
        lines = engine.translate(project, "Il pleut.\nUn chien.\nUn oiseau.", decoder).split("\n")
        assert (lines[0], "hound" in lines[1], "fowl" in lines[2]) == ("It is pouring.", True, True)

    assert read_labels(project.edits) == {"pair": ({(0, 0)}, {(1, 1)})}
    assert len(engine.kept_runs(project)) == 6
    assert project.edits.keys("experiment") == ["cutoff"]
    work = finish(engine.resume_document(project, *engine.kept_documents(project)))
    assert [target.text for target in work.targets()] == ["A cat naps."]
