"""Parallel text as the user wrote it, before any tokenizing."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.core.errors import MotamotError
from engine.corpus.lines import Lines


@dataclass(frozen=True, init=False)
class Bitext:
    """Line i of the target translates line i of the source. No line holds a line end."""

    source: Lines
    target: Lines
    source_language: str | None = None  # a code such as "fr", where the files state it
    target_language: str | None = None
    name: str = "corpus"

    def __init__(
        self,
        source: Iterable[str],
        target: Iterable[str],
        source_language: str | None = None,
        target_language: str | None = None,
        name: str = "corpus",
    ) -> None:
        vars(self).update(source=Lines.of(source), target=Lines.of(target), name=name)
        vars(self).update(source_language=source_language, target_language=target_language)
        if len(self.source) != len(self.target):
            raise MotamotError(
                f"The source has {len(self.source):,} lines and the target {len(self.target):,}.",
                "Give each line its translation on the same line of the other side.",
            )

    def __len__(self) -> int:
        return len(self.source)

    def swapped(self) -> Bitext:
        return Bitext(
            self.target, self.source, self.target_language, self.source_language, self.name
        )
