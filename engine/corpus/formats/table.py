"""What every format comes down to: columns of text, and what the file says about them."""

from collections import Counter
from dataclasses import dataclass, field

from engine.corpus.lines import Lines
from engine.corpus.text.languages import language_code


@dataclass(eq=False)
class Table:
    name: str
    columns: list[Lines]
    headings: list[str] | None = None  # None where the first rows may hold a header
    languages: list[str | None] = field(default_factory=list)  # as stated, a column each
    source: int | None = None  # the column that the file calls its source
    target: int | None = None
    header_rows: int = 0
    sheet: str | None = None
    line_based: bool = False  # then a blank row stays, as an empty pair
    left_out: Counter[str] = field(default_factory=Counter)  # entries, by reason

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def first_rows(self, count: int) -> list[tuple[str, ...]]:
        return list(zip(*(column[:count] for column in self.columns), strict=True))


def code_of(tag: str | None) -> str | None:
    """A stated language as a plain code: "fr" for "FR-ca" and "French", "tlh" for "tlh-Latn"."""
    if not tag:
        return None
    return language_code(tag, stated=True) or tag.lower().replace("_", "-").split("-")[0]
