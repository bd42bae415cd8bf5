"""Parts of a project as the lines of formats that other tools read."""

from collections.abc import Callable, Iterable, Iterator

from engine.align.export import a3_lines, dictionary_lines, link_lines
from engine.align.ttable import ttable_lines
from engine.corpus.write import tmx_lines
from engine.evaluate.gold_links import gold_lines
from engine.lm.arpa import arpa_lines
from engine.project.aligning.gold import stored_gold
from engine.project.desk.desk import Desk
from engine.project.project import Project
from engine.units.moses import moses_lines


def ttable(project: Project) -> Iterator[str]:
    """Model 1's t(f | e) as "e f probability" lines"""
    return ttable_lines(project["model1"], project.settings.cutoff)


def arpa(project: Project) -> Iterator[str]:
    """The language model in ARPA form (NCD's bigram, if no other is trained)"""
    if project.has("language_model"):
        return arpa_lines(project["language_model"], project["language_words"])
    return arpa_lines(project["bigram"], project["language_text"].vocabulary)


def alignments(project: Project) -> Iterator[str]:
    """A line of i-j links for each pair of the corpus"""
    return link_lines(project["alignment"].links)


def a3(project: Project) -> Iterator[str]:
    """The tokens and links of each pair, as in GIZA's A3 files"""
    return a3_lines(
        project["corpus"].pairs, project["alignment"].links, project["alignment"].scores
    )


def dictionary(project: Project) -> Iterator[str]:
    """A bilingual dictionary from the links, tab-separated"""
    return dictionary_lines(project["training"], project["alignment"].links)


def gold(project: Project) -> Iterator[str]:
    """The gold links kept in the project: i-j is sure, i?j possible"""
    return gold_lines(stored_gold(project))


def phrases(project: Project) -> Iterator[str]:
    """The phrase table in Moses' format"""
    return moses_lines(project["phrases"])


def tmx(project: Project, corpus: bool = True) -> Iterator[str]:
    """The translation memory as TMX 1.4: the corrections, then the corpus"""
    return tmx_lines(Desk(project).memory(corpus))


def corrections(project: Project) -> Iterator[str]:
    """The corrections alone, as TMX 1.4"""
    return tmx(project, corpus=False)


EXPORTS: dict[str, Callable[[Project], Iterable[str]]] = {
    "ttable": ttable,
    "arpa": arpa,
    "alignments": alignments,
    "a3": a3,
    "dictionary": dictionary,
    "tmx": tmx,
    "corrections": corrections,
    "gold": gold,
    "phrases": phrases,
}
