import json
from pathlib import Path

import polib
import pytest

from tests.assist.documents.samples import sample
from tests.workbench.cli.test_commands import ENGLISH, FRENCH

RULE = "after hound: We say hound.\n  dog -> hound\n"


@pytest.fixture
def run(motamot):
    Path("c.fr").write_text(FRENCH)
    Path("c.en").write_text(ENGLISH)
    motamot("train c.fr c.en -o p.motamot --decoders vdd --source-language fr --target-language en")
    Path("mine.rules").write_text(RULE)
    return motamot


def test_rules_are_set_listed_switched_and_left_out(run):
    run("rules set p.motamot mine.rules")
    assert run("rules show p.motamot").out == RULE
    assert json.loads(run("rules list p.motamot --json").out)[-1]["on"] == "vdd"
    assert run("translate p.motamot", b"Le chien dort.").out == "The hound sleeps.\n"
    assert run("translate p.motamot --no-rules", b"Le chien dort.").out == "The dog sleeps.\n"
    run("rules off p.motamot hound --decoders ncd,word")
    assert run("translate p.motamot", b"Le chien dort.").out == "The hound sleeps.\n"
    run("rules off p.motamot hound")
    assert run("translate p.motamot", b"Le chien dort.").out == "The dog sleeps.\n"
    assert "Did you mean hound?" in run("rules on p.motamot hund", status=1).err


def test_a_mistake_names_the_file_and_the_line(run):
    Path("mine.rules").write_text(RULE + "  cat -> $2\n")
    assert (
        "mine.rules, line 3: $2 names no word"
        in run("rules set p.motamot mine.rules", status=1).err
    )


def test_rules_are_previewed_and_tested_before_they_are_set(run):
    out = run("rules preview p.motamot --rules mine.rules", b"Le chien dort.").out
    assert "hound       the hound sleeps ." in out
    rows = json.loads(run("rules test p.motamot c.fr c.en --rules mine.rules --json").out)
    (hound,) = (row for row in rows if row["rule"] == "hound")
    assert hound["change"] < 0
    assert [each["line"] for each in hound["sentences"]] == [1, 3]
    assert (
        "A hound eats." in run("rules test p.motamot c.fr c.en --rules mine.rules --show hound").out
    )
    assert run("rules show p.motamot").out == ""


def test_a_document_comes_out_as_a_document(run):
    for name in ("a.po", "a.srt", "a.docx", "a.txt"):
        Path(name).write_bytes(sample(name))
    assert "marked for review" in run("translate p.motamot a.po -o b.po").err
    assert len(polib.pofile("b.po").fuzzy_entries()) == 4
    assert not polib.pofile(run("translate p.motamot a.po --final").out).fuzzy_entries()
    assert (
        "00:00:06,000\n- The dog eats.\n"
        in run("translate p.motamot --format srt", sample("a.srt")).out
    )
    run("translate p.motamot a.txt -o b.txt")
    assert (
        Path("b.txt").read_bytes().startswith(b"  The cat sleeps. The dog eats.\r\n\r\n\t- A cat")
    )
    assert "-o OUT.docx" in run("translate p.motamot a.docx", status=2).err
    assert "never overwritten" in run("translate p.motamot a.docx -o ./a.docx", status=1).err
    assert Path("a.srt").read_bytes() == sample("a.srt")
    assert "cannot be written" in run("translate p.motamot a.srt -o no/b.srt", status=1).err


def test_a_tokenized_project_writes_a_line_of_tokens_for_each_line(run):
    run("train c.fr c.en -o t.motamot --decoders vdd --tokenized")
    run("translate t.motamot c.fr -o out.txt")
    assert Path("out.txt").read_text() == run("translate t.motamot c.fr").out
    run("translate t.motamot c.fr -o c.fr", status=1)
