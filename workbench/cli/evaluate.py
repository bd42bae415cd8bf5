import click

from engine.evaluate.views import sheets, summary
from engine.evaluate.views.blocks import Sheet
from engine.project.evaluating.runs import forget_run, kept_runs, run_numbered, runs_sheet
from workbench.cli import _options as options
from workbench.cli import _scoring as scoring
from workbench.cli._console import note, write_lines
from workbench.cli._evaluating import Request, evaluation_options
from workbench.cli._printing import write_json, write_sheet

TABLES = {
    "scores": sheets.scores_sheet,
    "differences": sheets.differences_sheet,
    "errors": sheets.errors_sheet,
    "lengths": sheets.length_sheet,
    "frequencies": sheets.frequency_sheet,
    "confusions": sheets.all_confusions_sheet,
    "sentences": sheets.sentences_sheet,
}


@click.command()
@evaluation_options
@scoring.metrics
@scoring.ter
@scoring.per_sentence
@click.option("--table", type=options.OneOf(TABLES), help="Print only this table.")
@options.as_json
@options.as_csv
@click.option("--keep/--no-keep", default=True, help="Keep each decoder's output as a run.")
@click.option("--runs", "list_runs", is_flag=True, help="List the project's runs.")
@options.number("--forget", multiple=True, help="Delete a run.")
def command(
    request: Request,
    metrics: list[str],
    ter: bool,
    per_sentence: bool,
    table: str | None,
    as_json: bool,
    as_csv: bool,
    keep: bool,
    list_runs: bool,
    forget: tuple[int, ...],
) -> None:
    """Compare systems by scores, significance and errors.

    TEST is two files (source, then target) or one that holds both.
    By default it is the project's own test set, or else that of its latest run.
    The systems are the PROJECT's decoders, its earlier runs, and outside outputs.
    Outside outputs need no project.
    """
    options.require_one_format(as_json, as_csv)
    if list_runs or forget:
        write_sheet(_runs(request, forget), as_json, as_csv)
        return
    evaluation = request.evaluation(metrics + ["ter"] * ter, keep)
    if as_json and not table:
        found = summary.as_dict(evaluation)
        if per_sentence:
            found["per_sentence"] = list(sheets.sentences_sheet(evaluation).rows())
        write_json(found)
    elif table or per_sentence or as_csv:
        sheet = TABLES[table or ("sentences" if per_sentence else "scores")](evaluation)
        write_sheet(sheet, as_json, as_csv)
    else:
        write_lines(summary.summary_lines(evaluation))


def _runs(request: Request, forget: tuple[int, ...]) -> Sheet:
    if not (project := request.project):
        raise click.UsageError("Runs are kept in a PROJECT: name it.")
    for run in [run_numbered(project, number) for number in forget]:
        forget_run(project, run)
        note(f"Deleted run {run.number}.")
    return runs_sheet(project, kept_runs(project))
