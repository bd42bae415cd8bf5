"""The graph of stages, gathered from the modules of `engine.project.stages`."""

import importlib
import pkgutil
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from engine.corpus.bitext import Bitext
from engine.corpus.lines import Lines
from engine.lm.listing import ListedModel
from engine.project import stages
from engine.project.settings import Settings
from engine.project.training.stage import Stage, parameters

SETTINGS = {field.name for field in fields(Settings)}

# What the user brings, with its type. A stage receives None for one that is absent.
INPUTS: dict[str, Any] = {
    "bitext": Bitext,
    "dev": Bitext,  # pairs to tune on
    "test": Bitext,  # pairs to evaluate on; no stage may name it
    "extra_text": Lines,  # target-language lines, for the language model
    "imported_lm": ListedModel,  # read from an ARPA file, in place of a trained one
    "synonyms": tuple[str, ...],  # the lines of a synonyms file
}

STAGES: dict[str, Stage] = {
    found.name: found
    for module in pkgutil.iter_modules(stages.__path__, f"{stages.__name__}.")
    for found in vars(importlib.import_module(module.name)).values()
    if isinstance(found, Stage)
}


def result_type(name: str) -> Any:
    return INPUTS[name] if name in INPUTS else STAGES[name].result_type


def stages_behind(names: Iterable[str], given: Iterable[str] = ()) -> list[Stage]:
    """The stages among these names and all that they need, each after its needs.

    A stage whose result is `given` from outside needs nothing, and is left out.
    """
    ordered: dict[str, Stage] = {}
    skipped = set(given)

    def visit(name: str) -> None:
        if name in STAGES and name not in ordered and name not in skipped:
            for need in parameters(STAGES[name].run):
                visit(need)
            ordered[name] = STAGES[name]

    for name in names:
        visit(name)
    return list(ordered.values())
