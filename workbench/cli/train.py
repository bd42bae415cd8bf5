from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.corpus.cleaning import OPTIONAL
from engine.corpus.read import ReadOptions, read_lines
from engine.decode.registry import DECODERS
from engine.decode.synonyms import read_synonyms
from engine.lm.arpa import read_arpa
from engine.project.checkpoints import Checkpoint
from engine.project.project import Project
from engine.project.settings import CHOICES, RANGES, Settings
from engine.project.storage.file import require_savable
from workbench.cli import _options as options
from workbench.cli._console import note, run
from workbench.cli._corpus_options import CorpusCommand, corpus_options, read_aloud, read_unseen
from workbench.cli._training import train_aloud


def setting(name: str, kind: type, description: str) -> Callable[[Any], Any]:
    """The option for a field of Settings, with its default and its limits."""
    allowed: Any = kind
    if name in CHOICES:
        allowed = click.Choice(CHOICES[name])
    elif name in RANGES:
        allowed = (click.IntRange if kind is int else click.FloatRange)(*RANGES[name])
    flag, default = f"--{name.replace('_', '-')}", getattr(Settings(), name)
    return click.option(flag, type=allowed, default=default, show_default=True, help=description)


def _decoder_names(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    choice = click.Choice(list(DECODERS), case_sensitive=False)
    return [choice(name.strip()) for name in text.split(",")]


@click.command(cls=CorpusCommand)
@options.corpus_files
@click.option("-o", "--output", metavar="PROJECT", type=options.FILE, required=True)
@options.tokenized
@click.option("--dev", metavar="CORPUS", multiple=True, help="Pairs to tune on: one file, or two.")
@click.option("--text", metavar="FILE", multiple=True, help="More target-language text.")
@click.option("--arpa", metavar="FILE", help="A ready language model, in place of training one.")
@click.option("--synonyms", metavar="FILE", help="Source words that may stand in for each other.")
@click.option(
    "--decoders",
    metavar="NAME,NAME",
    callback=_decoder_names,
    help=f"Train only what these need: {', '.join(DECODERS)}.",
)
@corpus_options
@click.option("--leave-out", type=click.Choice(OPTIONAL), multiple=True, help="Such pairs too.")
@setting("iterations", int, "Run exactly this many passes of Model 1.")
@setting("threshold", float, "Or else stop when the log-likelihood changes by less than this.")
@click.option("--null/--no-null", default=True, help="Let words come from NULL, as by default.")
@setting("start", str, "Model 1's first table.")
@setting("cutoff", float, "VDD and NCD ignore smaller translation probabilities.")
@setting("beta", float, "How strongly NCD's bigrams lean on the unigrams.")
@setting("max_length", int, "Leave out pairs with more tokens on a side.")
@setting("aligner", str, "The aligner behind phrases and tuples.")
@setting("lm_order", int, "The order of the n-gram language model.")
@setting("phrase_length", int, "The longest phrase, in tokens.")
@setting("size_limit", float, "Millions of entries that a table or an n-gram model keeps.")
@setting("tuner", str, "How the weights are tuned.")
@setting("beam_size", int, "States kept in each stack of the search.")
@setting("distortion_limit", int, "The longest jump between phrases.")
@options.cluster
def command(
    corpus_files: tuple[str, ...],
    output: Path,
    dev: tuple[str, ...],
    text: tuple[str, ...],
    arpa: str | None,
    synonyms: str | None,
    decoders: list[str] | None,
    reading: ReadOptions,
    **chosen: Any,
) -> None:
    """Train a project on parallel text.

    CORPUS is two files (source, then target) or one file that holds both.
    Training into an existing project replaces its models and keeps your corrections.
    A long training that was stopped goes on when you give the same command again.
    """
    chosen.update(source_language=reading.source_language, target_language=reading.target_language)
    settings = Settings(**chosen)
    require_savable(output)
    bitext, encoding = read_aloud(corpus_files, reading), reading.encoding
    project = Project.create(
        bitext,
        settings,
        dev=read_unseen(dev, reading, bitext, "dev") if dev else None,
        extra_text=tuple(line for file in text for line in read_lines(file, encoding)) or None,
        imported_lm=run(read_arpa(read_lines(arpa, encoding), arpa)) if arpa else None,
        synonyms=run(read_synonyms(synonyms, encoding=encoding)) if synonyms else None,
    )
    checkpoint = Checkpoint(project, output)
    train_aloud(project, checkpoint.train(decoders))
    run(project.save(output))
    checkpoint.discard()
    note(f"Saved {output}, ready for: {', '.join(project.decoders)}")
