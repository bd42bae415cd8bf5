import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.checks import DamagedRecordError
from engine.corpus.lines import Lines

texts = st.lists(st.text("aé原😀 \r", max_size=4), max_size=8).map(tuple)


@given(texts, st.slices(8))
def test_lines_read_like_a_tuple(text, chosen):
    lines = Lines.of(iter(text))
    assert tuple(lines) == text
    assert [lines[n] for n in range(-len(text), len(text))] == [*text, *text]
    assert lines[chosen] == text[chosen]
    assert lines == text
    assert lines != (*text, "")
    with pytest.raises(IndexError):
        lines[len(text)]


@given(texts, texts, st.integers(0, 9), st.integers(0, 9), st.integers(1, 90))
def test_parts_and_batches_are_runs_of_the_whole(one, other, first, count, size):
    lines, text = one + Lines.of(other), one + other
    assert tuple(lines.part(first, first + count)) == text[first : first + count]
    assert tuple(line for batch in lines.batches(size) for line in batch) == text


def test_a_line_end_inside_a_line_shifts_no_line():
    assert list(Lines.of(["a\nb", "", "c\n"])) == ["a b", "", "c "]


def test_stored_bytes_are_only_data():
    assert list(Lines(np.frombuffer(b"a\xff\n", np.uint8))) == ["a\ufffd"]
    with pytest.raises(DamagedRecordError):
        Lines(np.frombuffer(b"a\nb", np.uint8)).check()
