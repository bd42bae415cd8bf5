import numpy as np
import pytest

from engine.corpus import spelling
from engine.corpus.spelling import Texts, spelled_lines

EDGES = [0, 1, 0.5, 0.125, -99, 100, 1e-4, 9.9999999e-5, 0.99999999, 1e7, 1e-100, 3e-310]


@pytest.mark.parametrize("digits", [2, 3, 7])
def test_numbers_are_written_as_python_writes_them(digits):
    random = np.random.default_rng(0)
    numbers = np.append(EDGES, random.normal(size=5_000) * 10.0 ** random.integers(-12, 9, 5_000))
    lines = spelled_lines(len(numbers), lambda run: (Texts.of_numbers(numbers[run], digits),))
    assert list(lines) == [f"{number:.{digits}g}" for number in numbers]


def test_columns_make_lines_in_order(monkeypatch, threads):
    monkeypatch.setattr(spelling, "LINES_AT_ONCE", 2)
    words = Texts.of(["", "été ", "猫 "])
    pairs, numbers = np.array([[1, 2], [0, 0], [2, 0]]), np.array([0.25, np.nan, -3])

    def columns(run):
        phrases = words.take(pairs[run].ravel()).joined(np.arange(len(pairs[run]) + 1) * 2)
        return phrases, "|", Texts.of_numbers(numbers[run], 3)

    assert list(spelled_lines(3, columns)) == ["été 猫 |0.25", "|", "猫 |-3"]
