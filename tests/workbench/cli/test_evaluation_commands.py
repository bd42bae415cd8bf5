import csv
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine import finish


@pytest.fixture
def motamot(motamot, starter_project, qapp):
    """In a folder with a project, a test set and an outside output."""
    project, test = starter_project.changed(test=None), starter_project["test"]
    project.edits = type(project.edits)()
    finish(project.save("p.motamot"))
    outside = ["", "<b>bold</b> &amp; plain", *test.target[2:]]
    for name, lines in {"t.fr": test.source, "t.en": test.target, "out.en": outside}.items():
        Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def printed(line, stdin=b"", status=0):
        out, err = motamot(line, stdin, status)
        return err if status else out

    return printed


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_score_equals_sacrebleus_command_line(motamot):
    Path("vdd.en").write_text(motamot("translate p.motamot t.fr --decoder vdd"), encoding="utf-8")
    peer = "-m sacrebleu t.en out.en -i vdd.en -m bleu chrf ter -b -w 6"
    expected = json.loads(subprocess.check_output([sys.executable, "-X", "utf8", *peer.split()]))
    scores = json.loads(motamot("score - t.en out.en --json --ter", Path("vdd.en").read_bytes()))
    assert [scores[name] for name in ("bleu", "chrf", "ter")] == pytest.approx(expected)
    assert 0 < scores["clipped_f"] <= scores["f"] < 1


@pytest.mark.parametrize("separator", ["\t", " ||| "])
def test_a_file_of_pairs_is_no_reference(motamot, separator):
    sides = (Path(name).read_text("utf-8").splitlines() for name in ("t.fr", "t.en"))
    Path("pairs").write_text("\n".join(map(separator.join, zip(*sides, strict=True))), "utf-8")
    for line in ("score out.en pairs", "evaluate --reference pairs --system out.en"):
        assert "pairs has several columns" in motamot(line, status=1)


def test_a_report_without_a_project_refuses_what_needs_one(motamot):
    line = "report --reference t.en --system out.en -o r.html --words chat"
    assert "need a PROJECT" in motamot(line, status=2)


def test_score_by_sentence_and_under_a_limit(motamot):
    lines = motamot("score out.en t.en --per-sentence").splitlines()
    assert lines[0].split() == ["line", "f", "precision", "recall", "clipped_f", "bleu", "chrf"]
    assert [float(value) for value in lines[1].split()] == [1, 0, 0, 0, 0, 0, 0]
    assert [float(value) for value in lines[3].split()] == [3, 1, 1, 1, 1, 100, 100]
    short = json.loads(
        motamot("score out.en t.en --tokenized --max-length 5 --per-sentence --json")
    )
    wanted = Path("out.en").read_text("utf-8").splitlines()
    assert [row["line"] for row in short["per_sentence"]] == [
        number for number, line in enumerate(wanted, 1) if len(line.split()) <= 5
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_scores_alike_however_it_was_saved(motamot, encoding):
    Path("saved.fr").write_text(Path("t.fr").read_text("utf-8"), encoding, "replace", "\r\n")
    assert json.loads(motamot("score saved.fr t.fr --json"))["chrf"] > 99.9


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("score - t.en", 1, "Standard input"),
        ("score - -", 2, "Only one file"),
        ("score absent t.en", 1, "absent"),
        ("evaluate p.motamot", 1, "no test set"),
        ("evaluate t.fr t.en", 2, "--system"),
        ("evaluate p.motamot t.fr t.en --run 4", 1, "no run 4"),
        ("evaluate p.motamot t.fr t.en --decoders phrase", 1, "not trained"),
        ("evaluate p.motamot t.fr t.en --json --csv", 2, "either"),
        ("report p.motamot t.fr t.en -o p.motamot", 1, ".html or .pdf"),
        ("report p.motamot t.fr t.en -o r.html --lines 9-2", 2, "475-492"),
        ("report p.motamot t.fr t.en -o r.html --lines 900-920", 1, "only 210 lines"),
    ],
)
def test_a_wrong_call_is_explained(motamot, line, status, cause):
    assert cause in motamot(line, b"one line\n", status)


def test_outside_systems_need_no_project(motamot):
    found = json.loads(
        motamot("evaluate --reference t.en --system out.en --system Echo=t.fr --json")
    )
    assert list(found["systems"]) == ["out.en", "Echo"]
    assert all(each["first"] == "out.en" and each["significant"] for each in found["differences"])
    _, echo = rows(motamot("evaluate t.fr t.en --system out.en --system t.fr --table errors --csv"))
    assert int(echo["unknown"]) > int(echo["wrong"])


def test_runs_are_kept_compared_and_forgotten(motamot):
    assert "beats" in motamot("evaluate p.motamot t.fr t.en --system out.en")
    motamot("train t.fr t.en -o p.motamot --decoders vdd --iterations 2")
    kept = rows(motamot("evaluate p.motamot --runs --csv"))
    assert [(run["decoder"], run["model"]) for run in kept] == [
        ("VDD", "earlier"),
        ("NCD", "earlier"),
    ]
    _, earlier = rows(motamot("evaluate p.motamot --run 1 --no-keep --csv"))
    assert (earlier["system"], earlier["bleu"]) == ("VDD #1 (earlier model)", kept[0]["bleu"])
    assert [run["run"] for run in json.loads(motamot("evaluate p.motamot --forget 1 --json"))] == [
        2
    ]


def test_an_experiment_gives_figures_and_a_plot(motamot):
    points = rows(
        motamot("experiment cutoff p.motamot t.fr t.en --values 0,0.4 --csv --plot c.svg")
    )
    assert [point["system"] for point in points] == ["VDD", "NCD"] * 2
    assert int(points[0]["entries"]) > 20 * int(points[2]["entries"])
    assert Path("c.svg").read_text("utf-8").count("<polyline") == 4


def test_markup_shows_as_text_in_both_reports(motamot):
    motamot(
        "report p.motamot t.fr t.en --system out.en --tokenized --experiments none"
        " -o r.html -o r.pdf"
    )
    page = Path("r.html").read_text("utf-8")
    assert "&lt;b&gt;bold&lt;/b&gt;" in page
    assert "Cutoff" not in page
    assert Path("r.pdf").read_bytes().startswith(b"%PDF")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed, so the PDF's text cannot be read")
    text = subprocess.check_output(["pdftotext", "r.pdf", "-"], encoding="utf-8")
    assert all(part in text for part in ("<b>bold</b>", "&amp;", "Errors by class"))
