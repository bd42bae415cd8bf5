"""The options that name decoders. They stand apart, as the registry is slow to import."""

import click

from engine.decode.registry import DECODERS
from workbench.cli._options import Decorator, OneOf, some_of

decoder = click.option("--decoder", type=OneOf(DECODERS), help="By default, the project's best.")


def decoders(description: str) -> Decorator:
    return some_of("--decoders", DECODERS, description)
