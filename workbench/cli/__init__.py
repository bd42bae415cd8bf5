"""The command line. Each module here that does not start with _ is the command of its name."""

import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from engine.core.errors import MotamotError
lazy from workbench.window.launch import open_window

COMMANDS = [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]
_HELP = {"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 100}


class _Commands(click.Group):
    """Imports only the command that is called, as start-up is much of a short run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings=_HELP)
@click.version_option(package_name="motamot")
def _motamot() -> None:
    """A workbench for statistical machine translation.

    With no command, or with only the name of a project, opens the window.
    """


def main() -> int:
    """The program's entry."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Imports and corpora make many objects and few cycles: collecting them is time lost.
    gc.set_threshold(200_000)
    status = run_command(sys.argv[1:])
    gc.freeze()
    return status


def run_command(arguments: Sequence[str]) -> int:
    """Exit status 0, or 2 for a wrong call, or 1 with a line that gives cause and remedy."""
    try:
        if _opens_window(arguments):
            return open_window(Path(arguments[0]) if arguments else None)
        return _motamot.main(arguments, "motamot", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort, KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("MOTAMOT_DEBUG"):
            raise
        click.echo(f"motamot: {_explained(error)}", err=True)
        return 1


def _opens_window(arguments: Sequence[str]) -> bool:
    if len(arguments) != 1:
        return not arguments
    name = arguments[0]
    return name not in COMMANDS and (name.lower().endswith(".motamot") or Path(name).is_file())


def _explained(error: Exception) -> MotamotError:
    if isinstance(error, MotamotError):
        return error
    if isinstance(error, MemoryError):
        return MotamotError("The memory ran out.", "Close other programs, or use less text.")
    if isinstance(error, OSError):
        cause = f"{error.filename or 'Input or output failed'}: {error.strerror or error}."
        return MotamotError(cause, "Check the name, the permissions and the free space.")
    return MotamotError(
        f"A fault in Motamot: {error!r}.", "Run again with MOTAMOT_DEBUG=1, and report the output."
    )
