"""Gold links: opening, editing, keeping and exporting them."""

import pytest
from PySide6.QtCore import Qt

from engine.core.jobs import finish
from engine.corpus.bitext import Bitext
from engine.evaluate.alignment_error import GoldPair
from engine.project.aligning.gold import stored_gold
from engine.project.project import Project
from engine.project.settings import Settings
from tests.workbench.user import cells
from workbench.pages.align.marks import Mark

PAIRS = [
    ("le chat dort", "the cat sleeps"),
    ("le chien mange", "the dog eats"),
    ("un chat mange", "a cat eats"),
    ("un chien dort", "a dog sleeps"),
]
DIAGONAL = frozenset({(0, 0), (1, 1), (2, 2)})
GOLD = "0-0 1-1 2-2\n0-0 1?1 2-1\n"  # in the second pair, one link is wrong and one missed


def bitext(pairs):
    return Bitext(*zip(*pairs, strict=True), "fr", "en")


@pytest.fixture
def page(user):
    project = Project.create(bitext(PAIRS), Settings(tokenized=True, iterations=8))
    finish(project.train(["vdd"]))
    user.state.set_project(project)
    return user.visit("Align")


@pytest.fixture
def gold_file(tmp_path):
    (path := tmp_path / "four.gold").write_text(GOLD)
    return path


def click_cell(user, *cell):
    heatmap = user.page.view.heatmap
    user.click_at(heatmap, heatmap.grid().rect(*cell).center().toPoint())


def press(user, *keys):
    for key in keys:
        user.press(*(key if isinstance(key, tuple) else (key,)))
        user.wait()


def kept(user):
    user.wait()
    return stored_gold(user.state.project)


def test_opened_links_are_scored_marked_and_sorted_by_error(user, page, gold_file):
    user.will_answer(gold_file)
    user.choose("Gold links", "Open")
    user.wait()
    # 6 links, of which 5 are allowed; 5 sure ones, of which 4 are found.
    assert [cell.text() for cell in page.scores.rows[0]] == ["Model 1", "83.3%", "80.0%", "18.2%"]
    assert [cells(page.pairs.table, place)[::3] for place in (0, 1)] == [
        ["2", "40.0%"],
        ["1", "0.0%"],
    ]
    marks = page.view.heatmap.marks
    assert (marks[Mark.WRONG], marks[Mark.MISSED]) == ({(2, 2)}, {(2, 1)})
    user.choose("Gold links", "Hide")
    assert Mark.WRONG not in page.view.heatmap.marks
    user.choose("Gold links", "Remove all")
    assert not kept(user)
    assert page.scores.isHidden()
    assert len(page.pairs.table.rows) == len(PAIRS)
    press(user, (Qt.Key_Z, Qt.ControlModifier))
    assert kept(user).keys() == {0, 1}


def test_links_that_do_not_fit_are_refused_and_nothing_is_lost(user, page, gold_file):
    user.drop(gold_file)
    before = kept(user)
    gold_file.write_text("0-0\n7-7\n")
    user.drop(gold_file)
    assert "pair 2" in str(user.errors.pop())
    assert kept(user) == before != {}


def test_clicks_cycle_a_link_and_undo_returns_to_its_pair(user, page):
    click_cell(user, 0, 1)
    user.click("Edit links")
    click_cell(user, 0, 3)  # NULL
    assert not kept(user)
    click_cell(user, 0, 1)
    assert kept(user) == {0: GoldPair(DIAGONAL | {(0, 1)})}
    assert user.window.isWindowModified()
    click_cell(user, 0, 1)
    possible = {0: GoldPair(DIAGONAL, frozenset({(0, 1)}))}
    assert kept(user) == possible
    click_cell(user, 0, 1)
    assert kept(user) == {0: GoldPair(DIAGONAL)}
    user.open_row(page.pairs.table, 2)
    press(user, (Qt.Key_Z, Qt.ControlModifier))
    assert (kept(user), page.view.title.text()) == (possible, "Line 1")
    for _ in range(2):
        user.click("Undo")
    assert not kept(user)
    for _ in range(2):
        user.click("Redo")
    assert kept(user) == possible


@pytest.mark.parametrize("drawing", ["Heatmap", "Lines"])
def test_keys_alone_label_pairs_for_export(user, page, tmp_path, drawing):
    user.click(drawing)
    page.view.panes[0].view.setFocus()
    press(
        user, Qt.Key_E, Qt.Key_Down, Qt.Key_Delete, Qt.Key_Right, Qt.Key_P, Qt.Key_Right, Qt.Key_S
    )
    press(user, Qt.Key_N, Qt.Key_N, Qt.Key_A)
    user.will_answer(tmp_path / "mine.gold")
    user.choose("Export", "Gold links")
    user.wait()
    assert (tmp_path / "mine.gold").read_text() == "0?1 0-2 1-1 2-2\n\n0-0 1-1 2-2\n"


def test_lines_are_edited_by_a_click_on_each_word(user, page):
    user.click("Lines")
    user.click("Edit links")
    user.click("Clear")
    lines = page.view.panes[0].lines
    for place in (1, 2), (0, 0), (0, 1), (0, 1):
        user.click_at(lines, lines.rect_of(*place).center().toPoint())
    assert kept(user) == {0: GoldPair(frozenset({(0, 2)}), frozenset({(1, 2)}))}


def test_edits_are_on_disk_at_once_and_follow_their_pair_into_a_new_corpus(user, page, tmp_path):
    finish(user.state.project.save(tmp_path / "a.motamot"))
    user.click("Edit links")
    click_cell(user, 0, 1)
    links = GoldPair(DIAGONAL | {(0, 1)})
    assert stored_gold(Project.open(tmp_path / "a.motamot")) == {0: links}
    user.click("Edit links")
    user.state.train(user.state.project.changed(bitext=bitext(PAIRS[::-1])))
    user.wait()
    assert Mark.SURE not in page.view.heatmap.marks
    user.open_row(page.pairs.table, 3)
    assert page.view.heatmap.marks[Mark.SURE] == links.sure


def test_outlines_follow_the_edits(user, page):
    outlines = page.view.outlines
    user.choose("Outline", "Phrases")
    user.wait()
    assert len(page.view.heatmap.boxes) == 6
    user.click("Edit links")
    click_cell(user, 0, 1)
    assert len(page.view.heatmap.boxes) == 3
    user.choose("Outline", "Tuples")
    user.wait()
    assert [cells(outlines.table, n) for n in (0, 1)] == [
        ["le chat", "the cat"],
        ["dort", "sleeps"],
    ]
    user.open_row(outlines.table, 1)
    assert page.view.heatmap.lit_box == (2, 3, 2, 3)


def test_train_plots_the_error_of_each_pass(user, page, gold_file):
    user.visit("Train")
    user.wait(lambda: "Learning" in user.page.views)
    errors = user.page.views["Learning"].errors
    assert errors.isHidden()
    user.visit("Align")
    user.drop(gold_file)
    user.visit("Train")

    def passes():
        drawn = (curve.getData()[0] for curve in errors.plot.series.values())
        return [number for numbers in drawn if numbers is not None for number in numbers]

    user.wait(lambda: bool(errors.rates) and passes() == [8])
    user.click("All passes")
    user.wait()
    assert passes() == [*range(1, 9)]
    user.click("5 more passes")
    user.wait(lambda: passes() == [*range(1, 14)])
    assert errors.note.text() == "18.2%"
