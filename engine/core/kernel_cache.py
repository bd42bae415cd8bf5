"""numba's disk cache, with two additions.

A kernel goes stale when a file that it takes other kernels from changes, which numba misses.
And a miss can be filled by another process, as compiling would hold up a window's thread.
"""

import hashlib
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba import njit, types
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from engine.core.compiler import Compiler
from engine.core.kernels import Kernel


def cached_dispatcher(kernel: Kernel) -> Any:
    dispatcher = njit(no_cfunc_wrapper=True, **kernel.targetoptions)(kernel.py_func)
    with suppress(RuntimeError):  # no folder can be written to, so each run compiles
        dispatcher._cache = _KernelCache(kernel)
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda given, named: template(list(map(_widened, given)), named)
    return dispatcher


def _widened(given: Any) -> Any:
    """numba would compile a helper anew for each width of integer, and for each literal."""
    plain = types.unliteral(given)
    return types.int64 if isinstance(plain, types.Integer) and plain.bitwidth < 64 else plain


class _KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, kernel: Kernel) -> None:
        super().__init__(kernel.py_func)
        self._kernel = kernel
        self._cache_file._source_stamp = sorted(map(_digest, _files_behind(kernel)))

    def load_overload(self, signature: Any, context: Any) -> Any:
        compiled = self._load(signature, context)
        if compiled is None:
            logging.getLogger("motamot.compiling").info("Compiling %s", self._name)
        if compiled is None and (compiler := Compiler.active):
            function = self._kernel.py_func
            compiler.compile(function.__module__, function.__name__, signature)
            compiled = self._load(signature, context)
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk costs only another compiling
            super().save_overload(signature, compiled)

    def _load(self, signature: Any, context: Any) -> Any:
        # numba would first import all that it can compile: 0.15 s and 40 MB that a hit never uses.
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def _files_behind(kernel: Kernel) -> set[str]:
    """The kernel's own file, and each that it imports kernels from, however indirectly."""
    files: set[str] = set()
    waiting = [kernel]
    while waiting:
        function = waiting.pop().py_func
        if function.__code__.co_filename not in files:
            files.add(function.__code__.co_filename)
            waiting += [name for name in function.__globals__.values() if isinstance(name, Kernel)]
    return files


@cache
def _digest(file: str) -> bytes:
    return hashlib.sha256(Path(file).read_bytes()).digest()
