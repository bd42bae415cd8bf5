"""What TMX and XLIFF share: a safe walk through XML, inline tags, and columns by language."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from lxml import etree

from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.files.document import Document
from engine.corpus.formats.rows import MAX_COLUMNS, Rows
from engine.corpus.formats.table import Table, code_of
from engine.corpus.limits import too_large

type Element = Any
type Unit = dict[str, str]  # a sentence by language tag
MAX_TAGS = 1_000_000  # between two translation units
# Nothing outside the file is opened, and libxml2 itself limits depth and entity expansion.
SAFE = {"encoding": "utf-8", "resolve_entities": "internal", "load_dtd": False, "no_network": True}

CODES = {"bpt", "ept", "it", "ph", "ut", "x", "bx", "ex", "sc", "ec"}  # these hold no words
_BREAK = re.compile(r"(?i)<br\b|\\(n|line|par|tab)\b|^(x-)?(lb|tab)$|xlf:lb")
_CONTROL = re.compile(r"&#(?:x0*(?:[0-8BbCcEeFf]|1[0-9A-Fa-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));")


def read_units(
    document: Document, tags: Iterable[str], units_of: Callable[[Element], Iterable[Unit]]
) -> Job[Table]:
    """A column for each language tag, from what `units_of` finds in the elements named."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in tags],
        remove_comments=True,
        remove_pis=True,
        **SAFE,
    )
    rows, places = Rows(document.name), dict[str, int]()
    pending_tags = 0
    try:
        for number, (text, progress) in enumerate(document.chunks()):
            parser.feed(_CONTROL.sub(" ", text if number else text.lstrip()).encode())
            pending_tags += text.count("<")
            units: list[Unit] = []
            for _, element in parser.read_events():
                units += units_of(element)
                _forget(element)
                pending_tags = 0
            if pending_tags > MAX_TAGS:
                raise too_large(document.name, f"has over {MAX_TAGS:,} tags between two units")
            for tag in (tag for unit in units for tag in unit if len(places) < MAX_COLUMNS):
                places.setdefault(tag, len(places))
            rows.extend([[unit.get(tag, "") for tag in places] for unit in units])
            yield progress
        parser.close()
    except etree.XMLSyntaxError as error:
        raise malformed(document, error) from None
    columns = rows.columns()[: len(places)]
    return Table(document.name, columns, list(places), list(map(code_of, places)))


def text_of(element: Element | None) -> str:
    """A segment's words, without the formatting codes of the document that it came from."""
    if element is None:
        return ""
    return re.sub("  +", " ", _inner_text(element)) if len(element) else element.text or ""


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def is_break(code: Element) -> bool:
    hints = (code.text or "", *(code.get(key) or "" for key in ("type", "ctype", "subType")))
    return any(map(_BREAK.search, hints))


def _inner_text(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        if name_of(child) in CODES:
            pieces.append(" " if is_break(child) else "")
        else:
            pieces.append(" " if name_of(child) == "cp" else _inner_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _forget(element: Element) -> None:
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]


def malformed(document: Document, error: Any) -> MotamotError:
    place = f"{document.name}, line {max(error.lineno or 1, 1):,},"
    if "depth" in error.msg:
        return too_large(place, "nests its tags more than 256 deep")
    reason = re.sub(r",? (line \d+, column \d+|(use|try) XML_PARSE.*|see xmlCtxt.*)", "", error.msg)
    return MotamotError(
        f"{place} is not well-formed XML ({' '.join(reason.split())}).",
        "Mend it there, or export the file again.",
    )
