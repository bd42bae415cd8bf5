import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from engine.evaluate.errors.classes import FORM, RIGHT, WRONG
from engine.project.evaluating.runs import kept_runs
from tests.workbench.user import cells
from workbench.pages.evaluate.scatter import Scatter


@pytest.fixture
def page(user, starter_project):
    project = starter_project.changed()
    project.edits = type(project.edits)()
    user.state.set_project(project)
    return user.visit("Evaluate")


def spot(plot, x, y):
    return plot.view.mapFromScene(plot.item.getViewBox().mapViewToScene(QPointF(x, y)))


def choose(user, menu, title):
    menu.popup(QPoint())
    (action,) = (each for each in menu.actions() if each.text().startswith(title))
    user.qtbot.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(action).center())
    user.wait()


def open_view(user, name):
    user.click(name)
    user.wait()
    user.qtbot.wait(20)  # for the plots to lay themselves out
    return user.page.results.panels.get(name)


def written(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def test_scores_fill_in_and_follow_the_length_limit(user, page):
    scores, table = page.evaluation.systems["vdd"].scores, page.results.panels["Scores"].table
    assert {f"{scores['f']:.3f}", f"{scores['bleu']:.2f}", f"{scores['ter']:.2f}"} < {
        *cells(table, 0)
    }
    page.results.limited.setFocus()
    user.press(Qt.Key_Space)
    user.wait()
    short = scores.within(10)
    assert cells(table, 0)[1] == f"{short['f']:.3f}"
    assert page.sentences.table.rows.tolist() == np.flatnonzero(short.counted).tolist()


def test_tab_follows_the_layout_and_leaves_the_sentence_at_once(user, page):
    open_view(user, "Errors")
    page.results.measure.buttons["f"].setFocus()
    stops = []
    for _ in range(11):
        user.press(Qt.Key_Tab)
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops[0] == "Errors by class: choose a bar"
    assert stops[5:7] == ["Confusions", "Search the sentences"]
    assert stops[9] == "The selected sentence" != stops[10]


def test_keys_choose_a_bar_sort_and_correct_a_label(user, page):
    open_view(user, "Errors")
    table, detail = page.sentences.table, page.sentences.detail
    user.choose("Errors by class: choose a bar", "Wrong: NCD")
    user.wait()
    system = page.evaluation.systems["ncd"]
    assert table.rows.tolist() == np.flatnonzero(system.errors.counts[:, WRONG]).tolist()
    choose(user, table.sorting, "F, NCD")
    assert (np.diff(system.scores.by_sentence("f")[table.rows]) >= 0).all()
    detail.setFocus()
    for _ in range(3):  # past the names of the reference and of VDD
        user.press(Qt.Key_Right)
    user.press(Qt.Key_Return)
    assert detail.menu.isVisible()
    detail.menu.close()


def test_a_test_set_from_the_training_text_is_flagged(user, page, tmp_path):
    assert not page.results.notes.isVisible()
    corpus = user.state.project["bitext"]
    seen = map("\t".join, zip(corpus.source[:3], corpus.target[:3], strict=True))
    user.drop(written(tmp_path / "seen.tsv", [*seen, "Le morse dort.\tThe walrus sleeps."]))
    assert page.results.notes.isVisible()
    assert page.results.notes.text().startswith("3 of the 4 test pairs")


def test_a_dropped_output_that_lacks_a_line_is_named_as_such(user, page, tmp_path):
    user.drop(written(tmp_path / "short.en", page.evaluation.test.references[0][1:]))
    assert "209 lines and the reference 210" in str(user.errors.pop())


def test_a_bar_lists_its_sentences_and_a_label_is_corrected(user, page):
    panel, table = open_view(user, "Errors"), page.sentences.table
    user.click_at(panel.chart.plot.view, spot(panel.chart.plot, WRONG - 1 + 0.2, 1))
    errors = page.evaluation.systems["ncd"].errors
    assert table.rows.tolist() == np.flatnonzero(errors.counts[:, WRONG]).tolist()
    assert cells(panel.table, 0)[2] == "Wrong word"

    detail, line = page.sentences.detail, table.current_row
    cursor = QTextCursor(detail.document())
    while not (link := cursor.charFormat().anchorHref()).startswith("word:1/0/") or link[-1] != "2":
        assert cursor.movePosition(QTextCursor.NextCharacter)
    user.click_at(detail, detail.cursorRect(cursor).center() - QPoint(2, 0))
    assert detail.menu.isVisible()
    choose(user, detail.menu, "Wrong form")
    change = page.evaluation.systems["ncd"].errors.counts[line] - errors.counts[line]
    assert (change[WRONG], change[FORM], change[RIGHT]) == (-1, 1, 0)
    assert table.current_row == line
    user.click("Show all sentences")
    assert len(table.rows) == len(page.evaluation.test)


def test_dragging_in_the_scatter_selects_sentences(user, page):
    panel = open_view(user, "Head to head")
    viewport = panel.scatter.view.viewport()
    user.qtbot.mousePress(viewport, Qt.LeftButton, pos=spot(panel.scatter, 0.97, 0.97))
    user.qtbot.mouseRelease(viewport, Qt.LeftButton, pos=spot(panel.scatter, 1.03, 1.03))
    f = np.minimum(*(system.scores.by_sentence("f") for system in page.evaluation.systems.values()))
    assert {*np.flatnonzero(f == 1)} <= {*page.sentences.table.rows} <= {*np.flatnonzero(f > 0.94)}
    assert len(page.sentences.table.rows)
    user.open_row(panel.tables[0], 0)
    best = page.evaluation.systems[page.evaluation.ranking()[0]]
    ngram = cells(panel.tables[0], 0)[0]
    assert all(
        ngram in " ".join(best.scores.output.tokens.tokens(n)) for n in page.sentences.table.rows
    )


def test_the_keyboard_selects_in_the_scatter_too(user, page):
    panel = open_view(user, "Head to head")
    panel.scatter.setFocus()
    for _ in range(9):  # the box stops at the edge
        user.press(Qt.Key_Right)
    user.press(Qt.Key_Left, Qt.ShiftModifier)
    user.press(Qt.Key_Right)
    user.press(Qt.Key_Return)
    systems = (page.evaluation.systems[choice.currentData()] for choice in panel.choices)
    x, y = (system.scores.by_sentence("f").round(9) for system in systems)
    rows = page.sentences.table.rows.tolist()
    assert rows == np.flatnonzero((x >= 0.6) & (y >= 0.5)).tolist()
    assert 0 < len(rows) < len(x)


def test_a_dropped_output_joins_and_its_markup_stays_text(user, page, tmp_path):
    lines = ["<b>bold</b> <img src=x>", *page.evaluation.test.references[0][1:]]
    user.drop(written(tmp_path / "rival.txt", lines))
    assert page.results.panels["Scores"].verdict.text().startswith("rival.txt beats")
    assert "<b>bold</b>" in page.sentences.detail.toPlainText().replace("E", "").replace("W", "")
    user.choose("Systems", "rival.txt")
    user.wait()
    assert list(page.evaluation.systems) == ["vdd", "ncd"]


def test_files_are_compared_with_no_project(user, tmp_path):
    page = user.visit("Evaluate")
    user.will_answer(written(tmp_path / "reference.txt", ["The cat sleeps.", "A dog barks."]))
    user.click("Choose a reference…")
    user.wait()
    user.will_answer(written(tmp_path / "short.txt", ["The cats sleep."]))
    user.click("Add output files…")
    user.wait()
    assert "short.txt has 1 lines and the reference 2" in str(user.errors.pop())
    user.will_answer(written(tmp_path / "mine.txt", ["The cats sleep.", "A dog barks."]))
    user.click("Add output files…")
    user.wait()
    assert page.evaluation.first.errors.counts[:, FORM].tolist() == [2, 0]
    for name in ("Errors", "Breakdown", "Head to head"):
        open_view(user, name)
    assert not page.results.view.buttons["Experiments"].isEnabled()


def test_an_earlier_run_is_marked_and_compared(user, page):
    user.state.train(user.state.project.changed(iterations=1))
    user.wait()
    open_view(user, "Runs")
    table = page.results.runs.table
    assert [cells(table, row)[3] for row in range(len(table.rows))][-2:] == ["earlier"] * 2
    user.open_row(table, len(table.rows) - 1)
    assert page.evaluation.systems["run 1"].title == "VDD #1 (earlier model)"
    open_view(user, "Runs")
    user.click_at(table, table.visualRect(table.model().index(len(table.rows) - 1, 0)).center())
    user.will_answer("Yes")
    user.click("Remove")
    user.wait()
    assert kept_runs(user.state.project)[0].number == 2


def test_an_experiment_is_plotted_and_can_be_stopped(user, page):
    open_view(user, "Experiments")
    experiments, model = page.results.experiments, user.state.project["model1"]
    user.click("Run")
    user.wait()
    entries = experiments.charts[1].plot.series["VDD"].yData
    assert len(entries) > 5
    assert list(entries) == sorted(entries, reverse=True)
    user.click("Training text")
    user.click("Run")
    user.click("Cancel")
    user.wait()
    assert experiments.run.isVisible()
    assert not experiments.findings["size"].points
    assert user.state.project["model1"] is model


def test_the_report_is_saved(user, page, tmp_path):
    user.click("Report…")
    user.qtbot.keyClicks(page.report.words, "maison")
    QTimer.singleShot(0, lambda: user.will_answer(tmp_path / "report.pdf"))
    user.click("Save…", page.report)
    user.wait()
    assert (tmp_path / "report.pdf").stat().st_size > 20_000


def test_a_scatter_that_has_no_scores_yet_selects_no_line(user, qtbot):
    scatter = Scatter()
    qtbot.addWidget(scatter)
    with qtbot.waitSignal(scatter.selected) as selected:
        qtbot.keyClick(scatter, Qt.Key_Return)
    assert (len(selected.args[0]), selected.args[0].dtype.kind) == (0, "i")
