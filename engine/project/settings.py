"""Everything that a user can set about training. A stage depends on the fields that it names."""

import pkgutil
from dataclasses import dataclass
from typing import Any

from engine.align import aligners
from engine.core.errors import MotamotError


@dataclass(frozen=True)
class Settings:
    # Text
    source_language: str | None = None  # by default, as the corpus states or shows it
    target_language: str | None = None
    tokenized: bool = False
    max_length: int = 200  # in tokens; longer pairs are left out of training
    leave_out: tuple[str, ...] = ()  # further reasons, from engine.corpus.cleaning

    # In millions: the entries that a table or an n-gram model keeps. It drops the rarest others.
    size_limit: float = 10.0

    # Model 1, VDD and NCD
    iterations: int | None = None  # exactly this many passes; by default, until `threshold`
    threshold: float = 0.001  # on the log-likelihood's relative change
    null: bool = True
    start: str = "uniform"
    cutoff: float = 0.0  # smaller translation probabilities are dropped before decoding
    beta: float = 100.0  # how strongly NCD's bigrams lean on the unigrams

    # Alignment
    aligner: str = "joint"
    symmetrization: str | None = None  # by default, the aligner's own

    # The other decoders
    lm_order: int = 5
    phrase_length: int = 5
    tuner: str = "risk"
    beam_size: int = 15
    distortion_limit: int = 6

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise MotamotError(
                    f"The setting {name} cannot be {value}.", f"Choose from {low:,} to {high:,}."
                )
        for name, choices in CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise MotamotError(
                    f"The setting {name} cannot be {getattr(self, name)!r}.",
                    f"Choose from {', '.join(choices)}.",
                )


RANGES: dict[str, tuple[Any, Any]] = {
    "max_length": (1, 2_000),
    "size_limit": (0.01, 400),
    "iterations": (1, 10_000),
    "threshold": (0, 1),
    "cutoff": (0, 1),
    "beta": (0.001, 1_000_000),
    "lm_order": (1, 10),
    "phrase_length": (1, 10),
    "beam_size": (1, 1_000),
    "distortion_limit": (0, 60),
}
CHOICES: dict[str, tuple[str, ...]] = {
    "start": ("uniform", "ones"),
    # By their files' names: importing them would slow every command's start.
    "aligner": tuple(file.name for file in pkgutil.iter_modules(aligners.__path__)),
    "symmetrization": (
        "posterior",
        "intersection",
        "grow-diag",
        "grow-diag-final-and",
        "grow-diag-final",
        "union",
    ),
    "tuner": ("risk", "mira", "simplex", "spsa", "none"),
}
