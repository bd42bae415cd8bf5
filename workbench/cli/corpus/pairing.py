"""The command that pairs the sentences of two documents."""

from collections.abc import Iterator
from pathlib import Path

import click

from engine.corpus.files.names import language_of
from engine.corpus.read import read_text
from workbench.cli import _options as options
from workbench.cli._console import note, run
from workbench.cli.corpus.output import agrees, outputs, spare_inputs, write
lazy from engine.align.documents.pairing import Pairing, pair_documents


@click.command()
@click.argument("documents", metavar="SOURCE TARGET", nargs=2)
@outputs
@click.option(
    "--doubtful",
    type=options.OneOf(["ask", "keep", "drop"]),
    default="drop",
    help="What to do with doubtful pairs. Those dropped are listed.",
)
@options.source_language
@options.target_language
@options.encoding
def pair(
    documents: tuple[str, str],
    outputs: tuple[str, ...],
    doubtful: str,
    source_language: str | None,
    target_language: str | None,
    encoding: str | None,
) -> None:
    """Pair the sentences of a document and its translation.

    Without -o, prints TSV.
    """
    spare_inputs(documents, outputs)
    source, target = (run(read_text(document, encoding=encoding)) for document in documents)
    source_language = source_language or language_of(Path(documents[0]))
    target_language = target_language or language_of(Path(documents[1]))
    pairing = run(pair_documents(source, target, source_language, target_language))
    rejected = list(_rejected(pairing, doubtful))
    bitext = pairing.bitext(rejected)
    write(bitext, outputs)
    alone = sum(not pair.matched for pair in pairing.pairs)
    note(f"Pairs: {len(bitext):,}. Left out: {len(rejected):,} doubtful, {alone:,} untranslated.")


def _rejected(pairing: Pairing, doubtful: str) -> Iterator[int]:
    for number, pair in enumerate(pairing.pairs):
        if not pair.matched:
            note(f"No translation found: {pair.source or pair.target}")
        elif pair.doubtful and doubtful != "keep":
            note(f"Doubtful ({pair.confidence:.0%}):\n  {pair.source}\n  {pair.target}")
            if doubtful == "drop" or not agrees("Keep it?"):
                yield number
