"""A user's own error labels. They hold wherever the same output meets the same reference."""

import hashlib
import json
from dataclasses import replace

from engine.evaluate.errors.classes import LABEL_NAMES, Relabelling
from engine.evaluate.evaluation import Evaluation, System
from engine.project.storage.edits import Edits

_KIND = "error label"


def correct_label(edits: Edits, evaluation: Evaluation, system: str, change: Relabelling) -> None:
    texts = _texts(evaluation.systems[system], change.line)
    token = [*texts, change.in_reference, change.place]
    key = hashlib.sha256(json.dumps(token).encode()).hexdigest()[:16]
    edits.change(_KIND, {key: [*token, LABEL_NAMES[change.label]]})


def with_corrected_labels(edits: Edits, evaluation: Evaluation) -> Evaluation:
    corrections: dict[str, list[tuple[str, str, str, bool, int, str]]] = {}
    for correction in edits.all(_KIND).values():
        corrections.setdefault(correction[0], []).append(correction)
    if not corrections:
        return evaluation
    systems = {}
    for name, system in evaluation.systems.items():
        changes = [
            Relabelling(line, in_reference, place, LABEL_NAMES.index(label))
            for line, written in enumerate(system.lines)
            for _, *tokens, in_reference, place, label in corrections.get(written, ())
            if tokens == _texts(system, line)[1:]
        ]
        systems[name] = replace(system, errors=system.errors.relabelled(changes))
    return replace(evaluation, systems=systems)


def _texts(system: System, line: int) -> list[str]:
    """The output to look a correction up by, and the tokens that its place counts in."""
    sides = system.errors.output, system.errors.reference
    return [system.lines[line], *(" ".join(side.tokens.tokens(line)) for side in sides)]
