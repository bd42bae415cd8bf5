"""How much memory there is, and handing back what is no longer used."""

import ctypes
import os
import sys

lazy import psutil

from engine.core.errors import MotamotError
from engine.core.scratch import put_pages_away

GB = 2**30


def memory_for_us() -> float:
    """In bytes: MOTAMOT_MEMORY if it is set, else what this process has and what is free."""
    if stated := os.environ.get("MOTAMOT_MEMORY"):
        if not stated.replace(".", "", 1).isdecimal():
            raise MotamotError(
                f"MOTAMOT_MEMORY cannot be {stated!r}.", "Give a number of gigabytes, such as 7.5."
            )
        return float(stated) * GB
    free = psutil.virtual_memory().available + psutil.swap_memory().free
    return float(max(psutil.Process().memory_info().rss + free, GB))  # so much can be made free


def release_memory() -> None:
    put_pages_away()
    # glibc keeps what small arrays have freed, where the next large one cannot use it.
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "malloc_trim"):
        library.malloc_trim(0)
