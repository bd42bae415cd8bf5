"""The commands that list and download the corpora of OPUS."""

import click

from engine.core.errors import MotamotError
from engine.corpus.options import ReadOptions
from workbench.cli._console import note, run, write_lines
from workbench.cli._reading import read_aloud
from workbench.cli.corpus.output import agrees, outputs, write
lazy from engine.corpus.download.opus import download, list_offers


@click.command("list")
@click.argument("languages", metavar="SOURCE TARGET", nargs=2)
def list_corpora(languages: tuple[str, str]) -> None:
    """List what OPUS has for two languages, such as fr en."""
    offers = run(list_offers(*languages))
    write_lines(
        f"{offer.name:<28}{offer.pairs:>14,} pairs{offer.size_text:>10}  {offer.version}"
        f"{'  downloaded' if offer.path.exists() else '  too large' if offer.too_large else ''}"
        for offer in offers
    )
    if not offers:
        note("OPUS has no corpus for these languages.")


@click.command()
@click.argument("name")
@click.argument("languages", metavar="SOURCE TARGET", nargs=2)
@outputs
@click.option("-y", "--yes", is_flag=True, help="Do not ask before downloading.")
def get(name: str, languages: tuple[str, str], outputs: tuple[str, ...], yes: bool) -> None:
    """Download a corpus from OPUS.

    For example: motamot corpus get Tatoeba fr en -o tatoeba.tsv

    Without -o, prints the archive's place in the cache, which any command takes as a CORPUS.
    """
    offers = [o for o in run(list_offers(*languages)) if o.name.casefold() == name.casefold()]
    if not offers:
        raise MotamotError(
            f"OPUS lists no corpus {name} for these languages.",
            f"See `motamot corpus list {' '.join(languages)}`.",
        )
    offer = offers[0]
    note(f"{offer.name} {offer.version}: {offer.pairs:,} pairs, {offer.size_text}\n{offer.terms}")
    if not (yes or offer.path.exists() or offer.too_large or agrees("Download it?")):
        raise MotamotError("Nothing was downloaded.", "Answer yes, or add --yes.")
    archive = str(run(download(offer)))
    if outputs:
        write(read_aloud([archive], ReadOptions(None, *languages)), outputs)
    else:
        write_lines([archive])
