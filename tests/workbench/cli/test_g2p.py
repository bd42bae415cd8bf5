import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from workbench.cli.g2p import training

LINES = (files("resources") / "starter/pronunciations.tsv").read_text("utf-8").splitlines(True)
TRAIN = "train train.tsv --dev dev.tsv -o fr.g2p --epochs 3"


@pytest.fixture
def motamot(motamot):
    Path("train.tsv").write_text("".join(LINES[::3]), "utf-8")
    Path("dev.tsv").write_text("".join(LINES[1::30]), "utf-8")
    return lambda line, *more, **named: motamot(f"g2p {line}", *more, **named)


def test_train_apply_and_score(motamot):
    trained = motamot(TRAIN)
    assert (trained.out, trained.err.count("dev accuracy")) == ("", 3)

    answers = motamot("apply fr.g2p", "Matin\r\n\n日本\nbouton")
    assert answers.out == "Matin\tm a t ɛ̃\n\n日本\t\nbouton\tb u t ɔ̃\n"
    assert "“日” “本”" in answers.err
    ranked = [line.split("\t") for line in motamot("apply fr.g2p -n 2", "ville").out.splitlines()]
    assert float(ranked[0][2]) > float(ranked[1][2])

    said = motamot("apply fr.g2p dev.tsv").out.splitlines(True)
    wrong = sum(ours != right for ours, right in zip(said, LINES[1::30], strict=True))
    scores = json.loads(motamot("score fr.g2p dev.tsv --json --errors").out)
    assert scores["word_error"] == pytest.approx(100 * wrong / len(said))
    assert len(scores["errors"]) == wrong > 0
    assert f"({wrong} of {len(said)} words)" in motamot("score fr.g2p dev.tsv").out


def test_a_stopped_training_spares_the_old_model_and_resumes(motamot, monkeypatch):
    motamot(TRAIN)
    before = Path("fr.g2p").read_bytes()

    def interrupt(text):
        if text.startswith("epoch 2"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(training, "note", interrupt)
        motamot(TRAIN, status=130)
    assert Path("fr.g2p").read_bytes() == before
    Path("other.tsv").write_text("да\td a\n", "utf-8")
    refused = motamot(TRAIN.replace("train.tsv", "other.tsv") + " --resume", status=1)
    assert "another model or lexicon" in refused.err
    motamot(f"{TRAIN} --resume")
    assert not Path("fr.g2p.checkpoint").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train train.tsv -o train.tsv", "is not a pronunciation model"),
        ("train train.tsv -o no/fr.g2p", "cannot be written"),
        ("train absent.tsv -o fr.g2p", "no file absent.tsv"),
        ("train train.tsv -o fr.g2p --resume", "to resume"),
        ("apply train.tsv", "is not a pronunciation model"),
        ("apply absent.g2p", "no model absent.g2p"),
    ],
)
def test_a_mistake_is_explained(motamot, line, cause):
    assert cause in motamot(line, status=1).err


def test_without_torch_the_ngram_works_and_the_rest_say_what_to_do(motamot):
    script = f"""
import sys
sys.modules["torch"] = None
from workbench.cli import run_command
assert run_command("g2p {TRAIN}".split()) == 0
assert run_command("g2p {TRAIN} --model lstm".split()) == 1
"""
    root = str(Path(__file__).parents[3])
    script = f"import sys; sys.path.insert(0, {root!r}){script}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "make neural" in done.stderr
