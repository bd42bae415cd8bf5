"""The options of every command that takes a corpus."""

import click

from engine.corpus.files.document import Document
from engine.corpus.files.names import grouped
from engine.corpus.formats.detection import FORMATS
from engine.corpus.options import ReadOptions
from workbench.cli import _options as options


def _two_columns(_: click.Context, __: click.Parameter, text: str | None) -> tuple[str, ...] | None:
    if text is not None and text.count(",") != 1:
        raise click.BadParameter("Name the source, then the target, as in 1,3 or French,English.")
    return tuple(text.split(",")) if text else None


corpus_options = options.bundled(
    "reading",
    ReadOptions,
    options.source_language,
    options.target_language,
    options.encoding,
    click.option(
        "--corpus-format", "format", type=options.OneOf(FORMATS), help="By default, as detected."
    ),
    click.option(
        "--columns",
        metavar="A,B",
        callback=_two_columns,
        help="The source and the target, by heading or by number from 1.",
    ),
    options.number("--header-rows", least=0, help="Rows above the pairs."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option("--swap", is_flag=True, help="Take the sides the other way round."),
)


class CorpusCommand(click.Command):
    """Lets a CORPUS option take two files in a row, as in `--dev dev.fr dev.en`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = [
            flag for p in self.params if p.metavar == "CORPUS" for flag in p.opts if flag[0] == "-"
        ]
        spelled_out: list[str] = []
        for place, word in enumerate(args):
            if place > 1 and args[place - 2] in flags and not word.startswith("-"):
                files = [Document(name, b"") for name in (args[place - 1], word)]
                # Otherwise the word is the command's own corpus, which is still to come.
                if not args[0].startswith("-") or len(grouped(files)) == 1:
                    spelled_out.append(args[place - 2])
            spelled_out.append(word)
        return super().parse_args(ctx, spelled_out)
