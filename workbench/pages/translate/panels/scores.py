"""Columns of scores and their parts."""

from collections.abc import Sequence

import numpy as np

from engine.decode.translation import Alternative, Translation
from workbench.widgets.columns import Column


def score_columns(
    found: Sequence[Alternative] | Sequence[Translation], most: int = 5
) -> list[Column]:
    """The score, then its parts. Of many, those that differ most, and the sum of the rest."""
    names = dict.fromkeys(name for each in found for name in each.features)
    parts = {name: np.array([each.features.get(name, 0.0) for each in found]) for name in names}
    if len(parts) > most:
        order = sorted(parts, key=lambda name: -np.ptp(parts[name]))
        rest = np.sum([parts[name] for name in order[most:]], axis=0)
        parts = {name: parts[name] for name in order[:most]} | {"Others": rest}
    scores = np.array([each.score for each in found])
    return [Column(name, values, ".2f") for name, values in {"Score": scores, **parts}.items()]
