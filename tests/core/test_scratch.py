import errno
import io
import mmap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core import scratch
from engine.core.memory import release_memory
from engine.core.scratch import paged_zeros, piled


def is_mapped(array):
    while isinstance(array, np.ndarray):
        array = array.base
    return isinstance(getattr(array, "obj", array), mmap.mmap)


@given(st.lists(st.lists(st.integers(-9, 9))), st.integers(0, 60))
def test_a_pile_holds_its_pieces_wherever_they_lie(pieces, memory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scratch, "MEMORY_BYTES", memory)
        array = piled(map(np.array, pieces), np.int32)
    assert array.tolist() == [item for piece in pieces for item in piece]
    assert array.dtype == np.int32
    assert is_mapped(array) == (array.nbytes > memory)


def test_a_paged_array_keeps_what_is_written_and_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setattr(scratch, "MEMORY_BYTES", 0)
    monkeypatch.setenv("MOTAMOT_SCRATCH", str(tmp_path))
    array = paged_zeros(5000, np.int32)
    array[::7] = 3
    release_memory()
    assert is_mapped(array)
    assert array.tolist() == [0 if place % 7 else 3 for place in range(5000)]
    assert not list(tmp_path.iterdir())


def test_without_a_folder_it_stays_in_memory(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(scratch, "MEMORY_BYTES", 0)
    monkeypatch.setenv("MOTAMOT_SCRATCH", str(tmp_path / "file"))
    assert piled([np.arange(3), np.arange(2)], np.int32).tolist() == [0, 1, 2, 0, 1]


@pytest.mark.parametrize("room", [0, 5, 12, 15])
def test_a_disk_that_fills_up_loses_nothing(monkeypatch, tmp_path, room):
    class Filling(io.FileIO):
        def write(self, data):
            if self.tell() == room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data[: room - self.tell()])

    monkeypatch.setattr(scratch, "MEMORY_BYTES", 0)
    monkeypatch.setattr(scratch, "scratch_file", lambda buffering: Filling(tmp_path / "f", "w+"))
    assert piled(np.arange(9).reshape(3, 3), np.int32).tolist() == list(range(9))
