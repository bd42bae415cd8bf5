"""What labels say of the project's corpus."""

from typing import NamedTuple

from engine.corpus.text.languages import guess_language, language_name
from engine.project.project import Project
from workbench.window.requests import SOURCE


class Overview(NamedTuple):
    name: str = ""
    pairs: int = 0
    languages: tuple[str, str] = ("Source", "Target")

    def probability(self, side: int = SOURCE) -> str:
        """The name of the table that generates this side."""
        return f"t({self.languages[side]} | {self.languages[1 - side]})"


def overview_of(project: Project) -> Overview:
    bitext, settings = project["bitext"], project.settings
    if bitext is None:
        codes = settings.source_language, settings.target_language
    else:
        codes = (
            settings.source_language or bitext.source_language or guess_language(bitext.source),
            settings.target_language or bitext.target_language or guess_language(bitext.target),
        )
    source, target = map(language_name, codes)
    if source == target:
        source = target = None
    languages = source or "Source", target or "Target"
    return Overview(bitext.name, len(bitext), languages) if bitext else Overview("", 0, languages)
