import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment

from workbench.widgets import columns
from workbench.widgets.columns import Column, Computed
from workbench.widgets.table import Table

WORDS = ["zèbre", "=1+1", "École", "<b>&amp;", "ecart"]


@pytest.fixture
def table(qtbot, jobs):
    table = Table("Words", jobs)
    qtbot.addWidget(table)
    table.set_columns(
        [Column("Word", WORDS), Column("F", np.array([0.5, -1, np.nan, 2, 0]), ".1f")]
    )
    table.show()
    return table


def click_header(qtbot, table, column):
    header = table.horizontalHeader()
    with qtbot.waitSignal(table.arranged):
        place = QPoint(header.sectionViewportPosition(column) + 20, 8)
        qtbot.mouseClick(header.viewport(), Qt.LeftButton, pos=place)
    return table.rows.tolist()


def test_clicks_on_the_header_sort_and_keep_the_selection(qtbot, table):
    table.select(3)
    assert click_header(qtbot, table, 1) == [1, 4, 0, 3, 2]
    assert click_header(qtbot, table, 1) == [3, 0, 4, 1, 2]
    assert click_header(qtbot, table, 0) == [3, 1, 4, 2, 0]
    assert table.current_row == 3


def test_the_filter_ignores_case_and_rows_keep_their_numbers(qtbot, jobs, table):
    box = table.filter_box("Filter")
    qtbot.addWidget(box)
    qtbot.keyClicks(box, "COL")
    qtbot.waitUntil(lambda: jobs.idle)
    with qtbot.waitSignal(table.row_selected) as selected:
        qtbot.mouseClick(table.viewport(), Qt.LeftButton, pos=QPoint(10, 10))
    assert selected.args == [2]


def test_a_filter_finds_its_rows_in_every_chunk(qtbot, jobs, table):
    texts = [f"Été\n{row}" for row in range(2_500)]
    table.set_columns([Column("Text", texts)])
    table.set_query("ÉTÉ 24")
    table.sort_by(0)
    qtbot.waitUntil(lambda: jobs.idle)
    assert [texts[row] for row in table.rows] == sorted(t for t in texts if "\n24" in t)


def test_the_first_arrow_selects_the_first_row(qtbot, table):
    with qtbot.waitSignal(table.row_selected) as selected:
        qtbot.keyClick(table, Qt.Key_Down)
    assert selected.args == [0]


def test_markup_shows_as_typed(table):
    cell = table.model().index(3, 0)
    assert cell.data() == "<b>&amp;"
    assert QTextDocumentFragment.fromHtml(cell.data(Qt.ToolTipRole)).toPlainText() == "<b>&amp;"


def test_a_formula_stays_text_in_csv_and_a_number_stays_a_number(qtbot, jobs, table, tmp_path):
    table.save(tmp_path / "words.csv")
    qtbot.waitUntil(lambda: jobs.idle)
    rows = list(csv.reader((tmp_path / "words.csv").read_text("utf-8-sig").splitlines()))
    assert rows[:4] == [["Word", "F"], ["zèbre", "0.5"], ["'=1+1", "-1.0"], ["École", ""]]


def test_only_the_rows_in_sight_are_worked_out(table):
    asked = set()
    table.set_columns([Column("Row", Computed(10**6, lambda row: asked.add(row) or str(row)))])
    table.scrollToBottom()
    table.grab()
    assert 10**6 - 1 in asked
    assert len(asked) < 100


@given(st.text("aEé’É ßİŒЖ한原😀\n"), st.sampled_from([0, 60]))
def test_a_search_key_is_the_folded_text_however_it_is_made(text, few):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "FEW_LETTERS", few)
        assert columns._key(text) == columns.fold(text).encode()
