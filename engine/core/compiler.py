"""A second process that compiles kernels into the disk cache, so that this one stays lively."""

import contextlib
import gc
import importlib
import os
import pickle
import subprocess
import sys
import threading
from typing import Any, ClassVar, Self


class CompilerClosedError(Exception):
    """The program is closing, so the kernel that a job waits for will not come."""


class Compiler:
    """Inside `with Compiler():`, kernels that are not yet cached compile in another process.

    The process starts at the first miss. Leaving the block ends it at once.
    """

    active: ClassVar[Compiler | None] = None  # process-wide, like the cache that it fills

    def __init__(self) -> None:
        self.busy = False
        self._closed = False
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()

    def __enter__(self) -> Self:
        Compiler.active = self
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        Compiler.active = None

    def close(self) -> None:
        """End the process. A job that waits for a kernel fails with `CompilerClosedError`."""
        with self._starting:
            self._closed = True
        if self._process:
            self._process.kill()
            self._process.wait()

    def compile(self, module: str, name: str, signature: Any) -> None:
        """Wait until the kernel is cached. numba's compiler lock lets in one caller at a time."""
        process = self._started()
        assert process.stdin
        assert process.stdout
        self.busy = True
        # If the process has died, the caller finds no kernel in the cache and compiles it itself.
        with contextlib.suppress(OSError):
            process.stdin.write(pickle.dumps((module, name, signature)))
            process.stdout.read(1)
        self.busy = False
        if self._closed:
            raise CompilerClosedError

    def _started(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise CompilerClosedError
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
            return self._process


def _serve() -> None:
    gc.set_threshold(200_000)  # at the usual one, collecting takes a seventh of the time
    while True:  # until the pipe ends, and with it this process
        module, name, signature = pickle.load(sys.stdin.buffer)
        getattr(importlib.import_module(module), name).dispatcher.compile(signature)
        os.write(sys.stdout.fileno(), b".")


if __name__ == "__main__":
    _serve()
