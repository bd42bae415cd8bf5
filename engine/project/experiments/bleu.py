"""The experiments that BLEU judges: how wide a search, and how much text."""

import time
from dataclasses import replace

import numpy as np

from engine.core.jobs import Job, Progress
from engine.corpus.bitext import Bitext
from engine.corpus.splitting import chosen
from engine.decode.registry import DECODERS
from engine.evaluate.scores import score_outputs
from engine.project.evaluating.evaluation import scoring_for, translate
from engine.project.experiments.experiment import Experiment, Quantity, Trial
from engine.project.project import Project
from engine.project.settings import RANGES
from engine.project.training.pipeline import INPUTS

BLEU = Quantity("bleu", "BLEU", ".2f")
_WARM_UP_LINES = 20


def beams(trial: Trial) -> Job[None]:
    first_lines = replace(trial.test, source=(trial.test.source or ())[:_WARM_UP_LINES])
    for size in map(int, trial.values):
        project = trial.project.changed(beam_size=size)
        for name in trial.decoders:
            yield from project.train([name])
            yield from translate(project, name, first_lines)  # loading is not part of the time
            started = time.perf_counter()
            lines = yield from translate(project, name, trial.test)
            seconds = time.perf_counter() - started
            bleu = yield from _bleu(trial, lines)
            point = {"system": DECODERS[name].title, "beam": size, "bleu": bleu, "seconds": seconds}
            yield Progress("", milestone=point)


def sizes(trial: Trial) -> Job[None]:
    """Each share of the corpus is drawn at random, and holds the smaller ones."""
    whole: Bitext = trial.project["bitext"]
    ranks = np.argsort(np.random.default_rng(0).permutation(len(whole)))
    inputs = {name: trial.project[name] for name in INPUTS.keys() - {"bitext"}}
    for share in trial.values:
        part = chosen(whole, ranks < max(round(share * len(whole)), 1))
        project = Project.create(part, trial.project.settings, **inputs)
        if len(part) == len(whole):
            project = trial.project.changed()
        for name in trial.decoders:
            yield from project.train([name])
            bleu = yield from _bleu(trial, (yield from translate(project, name, trial.test)))
            point = {"system": DECODERS[name].title, "pairs": len(part), "bleu": bleu}
            yield Progress("", milestone=point | {"unknown": _unknown_words(project, trial)})


def _bleu(trial: Trial, lines: list[str]) -> Job[float]:
    scoring = scoring_for(trial.project, trial.test)
    (scores,) = yield from score_outputs([lines], trial.test.references, scoring, ["bleu"])
    return scores.within(trial.max_length)["bleu"]


def _unknown_words(project: Project, trial: Trial) -> float:
    side = project["corpus"].source
    known = [word in side.vocabulary for row in side.words(trial.test.source) for word in row]
    return 100 * known.count(False) / max(len(known), 1)


BEAM = Experiment(
    "beam",
    "Beam size",
    "Widens the search, with the same weights. What does more time buy?",
    beams,
    (Quantity("beam", "Beam size", "d", True), BLEU, Quantity("seconds", "Seconds", ".2f")),
    values=(1, 2, 5, 10, 20, 50, 100),
    limits=RANGES["beam_size"],
    decoders=("phrase", "tuple"),
    most_sentences=2_000,
)
SIZE = Experiment(
    "size",
    "Training text",
    "Trains afresh on growing shares of the corpus. Would more text help?",
    sizes,
    (
        Quantity("pairs", "Training pairs", ",", True),
        BLEU,
        Quantity("unknown", "Unknown source words, %", ".2f"),
    ),
    values=(1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1),
    limits=(0.0001, 1),
    decoders=(),
    most_sentences=2_000,
)
