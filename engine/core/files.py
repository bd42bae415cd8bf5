"""Writing a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import batched
from pathlib import Path
from typing import BinaryIO

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress

BLOCK_LINES = 1_000


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place only if nothing fails."""
    try:
        if file.exists() and not file.is_file():  # a device or a pipe must stay one
            yield file
        else:
            yield from _drafted(file.resolve())
    except OSError as error:
        raise MotamotError(
            f"{file} cannot be written: {error.strerror}.",
            "Check its folder, the permissions and the free space.",
        ) from None


def write_file(file: Path, content: bytes) -> None:
    with replacing(file) as draft:
        draft.write_bytes(content)


def save_lines(lines: Iterable[str], file: Path) -> Job[None]:
    with replacing(file) as draft, draft.open("wb") as stream:
        yield from stream_lines(lines, stream, file.name)


def stream_lines(
    lines: Iterable[str], stream: BinaryIO, name: str, total: int | None = None
) -> Job[None]:
    for number, block in enumerate(line_blocks(lines), 1):
        stream.write(block.encode(errors="replace"))
        yield Progress(f"Writing {name}", min(number * BLOCK_LINES, total or 0), total)


def line_blocks(lines: Iterable[str]) -> Iterator[str]:
    """The lines with their ends, many to a string, as a write for each would be slow."""
    for batch in batched(lines, BLOCK_LINES, strict=False):
        yield "\n".join([*batch, ""])


def _drafted(file: Path) -> Iterator[Path]:
    draft = file.with_name(f".motamot-{os.urandom(6).hex()}.part")
    draft.touch()
    try:
        if file.exists():
            if not os.access(file, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            shutil.copymode(file, draft)  # a private file stays private
        yield draft
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
