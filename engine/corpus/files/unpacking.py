"""The files at a path: in a folder, in an archive or under compression. Nothing is written."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PurePath
from typing import IO
lazy import tarfile
lazy import zipfile

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.files.document import Document
from engine.corpus.limits import MAX_FILES, MAX_PACKING, check_unpacked, too_large

STANDARD_INPUT = "standard input"
BLOCK = 2**20

Members = Iterator[tuple[str, IO[bytes]]]

_COMPRESSION = {b"\x1f\x8b": "gzip", b"BZh.(1AY&SY|\x17rE8P)": "bz2", b"\xfd7zXZ": "lzma"}
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
# What comes with a corpus and is no part of it. OPUS adds .ids and .scores.
_PAPERWORK = re.compile(
    r"(?i)(^|/)(\.[^/.]|__MACOSX/|~\$)|(^|/)(readme|licen[cs]e|copying|_about|thumbs)(\.\w+)?$"
    r"|\.(ids|scores)$"
)


def documents_at(
    path: str | os.PathLike[str], encoding: str | None, word: bool = False
) -> Job[list[Document]]:
    """Every file at this path, unpacked, in order of name. "-" is standard input.

    A Word document is refused, unless `word` asks for it whole.
    """
    name = os.fspath(path)
    unpacker = _Unpacker(STANDARD_INPUT if name == "-" else name, encoding, word)
    try:
        if name == "-":
            unpacker.encoding = encoding or "utf-8"
            yield from unpacker.add(STANDARD_INPUT, sys.stdin.buffer)
        else:
            for file in _files_at(Path(name)):
                with file.open("rb") as stream:
                    yield from unpacker.add(str(file), stream)
    except FileNotFoundError:
        raise MotamotError(f"There is no file {name}.", "Check its name and folder.") from None
    except OSError as error:
        raise MotamotError(
            f"{error.filename or name} cannot be opened: {error.strerror}.",
            "Check its name, and that you may read it.",
        ) from None
    if not unpacker.documents:
        raise MotamotError(f"{name} holds no files.", "Choose the corpus's own folder or files.")
    return unpacker.documents


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not _PAPERWORK.search(f"{name}/")]
        files += [Path(folder, name) for name in names if not _PAPERWORK.search(name)]
        _check_count(str(path), len(files))
    return sorted(filter(Path.is_file, files))


def _check_count(name: str, files: int) -> None:
    if files > MAX_FILES:
        raise too_large(name, f"holds more than {MAX_FILES:,} files")


class _Unpacker:
    """Gathers documents, and counts their bytes against the limits while they unpack."""

    def __init__(self, name: str, encoding: str | None, word: bool) -> None:
        self.name, self.encoding, self.word = name, encoding, word
        self.documents: list[Document] = []
        self.stored = 0  # bytes as the files hold them
        self.unpacked = 0

    def add(
        self, name: str, stream: IO[bytes], depth: int = 0, packed: IO[bytes] | None = None
    ) -> Job[None]:
        if depth > MAX_PACKING:
            raise too_large(name, f"is packed more than {MAX_PACKING} times over")
        buffer = io.BytesIO()
        while block := stream.read(BLOCK):
            buffer.write(block)
            self.stored += 0 if depth else len(block)
            self.unpacked += len(block)
            check_unpacked(self.name, self.unpacked, self.stored)
            if packed and packed.tell():  # a bomb shows long before all of it has been read
                check_unpacked(name, buffer.tell(), packed.tell())
            yield Progress(f"Opening {PurePath(name).name}")
        data = buffer.getvalue()
        buffer = io.BytesIO(data)
        with damage_reported(name):
            members = self._members(name, buffer)
            if members is None:
                self.documents.append(Document(name, data, self.encoding))
                return
            self.unpacked -= len(data)
            for member_name, member in members:
                with member:
                    yield from self.add(member_name, member, depth + 1, buffer)

    def _members(self, name: str, packed: io.BytesIO) -> Members | None:
        """The streams inside, or None for a file that is to be read as it is."""
        data = packed.getvalue()
        for magic, module in _COMPRESSION.items():
            if re.match(magic, data):
                return iter([(name, import_module(module).open(packed))])
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return self._zip_members(name, data)
        return _tar_members(name, data) if data[257:263] in (b"ustar\0", b"ustar ") else None

    def _zip_members(self, name: str, data: bytes) -> Members | None:
        archive = zipfile.ZipFile(io.BytesIO(data))
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        _check_count(name, len(entries))
        check_unpacked(name, sum(entry.file_size for entry in entries), self.stored)
        for entry in entries:
            check_unpacked(name, entry.file_size, entry.compress_size)
        is_word = "word/document.xml" in archive.namelist()
        if is_word and not self.word:
            raise MotamotError(f"{name} is a Word document.", "Save it as plain text first.")
        # zipfile sets no bound on what a block in any other method unpacks to.
        usual = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
        if any(entry.flag_bits & 1 or entry.compress_type not in usual for entry in entries):
            raise MotamotError(f"{name} has a password or an unusual packing.", "Unpack it first.")
        if is_word or _WORKBOOK_PARTS.intersection(archive.namelist()):
            return None
        return (
            (f"{name}/{entry.filename}", archive.open(entry))
            for entry in entries
            if not entry.is_dir() and not _PAPERWORK.search(entry.filename)
        )


def _tar_members(name: str, data: bytes) -> Members:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        _check_count(name, len(archive.getmembers()))
        for entry in sorted(archive, key=lambda entry: entry.name):
            wanted = entry.isfile() and not _PAPERWORK.search(entry.name)
            if wanted and (member := archive.extractfile(entry)):
                yield f"{name}/{entry.name}", member


@contextmanager
def damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except MotamotError, MemoryError:
        raise
    except Exception as error:  # each unpacking library has errors of its own
        raise MotamotError(
            f"{name} is damaged or cut short ({error}).", "Copy or download it again."
        ) from None
