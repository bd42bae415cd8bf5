"""Keep a project of the present format: `python -m tests.project.formats.make_sample`.

Run it once for each new format number. The samples of earlier formats never change.
"""

import contextlib
import lzma
import tempfile
from pathlib import Path

import engine
from engine import finish
from engine.evaluate.alignment_error import GoldPair
from engine.project.aligning.gold import write_labels
from engine.project.storage.database import FORMAT_VERSION
from workbench.cli import run_command

PAIRS = [
    ("Le chat dort.", "The cat sleeps."),
    ("Le chien dort.", "The dog sleeps."),
    ("Le chat mange.", "The cat eats."),
    ("Un chien mange.", "A dog eats."),
    ("Un chat.", "A cat."),
]


def make(path):
    test = engine.bitext_of([("Un chat mange.", "A cat eats.")])
    dev = engine.bitext_of([("Un chien dort.", "A dog sleeps.")])
    project = engine.train(
        PAIRS, dev=dev, test=test, source_language="fr", target_language="en", extra_text=("Hi.",)
    )
    finish(project.save(path))
    desk = engine.Desk(project)
    desk.confirm("Il pleut.", "It is pouring.")
    desk.change_terms([engine.Term("oiseau", "fowl")])
    engine.RuleBook(project).write("after hound: We say hound.\n  dog -> hound")
    engine.RuleBook(project).switch(["negation"], ["vdd"], on=False)
    write_labels(project.edits, {"pair": GoldPair(frozenset({(0, 0)}), frozenset({(1, 1)}))})
    Path("letter.txt").write_text("Un chat dort.\n", "utf-8")
    finish(engine.open_document(project, "letter.txt")).put(0, "A cat naps.")
    (document,) = engine.kept_documents(project)  # its path would name this machine's folders
    project.edits.change("documents", {document.key: document._asdict() | {"path": "letter.txt"}})
    for command in (["evaluate"], ["experiment", "cutoff"]):
        assert run_command([*command, str(path)]) == 0


if __name__ == "__main__":
    sample = Path(__file__).resolve().with_name(f"format-{FORMAT_VERSION}.xz")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        make(path := Path("sample.motamot"))
        sample.write_bytes(lzma.compress(path.read_bytes()))
