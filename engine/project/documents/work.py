"""A document being translated. The project keeps the document itself and every segment's state."""

import base64
import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from engine.assist.documents.document import Document, file_at, read_document
from engine.assist.documents.editor import Target
from engine.assist.documents.formats.registry import FORMATS, format_named
from engine.core.errors import MotamotError
from engine.core.files import write_file
from engine.core.jobs import Job
from engine.corpus.files.document import Document as File
from engine.corpus.text.languages import language_name
from engine.project.documents.drafts import draft_segments
from engine.project.project import Project
from engine.project.translating.translator import Translator

_LIST = "documents"
# Drafts have rows of their own, so that drafting never overwrites what anyone has typed.
_FILE, _DRAFTS, _TYPED = _ROWS = "file", "drafts", "typed"


class KeptDocument(NamedTuple):
    key: str
    name: str
    path: str  # where it was opened from
    format: str
    encoding: str | None
    language: str
    segments: int


class Work:
    """Each change is in the project when its call returns. The same bytes are the same work."""

    def __init__(self, project: Project, document: Document, path: str | os.PathLike[str]) -> None:
        self.project, self.document, self.segments = project, document, document.segments
        self.path = Path(path).absolute()
        self.key = hashlib.sha256(document.file.data).hexdigest()[:20]

    @property
    def name(self) -> str:
        return self.document.file.path.name

    @property
    def notes(self) -> list[str]:
        """What the user should know before translating."""
        stated, own = self.document.stated_target, self.project["corpus"].target.language
        if not self.segments:
            return [f"{self.name} has no text to translate."]
        if stated and own and stated != own:
            wanted, given = language_name(stated), language_name(own)
            return [f"{self.name} asks for {wanted}, and this project translates into {given}."]
        return []

    def keep(self) -> None:
        """List the document in the project, last, with a copy that outlives its file."""
        document, edits = self.document, self.project.edits
        if self.key not in edits.all(_LIST):
            data = base64.b64encode(document.file.data).decode()
            edits.change(_kind(self.key, _FILE), {"data": data})
        about = document.format, document.file.given_encoding, document.source_language
        kept = KeptDocument(self.key, self.name, str(self.path), *about, len(self.segments))
        edits.change(_LIST, {self.key: kept._asdict()}, remove=[self.key])

    def targets(self) -> list[Target]:
        """For each segment: what was typed, or else what the file holds, or else a draft."""
        drafts, typed = self._read(_DRAFTS), self._read(_TYPED)
        return [
            typed.get(number) or (each.given if each.given.text else drafts.get(number, Target()))
            for number, each in enumerate(self.segments)
        ]

    def put(self, number: int, text: str, confirmed: bool = False) -> None:
        """The user's own translation of a segment. An empty one takes it back."""
        if text.strip():
            self._write(_TYPED, {number: Target(text, confirmed)})
        else:
            self.project.edits.change(_kind(self.key, _TYPED), remove=[str(number)])

    def draft(
        self, translator: Translator, numbers: Iterable[int] | None = None, keep: bool = True
    ) -> Job[dict[int, Target]]:
        """New drafts for these segments; by default, for all that have no translation."""
        if numbers is None:
            numbers = (number for number, target in enumerate(self.targets()) if not target.text)
        numbers = list(numbers)
        sources = [self.segments[number].source for number in numbers]
        texts = yield from draft_segments(translator, self.project, sources)
        drafts = {number: Target(text) for number, text in zip(numbers, texts, strict=True)}
        if keep:
            self._write(_DRAFTS, drafts)
        return drafts

    def translated(self, translator: Translator, final: bool = False) -> Job[dict[int, Target]]:
        """What was typed, and new drafts for the rest, which `final` calls confirmed."""
        typed = self._read(_TYPED)
        open_ones = [n for n, s in enumerate(self.segments) if not s.given.text and n not in typed]
        drafts = yield from self.draft(translator, open_ones, keep=False)
        return {number: Target(draft.text, final) for number, draft in drafts.items()} | typed

    def written(self, targets: Mapping[int, Target] | None = None) -> Job[bytes]:
        targets = dict(enumerate(self.targets())) if targets is None else targets
        return self.document.written(targets, self.project["corpus"].target.language)

    def save(
        self, path: str | os.PathLike[str], targets: Mapping[int, Target] | None = None
    ) -> Job[None]:
        """The translated document. A segment with no translation keeps its source text."""
        self.require_other(path := Path(path))
        data = yield from self.written(targets)
        write_file(path, data)

    @property
    def suggested_path(self) -> Path:
        """Beside the original: report.en.docx."""
        name, language = Path(self.name), self.project["corpus"].target.language or "translated"
        return self.path.with_name(f"{name.stem}.{language}{name.suffix.replace('.pot', '.po')}")

    def require_other(self, path: Path) -> None:
        """Nor may the name promise another format than the document's."""
        require_other(path, self.path, self.project)
        own, named = self.document.format, format_named(path.name)
        if named != own and (named != "plain" or (own == "docx" and path.suffix)):
            raise MotamotError(
                f"{path.name} names another format than that of {self.name}, which is kept.",
                f"End the name in {FORMATS[own].endings[0]}.",
            )
        data = self.document.file.data  # the original may have been moved since
        is_copy = path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
        if is_copy and not self.path.exists():
            raise _original(path)

    def _read(self, rows: str) -> dict[int, Target]:
        """A row counts only beside the source that it was written for."""
        sources = {str(number): segment.source for number, segment in enumerate(self.segments)}
        return {
            int(key): Target(text, confirmed)
            for key, (source, text, confirmed) in self.project.edits.all(
                _kind(self.key, rows)
            ).items()
            if sources.get(key) == source
        }

    def _write(self, rows: str, targets: Mapping[int, Target]) -> None:
        put = {str(n): [self.segments[n].source, *target] for n, target in targets.items()}
        self.project.edits.change(_kind(self.key, rows), put)


