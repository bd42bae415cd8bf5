"""The report: all that a write-up of the project needs, as blocks that become HTML or PDF."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import numpy as np

from engine.align.model import PassScore
from engine.core.jobs import Job, Progress
from engine.corpus.sentences import Sentences
from engine.corpus.text.languages import language_name
from engine.evaluate.evaluation import Evaluation
from engine.evaluate.views import html, summary
from engine.evaluate.views.blocks import (
    Block,
    Chart,
    Charts,
    Field,
    Heading,
    Paragraph,
    Series,
    Sheet,
)
from engine.project.experiments.experiment import Findings
from engine.project.experiments.registry import EXPERIMENTS, kept_findings, run_experiment
from engine.project.project import Project
from engine.project.shortcuts import lexicon

SHORT_OUTPUT = 10  # the customary limit for the F-score
USUAL_LINES = range(10)
QUICK_WORDS = 2_000_000  # of a corpus on which Model 1 is soon trained again
_LISTED = 12  # confusions and n-grams


@dataclass(frozen=True)
class Report:
    title: str
    blocks: Sequence[Block]

    def html(self) -> str:
        return html.document(self.title, self.blocks)

    def _repr_html_(self) -> str:
        return html.fragment(self.blocks)


def compose_report(
    project: Project | None,
    evaluation: Evaluation,
    *,
    title: str = "",
    words: str | Sequence[str] = (),
    lines: Sequence[int] = USUAL_LINES,
    experiments: Sequence[str] | None = None,
) -> Job[Report]:
    """`lines` count from 0. The `experiments` run now, and stand beside those the project keeps.

    By default the quick ones run, unless the project has their findings for this model.
    """
    if isinstance(words, str):  # a comma that stands alone is a word
        words = [
            word
            for run in words.split()
            for word in (run.split(",") if run != "," else [run])
            if word
        ]
    title = title or f"Translation report: {evaluation.test.name}"
    blocks: list[Block] = [Heading(title, 1), Paragraph(f"Motamot, {date.today()}", minor=True)]
    evaluation = yield from evaluation.measured(["chrf", "ter"], evaluation.first.scores.max_length)
    blocks += [Heading("Scores"), *summary.score_blocks(evaluation), *_short_outputs(evaluation)]
    yield Progress("Writing the report")
    blocks += [Heading("Errors"), *summary.error_blocks(evaluation)]
    yield Progress("Writing the report")
    blocks += summary.word_blocks(evaluation, _LISTED)
    blocks += [Heading("Translations"), *summary.line_blocks(evaluation, lines)]
    if project and project.has("corpus"):
        blocks += [*_corpus(project), *_settings(project)]
        if project.has("model1"):
            blocks += [*_training(project), *_words(project, words)]
        found = yield from _findings(project, evaluation, experiments)
        blocks += [Heading("Experiments")] if found else []
        for findings in found:
            experiment = findings.experiment
            blocks += [
                Heading(experiment.title, 3),
                Paragraph(experiment.summary),
                *findings.blocks(),
            ]
    return Report(title, blocks)


def _short_outputs(evaluation: Evaluation) -> list[Block]:
    if evaluation.first.scores.max_length:
        return []
    short = [system.scores.within(SHORT_OUTPUT) for system in evaluation.systems.values()]
    titles = {
        "f": "F-score",
        "precision": "Precision",
        "recall": "Recall",
        "clipped_f": "Clipped F",
    }
    fields = [
        Field("system", "System", [system.title for system in evaluation.systems.values()]),
        *(Field(key, title, [s[key] for s in short], ".3f") for key, title in titles.items()),
        Field("sentences", "Sentences", [scores.counted.sum() for scores in short], ","),
    ]
    return [Heading(f"Outputs of at most {SHORT_OUTPUT} tokens", 3), Sheet(fields)]


def _languages(project: Project) -> list[str]:
    corpus = project["corpus"]
    source, target = language_name(corpus.source.language), language_name(corpus.target.language)
    return [source or "Source", target or "Target"] if source != target else ["Source", "Target"]


def _corpus(project: Project) -> list[Block]:
    pairs, bitext = project["corpus"].pairs, project["bitext"]
    if bitext is None:
        return []
    sides = pairs.source, pairs.target
    left_out = [f"{n:,} {why}" for why, lines in project["left_out"].items() if (n := lines.sum())]
    fields = [
        Field("side", "Side", _languages(project)),
        Field("tokens", "Tokens", [len(side.words) for side in sides], ","),
        Field("words", "Distinct words", [len(side.vocabulary) - 1 for side in sides], ","),
        Field("once", "Seen once", [np.sum(side.frequencies == 1) for side in sides], ","),
        Field("length", "Tokens a sentence", [side.lengths.mean() for side in sides], ".1f"),
    ]
    sentence = f"{bitext.name}: {len(pairs):,} pairs. Left out: {', '.join(left_out) or 'none'}."
    return [Heading("Corpus"), Paragraph(sentence), Sheet(fields)]


def _settings(project: Project) -> list[Block]:
    settings = dataclasses.asdict(project.settings)
    shown = [f"{name} = {value}" for name, value in settings.items() if value not in (None, ())]
    return [Heading("Settings"), Paragraph(" ·  ".join(s.replace(" ", "\xa0") for s in shown))]


def _training(project: Project) -> list[Block]:
    history: list[PassScore] = list(project["model1"].history)
    if project.has("alignment"):
        history += [s for s in project["alignment"].model.history if s.model != "Model 1"]
    source, target = _languages(project)
    names = {"forward": f"t({source} | {target})", "reverse": f"t({target} | {source})"}
    blocks: list[Block] = [Heading("Training")] if history else []
    for model, run in groupby(history, lambda score: score.model):
        scores = list(run)
        passes = np.array([score.number for score in scores])
        found = {
            name: np.array([getattr(score, way) or (np.nan, np.nan) for score in scores])
            for way, name in names.items()
        }
        charts = [
            Chart(
                title, "Pass", "", {n: Series(passes, values[:, at]) for n, values in found.items()}
            )
            for at, title in enumerate(("Log-likelihood", "Perplexity"))
        ]
        fields = [Field("pass", "Pass", passes, "d")]
        for name, values in found.items():
            fields.append(Field(name, f"Log-likelihood, {name}", values[:, 0], ",.0f"))
            fields.append(Field(f"{name} perplexity", "Perplexity", values[:, 1], ",.2f"))
        blocks += [Heading(model, 3), Charts(charts), Sheet(fields)]
    return blocks


def _words(project: Project, words: Sequence[str]) -> list[Block]:
    """Each word is looked up on both sides. By default: punctuation, then frequent long words."""
    pairs, languages = project["corpus"].pairs, _languages(project)
    blocks: list[Block] = [Heading("Word translations")]
    unknown = dict.fromkeys(words)
    for side, sentences in enumerate((pairs.source, pairs.target)):
        rows = {word: lexicon(project, word, bool(side)) for word in words or _telling(sentences)}
        rows = {word: best for word, best in rows.items() if best}
        unknown = {word: None for word in unknown if word not in rows}
        fields = [Field("word", languages[side], list(rows))]
        for rank in range(max(map(len, rows.values()), default=0)):
            cells = [best[rank] if rank < len(best) else ("", np.nan) for best in rows.values()]
            fields.append(Field(f"translation {rank + 1}", f"{rank + 1}.", [w for w, _ in cells]))
            fields.append(Field(f"t {rank + 1}", "t", [t for _, t in cells], ".3f"))
        if rows:
            blocks += [Heading(f"t({languages[1 - side]} | {languages[side]})", 3), Sheet(fields)]
    return blocks + [Paragraph(f"Not in the corpus: {', '.join(unknown)}")] * bool(unknown)


def _telling(sentences: Sentences) -> list[str]:
    frequent = sentences.vocabulary.decode(np.argsort(-sentences.frequencies, kind="stable")[:300])
    marks = [word for word in frequent if not any(map(str.isalnum, word))]
    worded = [word for word in frequent if word.isalpha() and word != "NULL"]
    return marks[:4] + ([word for word in worded if len(word) > 5] or worded)[:8]


def _findings(
    project: Project, evaluation: Evaluation, names: Sequence[str] | None
) -> Job[list[Findings]]:
    found = kept_findings(project)
    if names is None:
        able = project.has("model1") and project.has("bitext") and evaluation.test.source
        small = len(project["corpus"].pairs.source.words) <= QUICK_WORDS
        quick = ["cutoff", *["passes"] * small] if able else []
        names = [name for name in quick if name not in found or found[name].earlier]
    for name in names:
        limit = evaluation.first.scores.max_length
        found[name] = yield from run_experiment(project, name, evaluation.test, max_length=limit)
    return [found[name] for name in EXPERIMENTS if name in found]
