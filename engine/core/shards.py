"""Running kernels over shards of the work, on all cores or on a cluster.

Shards are cut by the size of the work, never by the number of threads, and their results
come back in order: so the same input gives the same output on any machine.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from itertools import pairwise
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.jobs import Job, Progress, finish, within

# Inside `with Cluster(...)`: what stands in for `map_shards` where work may leave this machine.
cluster_map: ContextVar[Callable[..., Generator[Any]] | None] = ContextVar("map", default=None)


def thread_count() -> int:
    """MOTAMOT_THREADS if it is set, else the cores that this process may use."""
    wanted = os.environ.get("MOTAMOT_THREADS", "")
    if wanted.isdecimal() and int(wanted):
        return int(wanted)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def cut_shards(costs: Array, shard_cost: float) -> list[tuple[int, int]]:
    """Cut items into (start, stop) runs that each cost about `shard_cost`."""
    spent = np.cumsum(costs) // shard_cost
    starts = np.flatnonzero(np.diff(spent, prepend=-1))
    return list(pairwise([*starts.tolist(), len(costs)]))


def map_shards[Shard, Result](
    work: Callable[[Shard], Result], shards: Iterable[Shard]
) -> Generator[Result]:
    """Yield `work(shard)` for each shard in order, while the next few are already running."""
    threads = thread_count()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="shard")
    running: deque[Future[Result]] = deque()
    try:
        for shard in shards:
            running.append(pool.submit(work, shard))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def run_shards[Shard, Result](
    task: str, work: Callable[[Shard], Result], shards: Sequence[Shard]
) -> Job[list[Result]]:
    """`map_shards` as a job that reports after each shard."""
    if len(shards) == 1:  # spares a typed sentence the start of a pool
        return [work(shards[0])]
    results = []
    for result in map_shards(work, shards):
        results.append(result)
        yield Progress(task, len(results), len(shards))
    return results


def spread[Shard, Result](
    work: Callable[[Shard], Result], shards: Iterable[Shard]
) -> Generator[Result]:
    """`map_shards`, on the cluster if there is one. So `work` may only return what it finds.

    All that `work` refers to travels once to each worker, and a shard to the one that takes it.
    """
    return (cluster_map.get() or map_shards)(work, shards)


def spread_jobs[Shard, Result](
    task: str,
    work: Callable[[Shard], Job[Result]],
    shards: Sequence[Shard],
    take: Callable[[Result], object],
) -> Job[None]:
    """`spread` for large shards, which each use all cores. `take` gets the results in order."""
    if cluster_map.get():
        for done, result in enumerate(spread(lambda shard: finish(work(shard)), shards), 1):
            take(result)
            yield Progress(task, done, len(shards))
    else:
        for done, shard in enumerate(shards):
            take((yield from within(work(shard), Progress(task, done, len(shards)))))
