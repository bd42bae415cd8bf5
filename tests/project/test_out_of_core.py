import sys

import numpy as np

from engine.core import arrays, scratch
from engine.core.jobs import finish
from engine.core.records import flatten
from engine.corpus.read import read_corpus
from engine.corpus.starter import starter_corpus
from engine.project.project import Project
from engine.project.training.pipeline import result_type
from tests.core.test_scratch import is_mapped


def trained(file):
    project = Project.create(finish(read_corpus(file)), tuner="none", extra_text=["A new line."])
    finish(project.train(["phrase", "tuple"]))
    return project


def contents(project):
    names = ["bitext", *(stage.name for stage in project.plan(["phrase", "tuple"]))]
    return {name: flatten(project[name], result_type(name), np.ndarray.tobytes) for name in names}


def test_a_corpus_on_disk_trains_and_opens_like_one_in_memory(monkeypatch, tmp_path):
    bitext, file = starter_corpus(), tmp_path / "pairs.tsv"
    file.write_text(
        "\n".join(map("{}\t{}".format, bitext.source[::9], bitext.target[::9], strict=True)),
        "utf-8",
    )
    expected = contents(trained(file))

    monkeypatch.setattr(scratch, "MEMORY_BYTES", 0)
    for module in [m for name, m in sys.modules.items() if name.startswith("engine.")]:
        if hasattr(module, "PIECE"):
            monkeypatch.setattr(module, "PIECE", 97)
    assert arrays.PIECE == 97
    project = trained(file)
    assert contents(project) == expected
    assert is_mapped(project["bitext"].source.data)
    assert is_mapped(project["training"].source.words)
    assert is_mapped(project["alignment"].links.target)

    finish(project.save(tmp_path / "saved.motamot"))
    opened = Project.open(tmp_path / "saved.motamot")
    assert contents(opened) == expected
    assert is_mapped(opened["corpus"].pairs.source.words)
