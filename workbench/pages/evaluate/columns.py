"""The engine's sheets as the columns of a table."""

from collections.abc import Sequence

import numpy as np

from engine.evaluate.views.blocks import Sheet
from workbench.widgets.columns import Column


def columns_of(sheet: Sheet, widths: Sequence[int | None] = ()) -> list[Column]:
    return [
        Column(
            each.title,
            np.asarray(each.values) if each.format else each.values,
            each.format or ",",
            widths[place] if place < len(widths) else None,
        )
        for place, each in enumerate(sheet.fields)
    ]
