"""The decorators of hot loops: numba functions that release the GIL and are cached on disk.

numba is imported when the first kernel runs, so a command that runs none starts without it.
"""

import functools
from collections.abc import Callable
from typing import Any, overload

lazy from engine.core.kernel_cache import cached_dispatcher


class Kernel:
    """Stands for a function's numba dispatcher, in Python and inside other kernels."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        functools.update_wrapper(self, function)
        self.py_func = function
        self.targetoptions = options  # numba's inliner reads this and `py_func`

    @functools.cached_property
    def dispatcher(self) -> Any:
        return cached_dispatcher(self)

    @property
    def _numba_type_(self) -> Any:
        return self.dispatcher._numba_type_

    def __reduce__(self) -> str:
        return self.py_func.__qualname__  # a cluster's worker imports it by name

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.dispatcher(*arguments, **keywords)


@overload
def kernel[Function: Callable[..., Any]](function: Function, /) -> Function: ...
@overload
def kernel[Function: Callable[..., Any]](**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Compile a module-level function. `@kernel(fastmath=True)` passes options to numba.

    A fast-math kernel that others call needs `forceinline`. Else a first run and a cached one
    call two copies of it, which may round differently.
    """
    if function is None:
        return functools.partial(kernel, **options)
    # Left unset, fastmath would be that of whichever caller happened to be compiled first.
    return Kernel(function, {"nogil": True, "error_model": "numpy", "fastmath": False, **options})


def inline[Function: Callable[..., Any]](function: Function) -> Function:
    """A small helper that is written out in place, in each kernel that calls it."""
    return kernel(inline="always")(function)
