"""An HTTP request as a job that can be cancelled even while the server is silent."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue
from urllib.error import HTTPError
from urllib.parse import urlsplit
lazy from http.client import HTTPException
lazy from urllib.request import Request, urlopen

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.limits import too_large

TIMEOUT = 30.0  # seconds of silence


def transfer(url: str, write: Callable[[bytes], object], task: str, limit: int) -> Job[None]:
    """Hand the answer's body to `write`, block by block."""
    messages: Queue[bytes | int | Exception] = Queue(16)
    abandoned = threading.Event()
    thread = threading.Thread(target=_receive, args=(url, messages, abandoned), daemon=True)
    thread.start()
    done, total = 0, None
    try:
        while True:
            with suppress(Empty):
                match messages.get(timeout=0.1):
                    case b"":
                        return
                    case bytes(block):
                        write(block)
                        done += len(block)
                    case int(length):
                        total = length
                    case error:
                        raise _explained(url, error)
            if max(done, total or 0) > limit:
                raise too_large(url, f"sends more than {limit >> 20:,} MB")
            yield Progress(task, done, total)
    finally:
        abandoned.set()
        thread.join(0.1)


def _receive(
    url: str, messages: Queue[bytes | int | Exception], abandoned: threading.Event
) -> None:
    def send(message: bytes | int | Exception) -> bool:
        while not abandoned.is_set():
            with suppress(Full):
                messages.put(message, timeout=0.02)
                return True
        return False

    try:
        if urlsplit(url).scheme not in ("http", "https"):
            raise ValueError("not a web address")
        with urlopen(Request(url, headers={"User-Agent": "Motamot"}), timeout=TIMEOUT) as answer:
            if answer.length:
                send(answer.length)
            while (block := answer.read1(2**18)) and send(block):
                pass
            send(ConnectionResetError() if answer.length else b"")
    except HTTPException:
        send(ConnectionResetError())
    except Exception as error:
        send(error)


def _explained(url: str, error: Exception) -> MotamotError:
    if isinstance(error, HTTPError):
        error.close()
        return MotamotError(f"{url} answered {error.code} {error.reason}.", "Try again later.")
    if isinstance(error, ConnectionResetError):
        return MotamotError(f"The connection to {url} was cut.", "Try again.")
    return MotamotError(
        f"{url} cannot be reached ({getattr(error, 'reason', error)}).",
        "Check your connection or proxy, and try again.",
    )
