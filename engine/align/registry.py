"""The aligners that the window, the command line and the project choose from."""

import importlib
import pkgutil
from dataclasses import make_dataclass
from typing import Any

from engine.align import aligners
from engine.align.aligner import Aligner
from engine.align.model import AlignmentModel
from engine.core.checks import require
from engine.core.errors import MotamotError

_FOUND: dict[str, Aligner] = {
    file.name: importlib.import_module(f"{aligners.__name__}.{file.name}").ALIGNER
    for file in pkgutil.iter_modules(aligners.__path__)
}
ALIGNERS = dict(sorted(_FOUND.items(), key=lambda named: named[1].position))
DEFAULT_ALIGNER = "joint"


class _AnyModel:
    @property
    def aligner(self) -> str:
        return next(name for name in ALIGNERS if getattr(self, name))

    @property
    def model(self) -> AlignmentModel:
        model: AlignmentModel = getattr(self, self.aligner)
        return model

    def check(self) -> None:
        require(any(getattr(self, name) for name in ALIGNERS), "no alignment model")


# Any one aligner's model, in the field of its name: a stored record names its classes exactly.
StoredModel: Any = make_dataclass(
    "StoredModel",
    [(name, aligner.model | None, None) for name, aligner in ALIGNERS.items()],
    bases=(_AnyModel,),
    namespace={"__module__": __name__},
    frozen=True,
)


def aligner_named(name: str) -> Aligner:
    if name not in ALIGNERS:
        raise MotamotError(f"There is no aligner {name!r}.", f"Choose from {', '.join(ALIGNERS)}.")
    return ALIGNERS[name]
