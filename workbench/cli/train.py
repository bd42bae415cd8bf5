from pathlib import Path
from typing import Any

import click

from engine.corpus.cleaning import OPTIONAL
from engine.corpus.options import ReadOptions
from engine.corpus.read import read_lines, read_text
from engine.decode.synonyms import read_synonyms
from engine.lm.arpa import read_arpa
from engine.project.project import Project
from engine.project.settings import Settings
from engine.project.storage.file import require_savable
from engine.project.training.checkpoints import Checkpoint
from workbench.cli import _decoder_options as decoding
from workbench.cli import _options as options
from workbench.cli._console import run
from workbench.cli._corpus_options import CorpusCommand, corpus_options
from workbench.cli._reading import note_overlap, read_aloud, read_beside
from workbench.cli._training import save_aloud, train_aloud


@click.command(cls=CorpusCommand)
@options.corpus_files
@options.new_project
@options.tokenized
@click.option("--dev", metavar="CORPUS", multiple=True, help="Pairs to tune on: one file, or two.")
@click.option("--text", metavar="FILE", multiple=True, help="More target-language text.")
@click.option("--arpa", metavar="FILE", help="A ready language model, in place of training one.")
@click.option("--synonyms", metavar="FILE", help="Source words that may stand in for each other.")
@decoding.decoders("Only what they need is trained. By default, all.")
@click.option(
    "--leave-out", type=options.OneOf(OPTIONAL), multiple=True, help="Leave out such pairs too."
)
@options.setting("iterations", "Run exactly N passes of Model 1.")
@options.setting("threshold", "Or else stop when the log-likelihood changes by less than this.")
@click.option("--null/--no-null", default=True, help="Let words come from NULL.")
@options.setting("start", "Model 1's first table.")
@options.setting("cutoff", "VDD and NCD ignore smaller translation probabilities.")
@options.setting("beta", "How strongly NCD's bigrams lean on the unigrams.")
@options.setting("max_length", "Leave out pairs with more tokens on a side.")
@options.setting("aligner", "The aligner behind phrases and tuples.")
@options.setting("symmetrization", "How it joins the directions. By default, its own way.")
@options.setting("lm_order", "The order of the n-gram language model.")
@options.setting("phrase_length", "The longest phrase, in tokens.")
@options.setting("size_limit", "Millions of entries that a table or an n-gram model keeps.")
@options.setting("tuner", "How the weights are tuned.")
@options.setting("beam_size", "Hypotheses kept in each stack of the search.")
@options.setting("distortion_limit", "The longest jump of the search, in tokens.")
@corpus_options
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
    options.require_one_pipe(*corpus_files, *dev, *text, arpa, synonyms)
    require_savable(output)
    bitext, encoding = read_aloud(corpus_files, reading), reading.encoding
    dev_pairs = read_beside(dev, reading, bitext) if dev else None
    if dev_pairs:
        note_overlap(bitext, dev_pairs, "dev")
    project = Project.create(
        bitext,
        settings,
        dev=dev_pairs,
        extra_text=run(read_text(*text, encoding=encoding)) or None,
        imported_lm=run(read_arpa(read_lines(arpa, encoding), arpa)) if arpa else None,
        synonyms=run(read_synonyms(synonyms, encoding=encoding)) if synonyms else None,
    )
    checkpoint = Checkpoint(project, output)
    train_aloud(project, checkpoint.train(decoders))
    save_aloud(project, output)
    checkpoint.discard()
