import subprocess
import sys
from pathlib import Path

import pytest

from workbench.cli import COMMANDS

MAIN = Path(__file__).parents[3] / "main.py"
FRENCH = "Le chat dort.\nLe chien dort.\nLe chat mange.\nUn chien mange.\n\nUn chat.\n"
ENGLISH = "The cat sleeps.\nThe dog sleeps.\nThe cat eats.\nA dog eats.\nAlone.\nA cat.\n"


@pytest.fixture
def motamot(motamot):
    """In a folder that holds a small corpus."""
    Path("c.fr").write_text(FRENCH)
    Path("c.en").write_text(ENGLISH)
    return motamot


@pytest.fixture
def trained(motamot):
    return motamot("train c.fr c.en -o p.motamot --decoders vdd,NCD --iterations 7")


def test_training_reports_each_pass_and_the_pairs_left_out(trained):
    assert trained.out == ""
    assert trained.err.count("log-likelihood") == 7
    assert "6 pairs; left out of training: 1 empty" in trained.err


@pytest.mark.usefixtures("trained")
class TestATrainedProject:
    @pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
    def test_translate_gives_a_line_for_each_line(self, motamot, end):
        text = end.join(["Un chat dort. Le chien mange.", "", "Zoé"]).encode()
        Path("in.txt").write_bytes(text)
        expected = "A cat sleeps. The dog eats.\n\nZoé\n"
        assert motamot("translate p.motamot --decoder vdd", text).out == expected
        assert motamot("translate p.motamot in.txt --decoder vdd").out == expected

    def test_a_pipe_in_another_encoding_is_refused_until_it_is_named(self, motamot):
        text = "Zoé dort\n".encode("cp1252")
        assert "--encoding" in motamot("translate p.motamot", text, status=1).err
        assert motamot("translate p.motamot --encoding cp1252", text).out == "Zoé sleeps\n"

    def test_lexicon_looks_both_ways(self, motamot):
        assert motamot("lexicon p.motamot Chat -n 1").out.startswith("Chat\tcat\t0.")
        assert motamot("lexicon p.motamot dog -n 1 --reverse").out.startswith("dog\tchien\t0.")
        assert "not among the source words" in motamot("lexicon p.motamot dog").err
        assert "with --reverse" in motamot("lexicon p.motamot dog").err
        assert "--reverse" not in motamot("lexicon p.motamot zzz").err

    def test_export_writes_the_table(self, motamot):
        assert "\ncat chat 0." in motamot("export p.motamot ttable").out

    def test_a_truncated_project_gets_one_line(self, motamot):
        Path("cut.motamot").write_bytes(Path("p.motamot").read_bytes()[:70_000])
        assert "cut short" in motamot("translate cut.motamot", status=1).err

    def test_a_pipe_is_answered_line_by_line_and_may_close_early(self):
        command = [sys.executable, MAIN, "translate", "p.motamot"]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(command, bufsize=0, **pipes) as process:
            process.stdin.write(b"Un chat\n")
            assert process.stdout.readline().strip() == b"A cat"
            process.stdout.close()
            process.stdin.write(b"Un chien\n")
            process.stdin.close()
            assert process.stderr.read() == b""


def test_a_tokenized_project_translates_tokens_unless_told_raw(motamot):
    Path("t.tsv").write_text("le chat .\tthe cat .\nle chien\tthe dog\nchat\tcat\nchien .\tdog .\n")
    motamot("train t.tsv -o p.motamot --tokenized --decoders vdd")
    assert motamot("translate p.motamot", b"Le chat.\nle chat .").out == "Le chat.\nthe cat .\n"
    assert motamot("translate p.motamot --raw", b"Le chat.").out == "The cat.\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "bad.fr"),
        (b"", "empty"),
        (bytes(range(256)) * 20, "bad.fr"),
        (b"un\ndeux\n", "2 lines"),
    ],
    ids=["missing", "empty", "binary", "mismatched"],
)
def test_a_bad_corpus_gets_one_line_and_leaves_no_file(motamot, content, cause):
    if content is not None:
        Path("bad.fr").write_bytes(content)
    (line,) = motamot("train bad.fr c.en -o p.motamot", status=1).err.splitlines()
    assert cause in line
    assert not Path("p.motamot").exists()


@pytest.mark.parametrize(
    "line",
    [
        "tarin c.fr",
        "train c.fr c.en",
        "train c.fr c.en -o p --decoders best",
        "train c.fr c.en -o p --iterations 0",
        "translate p --encoding klingon",
        "train - -o p --dev -",
        "align - --gold -",
    ],
)
def test_a_wrong_call_exits_with_2(motamot, line):
    assert "Error:" in motamot(line, status=2).err


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_explains_itself(motamot, command):
    assert motamot(f"{command} --help").out.startswith(f"Usage: motamot {command}")


def test_the_demo_scores_each_decoder_well(motamot):
    table = motamot("demo").out.split("F-score   BLEU\n")[1].splitlines()
    assert len(table) >= 2
    assert all(float(row.split()[-2]) > 0.5 for row in table)
