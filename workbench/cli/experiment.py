from pathlib import Path

import click

from engine.core.files import write_file
from engine.core.jobs import Progress
from engine.corpus.options import ReadOptions
from engine.evaluate.views.svg import svg
from engine.project.experiments.experiment import Findings
from engine.project.experiments.registry import EXPERIMENTS, run_experiment
from engine.project.project import Project
from engine.project.reading import reading_for
from workbench.cli import _decoder_options as decoding
from workbench.cli import _options as options
from workbench.cli import _scoring as scoring
from workbench.cli._console import note, run
from workbench.cli._corpus_options import corpus_options
from workbench.cli._printing import write_sheet
from workbench.cli._reading import read_aloud

_LIST = "\n".join(f"{name:<8}{each.summary}" for name, each in EXPERIMENTS.items())


def _numbers(_: click.Context, __: click.Parameter, text: str | None) -> list[float]:
    return [click.FLOAT(part) for part in text.split(",")] if text else []


def _svg_file(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path and (path.suffix.lower() != ".svg" or not path.absolute().parent.is_dir()):
        raise click.BadParameter("Name an .svg file in a folder that exists.")
    return path


@click.command(epilog=f"\b\n{_LIST}")
@click.argument("name", metavar="NAME", type=options.OneOf(EXPERIMENTS))
@options.project_file
@click.argument("test_files", metavar="[TEST]", nargs=-1)
@click.option("--values", metavar="X,X", callback=_numbers, help="Try these, not the usual ones.")
@decoding.decoders("By default, the experiment's own.")
@scoring.max_length
@options.number("--sentences", help="Use N sentences of the test set.")
@click.option(
    "--plot", metavar="FILE.svg", type=options.FILE, callback=_svg_file, help="Draw it too."
)
@options.as_json
@options.as_csv
@click.option("--keep/--no-keep", default=True, help="Keep the findings, for the report.")
@corpus_options
def command(
    name: str,
    project_file: Path,
    test_files: tuple[str, ...],
    values: list[float],
    decoders: list[str] | None,
    max_length: int | None,
    sentences: int | None,
    plot: Path | None,
    as_json: bool,
    as_csv: bool,
    keep: bool,
    reading: ReadOptions,
) -> None:
    """Vary one thing and measure what follows.

    The project's model stays as it is.
    TEST is two files (source, then target) or one that holds both.
    By default it is the project's own test set, or else that of its latest run.
    """
    options.require_one_format(as_json, as_csv)
    project = Project.open(project_file)
    test = read_aloud(test_files, reading_for(project, reading)) if test_files else None
    job = run_experiment(
        project, name, test, values=values, decoders=decoders or (),
        max_length=max_length, sentences=sentences, keep=keep,
    )  # fmt: skip
    findings = run(job, _tell)
    note(findings.caption)
    write_sheet(findings.sheet() if as_json or as_csv else findings.wide_sheet(), as_json, as_csv)
    if plot:
        write_file(plot, svg(*findings.charts()).encode())


def _tell(progress: Progress) -> None:
    """A slow experiment shows each point as it comes."""
    findings = progress.milestone
    if isinstance(findings, Findings) and findings.experiment.most_sentences:
        note("  " + ", ".join(f"{each.title} {each.text(-1)}" for each in findings.sheet().fields))
