"""Running shards on the workers of a dask.distributed cluster.

Results are summed in the order of the shards, wherever and however often each one ran.
So a lost worker costs time, and never changes the result.
"""

import hashlib
import pickle
import threading
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

lazy import cloudpickle
lazy import dask
lazy from distributed import KilledWorker
lazy from distributed.client import ClosedClientError

from engine.core.errors import MotamotError
from engine.core.shards import cluster_map

PATIENCE = 10  # seconds, for the scheduler to answer and for a first worker to join


class Cluster:
    """Inside `with Cluster("tcp://host:8786"):`, EM, extraction and batch translation run there."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.sent_bytes = self.received_bytes = 0  # to and from the scheduler
        self._sent: WeakKeyDictionary[Callable[..., Any], Any] = WeakKeyDictionary()

    def __enter__(self) -> Self:
        try:
            from distributed import Client
        except ImportError:
            raise MotamotError(
                "A cluster needs dask.distributed, which is not installed.",
                "Install Motamot with the extra `cluster`.",
            ) from None
        try:
            # Without an address, dask would start a cluster of its own.
            self._client = Client(str(self.address), timeout=PATIENCE, set_as_default=False)
        except OSError, ValueError:
            raise MotamotError(
                f"No dask scheduler answers at {self.address!r}.",
                "Start one with `dask scheduler`, and give the address that it prints.",
            ) from None
        try:
            self._check_workers()
        except BaseException:
            self._client.close()
            raise
        self._token = cluster_map.set(self.map)
        return self

    def __exit__(self, *_: object) -> None:
        cluster_map.reset(self._token)
        self._sent.clear()
        self._client.close()

    def map(self, work: Callable[[Any], Any], shards: Iterable[Any]) -> Generator[Any]:
        """As `map_shards`. Only bytes go to dask, which would look into tuples and lists."""
        running: deque[Any] = deque()
        with self._explaining():
            if work not in self._sent:
                # As a task, which the scheduler can run again; scattered data dies with a worker.
                self._sent[work] = self._submit(bytes, cloudpickle.dumps(work))
            sent, threads = self._sent[work], sum(self._client.nthreads().values())
            for shard in shards:
                running.append(
                    self._submit(_run, _version(), f"work of {sent.key}", sent, pickle.dumps(shard))
                )
                if len(running) > 2 * threads:
                    yield self._result(running.popleft())
            while running:
                yield self._result(running.popleft())

    def _submit(self, function: Callable[..., bytes], *arguments: Any) -> Any:
        self.sent_bytes += len(arguments[-1])
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            return self._client.submit(function, *arguments, key=f"motamot-{uuid.uuid4().hex}")

    def _result(self, future: Any) -> Any:
        data = future.result()
        self.received_bytes += len(data)
        return pickle.loads(data)

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, PATIENCE)
        except TimeoutError:
            raise MotamotError(
                f"The cluster at {self.address} has no workers.",
                f"Start `dask worker {self.address}` on each machine.",
            ) from None
        try:
            self._client.run(_require_version, _version())
        except ImportError:
            raise _other_version() from None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise MotamotError(
                "Several of the cluster's workers died on the same shard.",
                "Give each worker more memory (--memory-limit) or fewer threads (--nthreads).",
            ) from None
        except CancelledError, ClosedClientError, OSError:
            raise MotamotError(
                f"The scheduler at {self.address} was lost.",
                "Start it again, then give the same command.",
            ) from None


# On a worker

_loading = threading.Lock()
_loaded: dict[str, Callable[[Any], Any]] = {}  # the latest work alone, as it may hold a model


def _run(version: str, name: str, work: bytes, shard: bytes) -> bytes:
    _require_version(version)
    with _loading:
        if name not in _loaded:
            _loaded.clear()
            _loaded[name] = pickle.loads(work)
        function = _loaded[name]
    return pickle.dumps(function(pickle.loads(shard)))


def _require_version(version: str) -> None:
    if version != _version():
        raise _other_version()


def _other_version() -> MotamotError:
    return MotamotError(
        "A machine of the cluster has another version of Motamot, or none.",
        "Install the same one on the scheduler and on every worker.",
    )


@cache
def _version() -> str:
    files = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()
