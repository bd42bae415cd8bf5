"""Running several jobs at once, as one job."""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from engine.core.jobs import Job, Progress
from engine.core.shards import thread_count


def side_by_side[Result](jobs: Sequence[Job[Result]]) -> Generator[tuple[int, Progress | Result]]:
    """Yield each job's number with each of its records, and at last with its result.

    A job takes its next step only when its last is asked for, so all pause with the caller.
    """
    waiting = deque(range(len(jobs)))
    running: dict[Future[Progress], int] = {}
    threads = thread_count()
    try:
        with ThreadPoolExecutor(threads, thread_name_prefix="job") as pool:
            while waiting or running:
                while waiting and len(running) < threads:
                    number = waiting.popleft()
                    running[pool.submit(next, jobs[number])] = number
                step = wait(running, return_when=FIRST_COMPLETED).done.pop()
                number = running.pop(step)
                try:
                    news = step.result()
                    running[pool.submit(next, jobs[number])] = number
                except StopIteration as end:
                    news = end.value
                yield number, news
    finally:
        for job in jobs:
            job.close()
