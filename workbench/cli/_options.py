"""Arguments and options that several commands share, and the means to declare them."""

import codecs
import functools
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from engine.project.settings import CHOICES, RANGES, Settings
lazy from engine.core.cluster import Cluster

type Decorator = Callable[[Any], Any]


class OneOf(click.Choice[str]):
    """In any letter case, and with a hyphen for a space, which would need quotes."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().replace(" ", "-")


def some_of(flag: str, choices: Iterable[str], description: str, **more: Any) -> Decorator:
    """An option that takes NAME,NAME."""
    choice = OneOf(choices)

    def names(context: click.Context, option: click.Parameter, text: str | None) -> Any:
        if text is None:
            return None
        return [choice(name.strip(), option, context) for name in text.split(",")]

    description = f"Some of {', '.join(choice.choices)}. {description}"
    return click.option(flag, metavar="NAME,NAME", callback=names, help=description, **more)


def setting(name: str, description: str, **overrides: Any) -> Decorator:
    """The option for a field of Settings, with its default and its limits."""
    default = getattr(Settings(), name)
    allowed: dict[str, Any]
    if name in CHOICES:
        allowed = {"type": OneOf(CHOICES[name])}
    elif isinstance(default, float):
        allowed = {"type": click.FloatRange(*RANGES[name]), "metavar": "X"}
    else:
        allowed = {"type": click.IntRange(*RANGES[name]), "metavar": "N"}
    flag = f"--{name.replace('_', '-')}"
    return click.option(flag, help=description, **allowed | {"default": default} | overrides)


def number(
    *flags: str, help: str, least: int = 1, most: int | None = None, **more: Any
) -> Decorator:
    return click.option(*flags, metavar="N", type=click.IntRange(least, most), help=help, **more)


def bundled(parameter: str, record: Any, *declarations: Decorator) -> Decorator:
    """Options that reach a command as one parameter: a dataclass with a field for each."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_record(**given: Any) -> None:
            values = {field.name: given.pop(field.name) for field in fields(record)}
            command(**given, **{parameter: record(**values)})

        return functools.reduce(lambda inner, add: add(inner), reversed(declarations), with_record)

    return decorate


def require_one_pipe(*files: str | None) -> None:
    if files.count("-") > 1:
        raise click.UsageError("Only one file can be standard input.")


def require_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError("Choose either --json or --csv.")


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter(f"{name!r} is no encoding. Try utf-8 or cp1252.") from None


def _join_cluster(context: click.Context, _: click.Parameter, address: str | None) -> None:
    if address is not None:
        context.with_resource(Cluster(address))


FILE = click.Path(path_type=Path, readable=False)  # the engine names what is wrong with a file

project_file = click.argument("project_file", metavar="PROJECT", type=FILE)
new_project = click.option(
    "-o", "--output", metavar="PROJECT", type=FILE, required=True, help="The project to write."
)
corpus_files = click.argument("corpus_files", metavar="CORPUS", nargs=-1, required=True)
tokenized = click.option("--tokenized", is_flag=True, help="Split at spaces and change nothing.")
raw = click.option("--raw", is_flag=True, help="Use ordinary text with a tokenized project.")
encoding = click.option(
    "--encoding", metavar="NAME", callback=_known_encoding, help="Override the input's encoding."
)
source_language = click.option("--source-language", metavar="CODE", help="Such as fr.")
target_language = click.option("--target-language", metavar="CODE", help="Such as en.")
cluster = click.option(
    "--cluster",
    metavar="ADDRESS",
    callback=_join_cluster,
    expose_value=False,
    help="Share the work among the workers of this dask scheduler.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
as_csv = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