def open_document(
    project: Project,
    path: str | os.PathLike[str],
    encoding: str | None = None,
    format: str | None = None,
    keep: bool = True,
) -> Job[Work]:
    """A file to translate, with whatever work the project holds on it."""
    file = yield from file_at(path, encoding)
    document = yield from read_document(file, project["corpus"].source.language, format)
    work = Work(project, document, path)
    if keep:
        work.keep()
    return work


def kept_documents(project: Project) -> list[KeptDocument]:
    """The one opened last comes last."""
    return [KeptDocument(**about) for about in project.edits.all(_LIST).values()]


def resume_document(project: Project, kept: KeptDocument) -> Job[Work]:
    """From the project's own copy: the file need not be there any more."""
    if not (copy := project.edits.all(_kind(kept.key, _FILE))):
        raise MotamotError(f"{kept.name} is no longer in this project.", "Open its file again.")
    file = File(kept.name, base64.b64decode(copy["data"]), kept.encoding)
    document = yield from read_document(file, kept.language, kept.format)
    return Work(project, document, kept.path)


def forget_document(project: Project, key: str) -> None:
    project.edits.change(_LIST, remove=[key])
    for rows in _ROWS:
        project.edits.change(_kind(key, rows), remove=list(project.edits.all(_kind(key, rows))))


def translate_document(
    project: Project,
    path: str | os.PathLike[str],
    output: str | os.PathLike[str],
    decoder: str | None = None,
) -> Job[None]:
    """From a file to its translation in one call. The project is not changed."""
    work = yield from open_document(project, path, keep=False)
    work.require_other(Path(output))
    targets = yield from work.translated(Translator(project, decoder, raw=True))
    yield from work.save(output, targets)


def require_other(output: Path, original: Path, project: Project) -> None:
    """Neither the original nor the project is ever overwritten, under any of their names."""
    for kept in filter(None, (original, project.path)):
        if output.exists() and kept.exists() and output.samefile(kept):
            raise _original(output, "original" if kept is original else "project")


def _original(path: Path, what: str = "original") -> MotamotError:
    return MotamotError(
        f"{path} is the {what}, which is never overwritten.", "Give the translation another name."
    )


def _kind(key: str, rows: str) -> str:
    return f"document {key} {rows}"
