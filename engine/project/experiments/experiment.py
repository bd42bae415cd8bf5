"""What an experiment is, and what it finds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from engine.core.jobs import Job
from engine.evaluate.evaluation import TestSet
from engine.evaluate.views.blocks import Block, Chart, Charts, Field, Paragraph, Series, Sheet
from engine.evaluate.views.html import fragment
from engine.project.project import Project

type Point = Mapping[str, Any]  # the decoder's title under "system", and a number for each quantity


class Quantity(NamedTuple):
    key: str
    title: str
    format: str
    logarithmic: bool = False  # as a chart's x axis


@dataclass(frozen=True)
class Trial:
    """What an experiment is given."""

    project: Project
    test: TestSet
    decoders: Sequence[str]
    values: Sequence[float]
    max_length: int | None = None


@dataclass(frozen=True)
class Experiment:
    """`run` yields each point as a milestone, as soon as it is measured."""

    name: str
    title: str
    summary: str
    run: Callable[[Trial], Job[None]]
    quantities: Sequence[Quantity]  # the one that is varied, then those that are measured
    values: Sequence[float]  # tried by default
    limits: tuple[float, float]
    decoders: tuple[str, ...]  # none: any decoder, and by default the project's best
    most_sentences: int | None = None  # of the test set, by default


@dataclass(frozen=True, repr=False)
class Findings:
    experiment: Experiment
    conditions: str
    points: Sequence[Point] = ()
    earlier: bool = False  # found with a model that the project no longer has

    @property
    def caption(self) -> str:
        return self.conditions + " Made with an earlier model." * self.earlier

    def sheet(self) -> Sheet:
        fields = [Field("system", "Decoder", [point["system"] for point in self.points])]
        for key, title, form, _ in self.experiment.quantities:
            fields.append(Field(key, title, np.array([p[key] for p in self.points]), form))
        return Sheet(fields)

    def charts(self) -> list[Chart]:
        x, *measured = self.experiment.quantities
        systems: dict[str, list[Point]] = {}
        for point in self.points:
            if point[x.key] > 0 or not x.logarithmic:
                systems.setdefault(point["system"], []).append(point)

        def series(points: list[Point], y: Quantity) -> Series:
            return Series(*(np.array([p[key] for p in points], float) for key in (x.key, y.key)))

        return [
            Chart(
                y.title, x.title, "",
                {name: series(points, y) for name, points in systems.items()},
                log_x=x.logarithmic,
            )
            for y in measured
        ]  # fmt: skip

    def wide_sheet(self) -> Sheet:
        """For reading: a row for each value that was tried, with the decoders side by side."""
        x, *measured = self.experiment.quantities
        points = {(point["system"], point[x.key]): point for point in self.points}
        systems, values = (list(dict.fromkeys(key[at] for key in points)) for at in (0, 1))
        fields = [Field(x.key, x.title, values, x.format)]
        for (key, title, form, _), system in product(measured, systems):
            found = [points.get((system, value), {}).get(key, np.nan) for value in values]
            fields.append(Field(f"{system} {key}", f"{title}, {system}", found, form))
        return Sheet(fields)

    def blocks(self) -> list[Block]:
        return [Paragraph(self.caption, minor=True), Charts(self.charts()), self.wide_sheet()]

    def __repr__(self) -> str:
        return "\n".join([*self.wide_sheet().lines(), "", self.caption])

    def _repr_html_(self) -> str:
        return fragment(self.blocks())
