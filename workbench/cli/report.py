import re
from pathlib import Path

import click

from engine.core.errors import MotamotError
from engine.project.evaluating.report import USUAL_LINES, compose_report
from engine.project.experiments.registry import EXPERIMENTS
from workbench.cli import _options as options
from workbench.cli._console import note, run
from workbench.cli._evaluating import Request, evaluation_options
from workbench.report_file import require_report_name, save_report, start_qt_without_a_screen


def _line_range(_: click.Context, __: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d+)(?:\s*[-–:]\s*(\d+))?", text.strip())
    if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
        raise click.BadParameter("Give the first and the last line, from 1, as in 475-492.")
    return range(int(match[1]) - 1, int(match[2] or match[1]))


@click.command()
@evaluation_options
@click.option(
    "-o",
    "--output",
    "outputs",
    metavar="FILE",
    type=options.FILE,
    multiple=True,
    required=True,
    help="Ends in .html or .pdf. Give it twice for both.",
)
@click.option("--title", default="", show_default=False, help="The report's heading.")
@click.option(
    "--words",
    metavar="WORD,WORD",
    default="",
    show_default=False,
    help="Show these words' translations.",
)
@click.option("--lines", metavar="A-B", callback=_line_range, help="Show these lines translated.")
@options.some_of("--experiments", [*EXPERIMENTS, "none"], "By default, the quick ones.")
def command(
    request: Request,
    outputs: tuple[Path, ...],
    title: str,
    words: str,
    lines: range | None,
    experiments: list[str] | None,
) -> None:
    """Write an evaluation as an HTML or PDF report.

    It holds scores, errors, translations, the corpus, the training and experiments.
    It takes the same project, test set and systems as `evaluate`.
    """
    for path in outputs:
        require_report_name(path)
    if not request.project and (words or {*(experiments or ())} - {"none"}):
        raise click.UsageError("--words and --experiments need a PROJECT: name it.")
    _application = any(p.suffix.lower() == ".pdf" for p in outputs) and start_qt_without_a_screen()
    evaluation = request.evaluation()
    if lines and lines.start >= len(evaluation.test):
        raise MotamotError(
            f"The test set has only {len(evaluation.test):,} lines.", "Choose --lines among them."
        )
    composing = compose_report(
        request.project,
        evaluation,
        title=title,
        words=words,
        lines=lines or USUAL_LINES,
        experiments=experiments and [name for name in experiments if name != "none"],
    )
    report = run(composing)
    for path in outputs:
        run(save_report(report, path))
        note(f"Wrote {path}")
