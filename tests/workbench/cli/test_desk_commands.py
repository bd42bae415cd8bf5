import json
import shlex
from pathlib import Path

import pytest

CORPUS = """Le chat dort.\tThe cat sleeps.
Le chien dort.\tThe dog sleeps.
Le chat mange.\tThe cat eats.
Un chien mange.\tA dog eats.
Un chat.\tA cat.
"""


@pytest.fixture
def on_project(motamot):
    """Runs a command on a small project. Any files that it needs are given by name."""

    def on_project(command, *arguments, status=0, **files):
        for name, text in files.items():
            Path(name.replace("_", ".")).write_text(text, encoding="utf-8")
        return motamot(shlex.join([command, "p.motamot", *arguments]), status=status)

    Path("c.tsv").write_text(CORPUS)
    languages = "--source-language fr --target-language en"
    motamot(f"train c.tsv -o p.motamot --decoders vdd {languages}")
    return on_project


def test_learned_pairs_are_used_listed_and_undone(on_project):
    pairs = "English,French\nThe wombat sleeps.,Le glorbe dort.\nA wombat.,Un glorbe.\nAlone.,\n"
    learned = on_project("learn", "new.csv", new_csv=pairs, in_txt="Le glorbe mange.\n")
    assert "Learned 2 pairs; left out: 1 with an empty side." in learned.err
    assert "Learned 0 pairs" in on_project("learn", "new.csv").err
    assert on_project("translate", "in.txt").out == "The wombat eats.\n"
    assert on_project("translate", "in.txt", "--alone").out == "The glorbe eats.\n"
    assert on_project("export", "tmx").out.count("<tu>") == 7

    key, _, origin, *pair = on_project("corrections").out.splitlines()[1].split("\t")
    assert pair == ["Un glorbe.", "A wombat."]
    assert "no" in on_project("corrections", "--undo", key, "--undo", "no", status=1).err
    assert on_project("corrections", "--undo", key).out == "Un glorbe.\tA wombat.\n"
    assert "Undid 1 correction." in on_project("corrections", "--undo-origin", origin).err
    assert on_project("translate", "in.txt").out == "The glorbe eats.\n"


def test_the_glossary_is_filled_followed_and_listed(on_project):
    on_project("glossary", "g.csv", "--keep", "chien", g_csv="chat;tomcat\ndort;naps\n")
    on_project("glossary", "--remove", "dort", "--add", "mange", "dines")
    assert on_project("glossary").out == "chat\ttomcat\nchien\nmange\tdines\n"
    translated = on_project("translate", "in.txt", in_txt="Le chat dort. Un chien mange.")
    assert translated.out == "The tomcat sleeps. A chien dines.\n"
    assert "no term “dort”" in on_project("glossary", "--remove", "dort", status=1).err
    on_project("glossary", "--replace", status=2)
    on_project("glossary", "--replace", "--keep", "Zoé")
    assert on_project("glossary").out == "Zoé\n"


def test_memory_and_concordance_mark_what_they_find(on_project):
    assert (
        on_project("memory", "Un chien boit.", "-n1").out
        == "75%\tline 4\tUn chien [mange].\tA dog eats.\n"
    )
    found = on_project("concordance", "dog", "--reverse", "--examples", "1")
    assert found.out == "2\tchien\n\tline 2\tLe [chien] dort.\tThe [dog] sleeps.\n"
    assert "Try with --reverse" in on_project("concordance", "dog").err


def test_review_puts_the_least_confident_sentence_first(on_project):
    lines = on_project("review", "in.txt", "--why", in_txt="Le chat dort.\n\nLe glorbe dort.\n").out
    assert lines.splitlines()[0].endswith("%\t3\tThe [glorbe] sleeps.")
    assert "no translation" in lines.splitlines()[1]
    first, second = map(
        json.loads, on_project("review", "in.txt", "--json", "--in-order").out.splitlines()
    )
    assert first["confidence"] > second["confidence"]
    assert second["suspects"][0]["span"] == [4, 10]
