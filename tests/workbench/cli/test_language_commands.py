import json
from pathlib import Path

import pytest


@pytest.fixture
def motamot(motamot):
    """In a folder with a project that was imported."""
    Path("ttable.txt").write_text("the le 0.9\ncat chat 0.5\nsleeps dort 1\n")
    Path("text.en").write_text("The cat sleeps.\nThe dog sleeps.\nThe cat eats.\n")
    assert "ready for: vdd, ncd" in motamot("import ttable.txt text.en -o p.motamot").err
    return motamot


def test_a_sentence_is_shown_word_by_word(motamot):
    lines = motamot("lm p.motamot 'The cat purrs.'").out.splitlines()
    assert [line.split()[0] for line in lines[1:6]] == ["the", "cat", "purrs", ".", "</s>"]
    assert "(unknown word)" in lines[3]
    assert lines[-1].startswith("next: </s>")


def test_an_ngram_in_json(motamot):
    found = json.loads(motamot("lm p.motamot the cat --ngram --bigram --json -n 1").out)
    assert [word["context"] for word in found["words"]] == [[], ["the"]]
    assert found["log_probability"] == sum(word["log_probability"] for word in found["words"])
    assert len(found["next"]) == 1


def test_the_model_is_exported_as_arpa(motamot):
    assert motamot("export p.motamot arpa").out.startswith("\\data\\\nngram 1=9\n")
