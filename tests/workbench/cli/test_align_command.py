from pathlib import Path

import pytest

import engine
from engine.align.registry import ALIGNERS

PAIRS = [
    (f"{le} {chat} {dort} .", f"{the} {cat} {sleeps} .")
    for le, the in [("le", "the"), ("un", "a")]
    for chat, cat in [("chat", "cat"), ("chien", "dog"), ("loup", "wolf")]
    for dort, sleeps in [("dort", "sleeps"), ("mange", "eats"), ("court", "runs")]
]
BARS = "".join(f"{source} ||| {target}\n" for source, target in PAIRS)
STRAIGHT = "0-0 1-1 2-2 3-3"


@pytest.fixture
def align(motamot):
    Path("c.txt").write_text(BARS)
    return lambda line, *more, **named: motamot(f"align {line}", *more, **named)


@pytest.mark.parametrize("aligner", ALIGNERS)
def test_a_line_out_for_each_line_in(align, aligner):
    odd = f"le chat ||| \n ||| the cat\n\n{'le ' * 2001}||| the\n"
    result = align(f"- --tokenized --aligner {aligner}", odd + BARS)
    lines = result.out.splitlines()
    assert lines[:4] == [""] * 4
    assert len(lines) == 4 + len(PAIRS)
    assert {"1-1", "2-2"} <= set(lines[-1].split())
    assert "No links for 1 pair" in result.err


@pytest.mark.parametrize("line", [0, 10])
@pytest.mark.parametrize("pair", ["la ||| it", "source ||| translation", "français ||| English"])
def test_a_pair_that_looks_like_a_header_keeps_its_line(align, pair, line):
    lines = BARS.splitlines()
    lines.insert(line, pair)
    out = align("- --tokenized --format pairs", "\n".join(lines)).out
    assert [row.rsplit(" ||| ", 2)[0] for row in out.splitlines()] == lines


def test_one_direction_cannot_be_symmetrized(align):
    refusal = align("c.txt --direction forward --symmetrization union", status=2)
    assert "joins two directions" in refusal.err


def test_gold_links_give_the_error_on_standard_error(align):
    Path("gold").write_text("0-0 1-1 2-2 3?3 0-1\n")
    result = align("c.txt --gold gold")
    assert result.out.splitlines()[0] == STRAIGHT
    assert "AER 12.50  precision 100.00  recall 75.00" in result.err


def test_raw_text_says_what_the_positions_count(align):
    raw = BARS.replace(" .", ".")
    assert "--format pairs" in align("-", raw).err
    first = align("- --format pairs", raw).out.splitlines()[0]
    assert first.startswith(f"le chat dort . ||| the cat sleeps . ||| {STRAIGHT} ||| 0.")


def test_a_project_aligns_scores_and_exports(align):
    project = engine.Project.create(engine.bitext_of(PAIRS))
    engine.finish(project.train((), ["alignment"]))
    engine.finish(project.save("p.motamot"))
    new = "Un Idéfix dort. ||| A Idefix sleeps.\nLe loup mange. ||| A cat runs.\n"
    assert align("- --project p.motamot", new).out.splitlines()[0] == STRAIGHT
    true, false = map(float, align("- --project p.motamot --format scores", new).out.split())
    assert true > false
    assert list(engine.EXPORTS["alignments"](project)) == [STRAIGHT] * len(PAIRS)
    assert "loup\twolf\t6\t1.0000\t1.0000" in engine.EXPORTS["dictionary"](project)
    assert engine.align_words([(["un", "loup"], ["a", "wolf"])], project) == [[(0, 0), (1, 1)]]


@pytest.mark.parametrize(
    "options", ["--project p --aligner hmm", "--symmetrization union --threshold .5"]
)
def test_options_that_clash(align, options):
    assert "leave out" in align(f"c.txt {options}", status=2).err


def test_a_project_turns_the_files_its_own_way(align):
    project = engine.train(PAIRS, decoders=["phrase"], source_language="fr", target_language="en")
    engine.finish(project.save("p.motamot"))
    Path("a.en").write_text("the cat\n")
    Path("a.fr").write_text("le chat\n")
    assert align("a.en a.fr --project p.motamot --format pairs").out.startswith("le chat |||")
