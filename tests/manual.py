"""The manual's text, for the tests that hold it to the program."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = {
    Path(os.path.relpath(file, DOCS)).as_posix(): file.read_text("utf-8")
    for file in [*sorted(ROOT.glob("*.md")), *sorted(DOCS.rglob("*.md"))]
}


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", PAGES[page], re.S | re.M)


def prose(page):
    return re.sub(r"^```.*?^```", "", PAGES[page], flags=re.S | re.M)
