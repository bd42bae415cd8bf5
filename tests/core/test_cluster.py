"""On a real cluster of two worker processes, which listens on this machine alone."""

import socket
from contextlib import contextmanager

import numpy as np
import psutil
import pytest

import engine
from engine.align import blocks, word_index
from engine.core import cluster as clustering
from engine.core.cluster import Cluster
from engine.core.errors import MotamotError
from engine.core.records import flatten
from engine.core.shards import spread
from engine.decode import batches
from engine.project.training.pipeline import result_type
from engine.units import linked
from workbench.cli import run_command

distributed = pytest.importorskip("distributed")


@contextmanager
def local_cluster(workers):
    with distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",  # of its bare status routes: any free port
        scheduler_kwargs={"dashboard": False},
    ) as local:
        yield local


@pytest.fixture(scope="module")
def address():
    with local_cluster(2) as local:
        yield local.scheduler_address


@pytest.fixture
def no_leaked_thread():
    """dask keeps pools of threads for as long as the process lives."""


@pytest.fixture(autouse=True)
def _small_shards(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_COST", 30_000)
    monkeypatch.setattr(word_index, "SHARD_COST", 10_000)
    monkeypatch.setattr(linked, "SHARD_WORDS", 700)
    monkeypatch.setattr(batches, "SHARD_SENTENCES", 8)


def untrained():
    starter = engine.starter_corpus()
    bitext = engine.Bitext(starter.source[:400], starter.target[:400])
    return engine.Project.create(bitext, engine.Settings(iterations=2, tuner="none"))


def contents(project):
    """Every trained stage, to the last bit."""
    return {
        stage.name: flatten(project[stage.name], result_type(stage.name), np.ndarray.tobytes)
        for stage in project.plan()
        if project.has(stage.name)
    }


def translations(project):
    lines = engine.starter_test_set().source[:20]
    return {
        name: engine.finish(engine.Translator(project, name).lines(lines))
        for name in project.decoders
    }


def test_training_and_translating_give_what_one_machine_gives(address):
    alone, together = untrained(), untrained()
    engine.finish(alone.train())
    expected = translations(alone)
    with Cluster(address) as cluster:
        for stage in "model1", "alignment", "model3", "phrases", "tuples":
            before = cluster.received_bytes
            engine.finish(together.train([], [stage]))
            assert cluster.received_bytes > before
        engine.finish(together.train())
        before = cluster.received_bytes
        assert translations(together) == expected
        assert cluster.received_bytes > before
    assert contents(together) == contents(alone)


def test_a_worker_that_is_killed_in_mid_pass_changes_nothing(address):
    alone, together = untrained(), untrained()
    engine.finish(alone.train([], ["alignment"]))
    with distributed.Client(address, set_as_default=False) as client, Cluster(address):
        victims = [psutil.Process(min(client.run(lambda: psutil.Process().pid).values()))]

        def kill(progress):
            if victims and progress.task == "Training Joint HMM" and 1 < progress.done < 2:
                victims.pop().kill()

        engine.finish(together.train([], ["alignment"]), kill)
    assert not victims
    assert contents(together) == contents(alone)


def test_the_command_line_takes_a_cluster(address, tmp_path, capsys):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("la maison ||| the house\nla fleur ||| the flower\n", "utf-8")
    assert run_command(["align", str(corpus), "--cluster", address]) == 0
    assert capsys.readouterr().out == "0-0 1-1\n" * 2


def test_a_workers_error_arrives_as_it_is(address):
    def refuse(_):
        raise MotamotError("No.", "Try another.")

    with Cluster(address), pytest.raises(MotamotError, match="Try another"):
        list(spread(refuse, [1]))


def test_another_version_is_refused(address, monkeypatch):
    monkeypatch.setattr(clustering, "_version", lambda: "another")
    with pytest.raises(MotamotError, match="another version"), Cluster(address):
        pass


def test_no_scheduler_and_no_workers_are_named(monkeypatch):
    monkeypatch.setattr(clustering, "PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "nonsense://":
            with pytest.raises(MotamotError, match="No dask scheduler"), Cluster(address):
                pass
    monkeypatch.setattr(clustering, "PATIENCE", 1)
    with local_cluster(0) as local, pytest.raises(MotamotError, match="no workers"):
        Cluster(local.scheduler_address).__enter__()
