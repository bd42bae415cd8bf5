"""Every example of the manual runs, in order, in a folder with the files that it names."""

import io
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import engine
from tests.assist.documents.samples import sample
from tests.corpus.opus_server import opus  # noqa: F401
from tests.manual import PAGES, ROOT, blocks
from workbench.cli import run_command

NOT_OURS = ("make ", "pip ", "dask ", ".venv/bin/python -m pip ")
STARTER = engine.starter_corpus()
PAIRS = list(zip(STARTER.source, STARTER.target, strict=True))


def texts():
    corpus, dev, test = PAIRS[:1_000:5], PAIRS[1:1_000:50], PAIRS[2:1_000:25]
    parts = {"corpus": corpus, "europarl": corpus, "big": corpus, "dev": dev, "test": test}
    for name, pairs in parts.items():
        yield f"{name}.fr", [source for source, _ in pairs]
        yield f"{name}.en", [target for _, target in pairs]
    yield "other.en", [target.lower() for _, target in test]
    yield "pairs.tsv", map("\t".join, corpus)
    yield "corpus.bars", map(" ||| ".join, corpus)
    yield "corpus.gold", ["0-0 1?1"]
    yield "corrections.tsv", ["Le hérisson est dans le jardin.\tThe hedgehog is in the garden."]
    yield "letter.txt", ["Mon frère a une voiture rouge."]
    yield "my.rules", blocks("formats/rules.md", "rules")
    lexicon = (ROOT / "resources/starter/pronunciations.tsv").read_text("utf-8").splitlines()
    yield "fre_train.tsv", lexicon[::3]
    yield "fre_dev.tsv", lexicon[1::30]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, lines in texts():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    for name, like in {
        "report.docx": "a.docx",
        "film.srt": "a.srt",
        "messages.pot": "a.po",
    }.items():
        (folder / name).write_bytes(sample(like))
    engine.finish(engine.train(STARTER).save(folder / "my.motamot"))
    return folder


@pytest.fixture
def shell(files, tmp_path, monkeypatch, capsys, qapp, opus):  # noqa: F811
    """Runs a line with `echo TEXT |`, `<` and `>` in this process, and gives what it printed."""
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "reader"))
    # The manual's scheduler is imaginary; tests/core/test_cluster.py has a real one.
    monkeypatch.setattr(engine.Cluster, "__enter__", lambda cluster: cluster)
    monkeypatch.setattr(engine.Cluster, "__exit__", lambda *_: None)

    def run(line):
        words, piped = shlex.split(line, comments=True), b""
        if words[0] == "echo":
            _, text, _, *words = words
            piped = f"{text}\n".encode()
        ends = {}
        while words[-2] in ("<", ">"):
            *words, sign, ends[sign] = words
        piped = Path(ends["<"]).read_bytes() if "<" in ends else piped
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        assert words[0] == "motamot"
        status = run_command(words[1:])
        printed = capsys.readouterr()
        assert status == 0, f"{line}\n{printed.err}"
        if ">" in ends:
            Path(ends[">"]).write_text(printed.out, "utf-8")
        return printed.out

    return run


def without_figures(text):
    """They may differ in the last place on another processor."""
    return re.sub(r"\d+", "0", text)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh|console")])
def test_the_commands_run_and_print_what_is_shown(page, shell):
    for block in blocks(page, "sh|console"):
        if block.startswith("$ "):
            for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
                assert without_figures(shell(line)) == without_figures(shown)
        else:
            for line in block.replace("\\\n", "").splitlines():
                if not line.startswith(NOT_OURS):
                    shell(line)


@pytest.mark.usefixtures("shell")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_python_runs_or_stands_in_the_file_that_it_names(page):
    names = {"engine": engine}
    for block in blocks(page, "python"):
        if quoted := re.fullmatch(r"# (\S+\.py)\n(.*)", block, re.S):
            assert quoted[2] in (ROOT / quoted[1]).read_text("utf-8")
        else:
            exec(block, names)


def test_the_sample_files_are_read(shell):
    (synonyms,), (graph,) = (blocks("formats/other-files.md", kind) for kind in ("synonyms", "plf"))
    Path("synonyms.txt").write_text(synonyms, "utf-8")
    Path("graph.plf").write_text(graph, "utf-8")
    shell("motamot train pairs.tsv --synonyms synonyms.txt --decoders word -o p.motamot")
    assert "car" in shell("echo 'une bagnole' | motamot translate p.motamot")
    assert "bread" in shell("motamot translate my.motamot graph.plf --plf")


@pytest.mark.parametrize(
    ("decoder", "source", "translation"),
    [
        ("vdd", "La voiture de mon père est rouge.", "The car of my father is red."),
        ("phrase", "La voiture de mon père est rouge.", "My father's car is red."),
    ],
)
def test_the_tutorial_quotes_the_decoders(files, decoder, source, translation):
    tutorial = " ".join(PAGES["tutorial.md"].split())
    assert f"> {source}" in tutorial
    assert f"*{translation}*" in tutorial
    assert engine.translate(files / "my.motamot", source, decoder) == translation
