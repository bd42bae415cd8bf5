"""A stage of the pipeline: a function whose parameters name what it depends on.

A parameter is another stage, an input or a field of `Settings`. One more name is special:
`earlier` receives the stage's last result if only its own settings have changed since, else None.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from engine.core.jobs import Job


@dataclass(frozen=True)
class Stage:
    """One that returns a `Job` is trained and stored. Any other is quick, and redone on demand."""

    title: str
    run: Callable[..., Any]

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def trained(self) -> bool:
        return get_origin(self._returns) is Job

    @property
    def result_type(self) -> Any:
        return get_args(self._returns)[0] if self.trained else self._returns

    @property
    def _returns(self) -> Any:
        return _hints(self.run)["return"]


@dataclass(frozen=True)
class StageDone:
    """The milestone that ends a stage."""

    name: str
    seconds: float


def stage(title: str) -> Callable[[Callable[..., Any]], Stage]:
    return lambda run: Stage(title, run)


@cache
def parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


_hints = cache(get_type_hints)
