"""One unpacked file, and its bytes as lines."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

lazy import chardet

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.limits import MAX_LINE, check_lengths, check_line_count
from engine.corpus.lines import LinePile, Lines

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "gb18030": "GB18030",
}
CHUNK = 2**18  # characters between two progress records
HEAD = 200  # the lines from which a file's layout is worked out

# Other programs end a line at some of these, and XML cannot hold most of them.
_CONTROLS = [*(chr(c) for c in range(32) if c not in (9, 10, 13)), "\x85", "\u2028", "\u2029"]
_BREAKS_AS_SPACES = bytes.maketrans(b"\v\f\x1c\x1d\x1e", b"     ")
_GARBLED = re.compile("Ã[¡-¼]|â€™")
_DECLARATION = re.compile(
    rb"""^<\?xml[^>]*encoding=["']([\w-]+)|^"Content-Type:.*charset=([\w-]+)""", re.MULTILINE
)


@dataclass(frozen=True, eq=False)
class Document:
    name: str  # as messages show it: "corpus.zip/train.fr.gz"
    data: bytes
    given_encoding: str | None = None

    @property
    def path(self) -> PurePath:
        """The name without the endings of compression."""
        return PurePath(re.sub(r"(?i)(\.(gz|bz2|xz))+$", "", self.name))

    @cached_property
    def encoding(self) -> str:
        name = self.given_encoding or self._declared_encoding() or self._detected_encoding()
        try:
            "".encode(name)  # unlike a look-up, this refuses codecs that are not for text
            return codecs.lookup(name).name
        except LookupError, ValueError:
            raise MotamotError(
                f"{self.name} cannot be read as {name!r}, which is no known encoding.",
                "Name one such as utf-8, utf-16, cp1252 or gb18030 with --encoding.",
            ) from None

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, or their beginnings."""
        text = self.data[: 2 * MAX_LINE].decode(self.encoding, "replace")
        lines = re.finditer(r"[^\r\n]+", text.lstrip("\ufeff"))
        filled = (line[0][:20_000] for line in lines if not line[0].isspace())
        return [line for line, _ in zip(filled, range(HEAD), strict=False)]

    def chunks(self, newline: str | None = None) -> Iterator[tuple[str, Progress]]:
        """The text in pieces, with every line end as "\\n" and control characters as spaces."""
        source = io.BytesIO(self.data)
        stream = io.TextIOWrapper(source, self.encoding, newline=newline)
        task = f"Reading {self.path.name}"
        try:
            while text := stream.read(CHUNK):
                text += stream.readline(MAX_LINE + 2)
                yield _without_controls(text), Progress(task, source.tell(), len(self.data))
        except UnicodeError:
            raise self._undecodable() from None

    def line_chunks(self, newline: str | None = None) -> Iterator[tuple[list[str], Progress]]:
        check_line_count(self.name, self.data)
        count = 0
        for text, progress in self.chunks(newline):
            lines = text.removesuffix("\n").split("\n")
            check_lengths(self.name, lines, count)
            if self.encoding == "cp1252" and not self.given_encoding:
                self._refuse_garbled(lines, count)
            count += len(lines)
            yield lines, progress

    def sentences(self, newline: str | None = None) -> Job[Lines]:
        """Each line as a sentence."""
        sentences = LinePile()
        for lines, progress in self.line_chunks(newline):
            sentences.add(tidied(lines))
            yield progress
        return sentences.lines()

    def _declared_encoding(self) -> str | None:
        """What an XML or PO file says of itself. "UTF-8" often outlives a saving in another."""
        found = _DECLARATION.search(self.data[:4000])
        name = (found[1] or found[2]).decode() if found else "utf"
        return None if name.lower().startswith(("utf", "charset")) else name

    def _detected_encoding(self) -> str:
        found = chardet.detect(
            self.data.translate(_BREAKS_AS_SPACES),
            max_bytes=len(self.data) + 1,
            include_encodings=["ascii", *ENCODINGS],
            no_match_encoding="gb18030",  # French in it looks like no language
            compat_names=False,
        )["encoding"]
        if found is None:
            raise MotamotError(
                f"{self.name} is binary, not text.",
                "Save it as plain text, a workbook, TMX, XLIFF or PO, or name its --encoding.",
            )
        return "utf-8" if found == "ascii" else found

    def _refuse_garbled(self, lines: list[str], before: int) -> None:
        """Pieces of two files glued together fit no one encoding, and would train on "Ã©"."""
        for number, line in enumerate(lines, before + 1):
            if garbled := _GARBLED.search(line):
                raise MotamotError(
                    f"{self.name} mixes UTF-8 with another encoding: line"
                    f" {self._faulty_line('utf-8'):,} is not UTF-8, and line {number:,} would else"
                    f" read “{garbled[0]}”.",
                    "Save it all as UTF-8, or name --encoding cp1252 to take it as it is.",
                )

    def _faulty_line(self, encoding: str) -> int:
        try:
            self.data.decode(encoding)
        except UnicodeDecodeError as error:
            return 1 + self.data[: error.start].decode(encoding, "replace").count("\n")
        except UnicodeError:
            pass  # a codec that does not say where
        return 1

    def _undecodable(self) -> MotamotError:
        encoding, line = self.encoding, self._faulty_line(self.encoding)
        return MotamotError(
            f"{self.name}, line {line:,}, is not valid {encoding_name(encoding)}.",
            "Mend that line, or name the file's encoding with --encoding.",
        )


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def tidied(cells: Sequence[str]) -> list[str]:
    """Each cell as one trimmed line with composed accents, so that all formats read alike."""
    text = "\n".join(cells)
    if text.count("\n") >= len(cells):
        text = "\n".join(" ".join(filter(None, map(str.strip, c.split("\n")))) for c in cells)
    text = _without_controls(text).replace("\t", " ").replace("\r", " ")
    return list(map(str.strip, unicodedata.normalize("NFC", text).split("\n"))) if cells else []


def _without_controls(text: str) -> str:
    for control in _CONTROLS:  # far faster than a regular expression or str.translate
        text = text.replace(control, " ")
    return text.replace("\ufeff", "")
