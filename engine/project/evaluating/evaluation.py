"""A test set through a project's decoders. No translation memory takes part, and nothing learns."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress, relabelled
from engine.corpus.bitext import Bitext
from engine.corpus.read import bitext_of
from engine.corpus.splitting import overlap, overlap_warning
from engine.corpus.text.conventions import looks_tokenized
from engine.decode.registry import decoder_class
from engine.evaluate.evaluation import Evaluation, Output, TestSet, evaluate_outputs
from engine.evaluate.metrics.registry import USUAL_METRICS
from engine.evaluate.significance import RESAMPLES
from engine.evaluate.text import Scoring
from engine.project.evaluating.error_labels import with_corrected_labels
from engine.project.evaluating.runs import current_run, keep_run, kept_runs, key_of
from engine.project.project import Project
from engine.project.training.stage import parameters
from engine.project.translating.translator import Translator


def evaluate_project(
    project: Project,
    test: TestSet | Bitext | None = None,
    decoders: Sequence[str] | None = None,
    others: Sequence[Output] = (),
    *,
    scoring: Scoring | None = None,
    metrics: Sequence[str] = USUAL_METRICS,
    max_length: int | None = None,
    resamples: int = RESAMPLES,
    keep: bool = False,
) -> Job[Evaluation]:
    """These decoders (by default, all that are ready) beside other systems or earlier runs.

    With `keep`, each decoder's output stays in the project as a run.
    """
    test = chosen_test_set(project, test)
    decoders = [decoders] if isinstance(decoders, str) else decoders
    key, own = key_of(test), []
    for name in project.decoders if decoders is None else dict.fromkeys(decoders):
        run = current_run(project, name, key)
        lines = run.lines(project) if run else (yield from translate(project, name, test))
        own.append(Output(name, decoder_class(name).title, lines))
    evaluation = yield from evaluate_outputs(
        test,
        [*own, *others],
        scoring or scoring_for(project, test),
        metrics=metrics,
        max_length=max_length,
        resamples=resamples,
        training=project["corpus"].pairs.target if project.has("corpus") else None,
    )
    notes = yield from leak_warnings(project, test, [output.name for output in own])
    try:
        for output in own if keep else ():
            scores = evaluation.systems[output.name].scores.within(None)
            keep_run(project, test, output, {metric: scores[metric] for metric in ("f", "bleu")})
            yield Progress("Keeping the run")
    except MotamotError as error:  # a project that cannot be written to is still evaluated
        notes.append(f"The run is not kept. {error.cause}")
    return with_corrected_labels(project.edits, replace(evaluation, notes=notes))


def leak_warnings(project: Project, test: TestSet, decoders: Sequence[str]) -> Job[list[str]]:
    """Of test pairs that these decoders were trained or tuned on."""
    if test.source is None:
        return []
    pairs, warnings = Bitext(tuple(test.source), tuple(test.references[0])), []
    if project.has("bitext"):
        warnings.append((yield from overlap_warning(project["bitext"], pairs)))
    tuned = any("tuning" in parameters(stage.run) for stage in project.plan(decoders))
    if tuned and project.has("dev") and project.settings.tuner != "none":
        count = (yield from overlap(project["dev"], pairs)).sum()
        if count:
            warnings.append(
                f"{count:,} of the {len(pairs):,} test pairs share a sentence with the dev set, "
                "which flatters the decoders that were tuned on it."
            )
    return list(filter(None, warnings))


def chosen_test_set(project: Project, test: TestSet | Bitext | None = None) -> TestSet:
    """The given one; or else the project's own; or else that of its latest run."""
    test = project["test"] if test is None else test
    if isinstance(test, TestSet):
        return test
    if test is not None:
        return TestSet.of(bitext_of(test))
    if runs := kept_runs(project):
        return runs[-1].test_set(project)
    raise MotamotError(
        "This project has no test set.", "Name sentence pairs that it has not been trained on."
    )


def translate(
    project: Project, decoder: str, test: TestSet, translator: Translator | None = None
) -> Job[list[str]]:
    """The source, translated and written in the manner of the references."""
    if test.source is None:
        raise MotamotError("The test set has no source text.", "Give both of its sides.")
    translator = translator or Translator(project, decoder, assisted=False)
    translator.raw = not wants_tokens(project, test)
    task = f"Translating with {decoder_class(decoder).title}"
    lines = yield from relabelled(translator.lines(test.source), task=task)
    capitalized = sum(line[:1].isupper() for line in test.references[0]) > len(test) / 2
    if translator.raw or project.settings.tokenized or not capitalized:
        return lines
    return [  # the project has taken the capital off each first word
        line[:1].upper() + line[1:] if source[:1].isupper() else line
        for line, source in zip(lines, test.source, strict=True)
    ]


def scoring_for(project: Project, test: TestSet) -> Scoring:
    return Scoring.suited_to(test.references[0], wants_tokens(project, test))


def wants_tokens(project: Project, test: TestSet) -> bool:
    """Tokenized references are met with tokens, even by a project that was not told of them."""
    if project.settings.tokenized:
        return True
    pretokenized = project.has("corpus") and project["corpus"].target.conventions.pretokenized
    return bool(pretokenized and looks_tokenized(test.references[0]))
