"""The experiments on offer: running one, and keeping what it found in the project."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress, relabelled
from engine.corpus.bitext import Bitext
from engine.decode.registry import DECODERS
from engine.evaluate.evaluation import TestSet
from engine.project.evaluating.evaluation import chosen_test_set, leak_warnings
from engine.project.experiments.bleu import BEAM, SIZE
from engine.project.experiments.experiment import Experiment, Findings, Trial
from engine.project.experiments.model1 import CUTOFF, PASSES
from engine.project.project import Project

EXPERIMENTS = {experiment.name: experiment for experiment in (CUTOFF, PASSES, BEAM, SIZE)}
_KIND = "experiment"


def run_experiment(
    project: Project,
    name: str,
    test: TestSet | Bitext | None = None,
    *,
    values: Sequence[float] = (),
    decoders: Sequence[str] = (),
    max_length: int | None = None,
    sentences: int | None = None,
    keep: bool = False,
) -> Job[Findings]:
    """The findings so far come as a milestone after each point. The project's model stays as it is.

    With `keep`, the findings replace the experiment's last in the project.
    """
    if name not in EXPERIMENTS:
        raise MotamotError(
            f"There is no experiment {name!r}.", f"Choose from {', '.join(EXPERIMENTS)}."
        )
    experiment, whole = EXPERIMENTS[name], chosen_test_set(project, test)
    values, decoders = _values(experiment, values), _decoders(project, experiment, decoders)
    if experiment in (PASSES, SIZE) and not project.has("bitext"):
        raise MotamotError("This project holds no corpus to train on.", "Try another experiment.")
    sample = _sample(whole, sentences or experiment.most_sentences or len(whole))
    count = f"{len(sample):,} of the " * (len(sample) < len(whole)) + f"{len(whole):,}"
    limit = f", for outputs of at most {max_length} tokens" if max_length else ""
    conditions = f"Measured on {count} sentences of {whole.name}{limit}."
    warnings = yield from leak_warnings(project, sample, decoders)
    findings = Findings(experiment, " ".join([conditions, *warnings]))

    copy, total = project.changed(), len(values) * len(decoders)
    yield from relabelled(copy.train(decoders), milestone=None)
    with closing(experiment.run(Trial(copy, sample, decoders, values, max_length))) as job:
        for progress in job:
            point = progress.milestone if isinstance(progress.milestone, dict) else None
            findings = replace(findings, points=(*findings.points, point)) if point else findings
            yield Progress(
                experiment.title, len(findings.points), total, findings if point else None
            )
    if keep:
        models = {decoder: project.decoder_fingerprint(decoder) for decoder in decoders}
        entry = {"conditions": findings.conditions, "points": findings.points, "models": models}
        try:
            project.edits.change(_KIND, {name: entry})
        except MotamotError as error:  # the findings are worth having all the same
            return replace(findings, conditions=f"{findings.conditions} Not kept: {error.cause}")
    return findings


def kept_findings(project: Project) -> dict[str, Findings]:
    kept, now = project.edits.all(_KIND), {n: project.decoder_fingerprint(n) for n in DECODERS}
    return {
        name: Findings(
            experiment,
            kept[name]["conditions"],
            kept[name]["points"],
            earlier=not kept[name]["models"].items() <= now.items(),
        )
        for name, experiment in EXPERIMENTS.items()
        if name in kept
    }


def _values(experiment: Experiment, values: Sequence[float]) -> list[float]:
    low, high = experiment.limits
    whole = experiment.quantities[0].format == "d"
    for value in values:
        if not low <= value <= high or (whole and value % 1):
            raise MotamotError(
                f"The experiment {experiment.name} cannot try {value:g}.",
                f"Choose {'whole ' * whole}numbers from {low:g} to {high:g}.",
            )
    return sorted(set(values or experiment.values))


def _decoders(project: Project, experiment: Experiment, chosen: Sequence[str]) -> list[str]:
    if not chosen:
        return list(experiment.decoders or [project.best_decoder])
    allowed = experiment.decoders or DECODERS
    if experiment is BEAM:
        allowed = (*allowed, "word")
    if unfit := [name for name in chosen if name not in allowed]:
        raise MotamotError(
            f"The experiment {experiment.name} does not apply to {unfit[0]}.",
            f"Choose from {', '.join(allowed)}.",
        )
    return list(dict.fromkeys(chosen))


def _sample(test: TestSet, count: int) -> TestSet:
    """Lines from all over the test set."""
    if not len(test) or test.source is None:
        raise MotamotError("The test set lacks a side.", "Give sentences with their translations.")
    lines = np.linspace(0, len(test), min(count, len(test)), endpoint=False).astype(int).tolist()
    source, *references = ([side[n] for n in lines] for side in (test.source, *test.references))
    return TestSet(references, source, test.name)
