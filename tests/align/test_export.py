from engine.align.export import a3_lines, dictionary_lines, link_lines
from engine.align.link_counts import fertility
from engine.align.links import Links
from engine.corpus.sentences import ParallelCorpus

CORPUS = ParallelCorpus.from_strings(
    [("il ne dort pas =", "he sleeps not ="), ("", "so"), ("il dort là", "it sleeps")]
)
LINKS = Links.from_lists([[(3, 2), (0, 0), (1, 2), (2, 1), (4, 3)], [], [(0, 0), (1, 1)]])


def test_a_line_of_links_for_each_pair():
    assert list(link_lines(LINKS)) == ["0-0 1-2 2-1 3-2 4-3", "", "0-0 1-1"]
    assert list(link_lines(Links.from_lists([[], []]))) == ["", ""]


def test_a3_lists_the_source_positions_under_each_target_word():
    assert list(a3_lines(CORPUS, LINKS, [1, 0, 0.5]))[6:] == [
        "# Sentence pair (3) source length 2 target length 3 alignment score : 0.5",
        "il dort là",
        "NULL ({ 3 }) it ({ 1 }) sleeps ({ 2 })",
    ]


def test_the_dictionary_holds_words_but_no_signs():
    _, *rows = (line.split("\t") for line in dictionary_lines(CORPUS, LINKS))
    assert ["il", "it", "1", "0.5000", "1.0000"] in rows
    assert ["dort", "sleeps", "2", "1.0000", "1.0000"] in rows
    assert {row[0] for row in rows} == {"il", "ne", "dort", "pas"}


def test_fertility():
    assert fertility(CORPUS, LINKS, "not").tolist()[:3] == [0, 0, 1]
    assert fertility(CORPUS, LINKS, "là", of_target=False)[0] == 1
    assert not fertility(CORPUS, LINKS, "never").any()
