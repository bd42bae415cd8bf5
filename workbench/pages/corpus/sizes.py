"""The corpus in numbers."""

import numpy as np
from PySide6.QtCore import Qt

from engine.project.survey import Survey
from workbench.widgets.cards import Card
from workbench.widgets.controls import grid, label

MEASURES = ("", "Tokens", "Different words", "Tokens a sentence")


class Sizes(Card):
    def __init__(self) -> None:
        layout = grid(12, 5)
        super().__init__("Size", layout)
        self.cells = [[label("", "" if m else "caption") for m in MEASURES] for _ in range(2)]
        for line, measure in enumerate(MEASURES):
            layout.addWidget(label(measure, "muted"), line, 0)
            for side, cells in enumerate(self.cells, 1):
                layout.addWidget(cells[line], line, side, Qt.AlignmentFlag.AlignRight)

    def show_survey(self, survey: Survey | None, languages: tuple[str, str]) -> None:
        for number, cells in enumerate(self.cells):
            texts = ["–"] * 3
            if survey:
                side = survey.sides[number]
                mean = side.tokens / max(int(np.count_nonzero(side.lengths)), 1)
                texts = [f"{side.tokens:,}", f"{side.words:,}", f"{mean:.1f}"]
            for cell, text in zip(cells, [languages[number], *texts], strict=True):
                cell.setText(text)
