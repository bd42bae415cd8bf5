import os
import threading
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# Seeded, and without a deadline: the first example waits for the compiler.
settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True)
settings.load_profile("quick")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora, which is no part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the real corpora are not in ../shared/data")
    return SHARED_DATA


@pytest.fixture(params=[1, 3], ids="{} threads".format)
def threads(request, monkeypatch):
    monkeypatch.setenv("MOTAMOT_THREADS", str(request.param))
    return request.param


@pytest.fixture(autouse=True)
def no_leaked_thread():
    before = set(threading.enumerate())
    yield
    leaked = set(threading.enumerate()) - before
    assert not [thread for thread in leaked if not isinstance(thread, threading._DummyThread)]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """Tests leave the checkpoint of a person's unsaved project alone."""
    monkeypatch.setattr(
        "engine.project.training.checkpoints.user_cache_path", lambda name: tmp_path / name
    )
    monkeypatch.setenv("MOTAMOT_SCRATCH", str(tmp_path.parent))
