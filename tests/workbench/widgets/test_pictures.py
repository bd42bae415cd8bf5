from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from engine.core.errors import MotamotError
from workbench.widgets.heatmap import READABLE_SIDE, Heatmap
from workbench.widgets.heatmap_painter import Matrix
from workbench.widgets.plot import Plot


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    widget.resize(600, 400)
    widget.show()
    qtbot.waitExposed(widget)
    return widget


@pytest.fixture
def heatmap(qtbot, dressed):
    heatmap = shown(qtbot, Heatmap("Links"))
    words = ["<b>&amp;", *(f"w{n}" for n in range(1, 100))]
    heatmap.set_matrix(Matrix(np.eye(100), words, words, [(0, 0)], "P"))
    return heatmap


@pytest.fixture
def plot(qtbot, dressed):
    plot = shown(qtbot, Plot("Curves", x="<b>&amp;"))
    plot.set_bars({"two": (np.array([1, 2]), np.array([1, 2]))})
    plot.set_curve("one", [1, 2, 3], [-3e6, -2e6, -1e6])
    plot.set_points("three", [1], [1], 5)
    return plot


@pytest.mark.parametrize("name", ["heatmap", "plot"])
def test_pictures_save_as_png_and_svg_with_text_as_typed(request, name, tmp_path):
    widget = request.getfixturevalue(name)
    widget.save(tmp_path / "a.png")
    widget.save(tmp_path / "a.svg")
    assert QImage(str(tmp_path / "a.png")).width() >= 1200
    assert "<b>&amp;" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    with pytest.raises(MotamotError, match="cannot be written"):
        widget.save(tmp_path / "absent" / "a.png")


def test_a_long_pair_scrolls_at_a_readable_size_and_zooms(qtbot, heatmap):
    assert heatmap.grid().side == READABLE_SIDE
    for _ in range(60):
        qtbot.keyClick(heatmap, Qt.Key_Down)
    assert heatmap.current == (59, 0)
    assert 59 in heatmap.grid().in_sight()[0]
    qtbot.keyClick(heatmap, "0")
    assert heatmap.grid().in_sight() == (range(100), range(100))
    qtbot.keyClicks(heatmap, "+" * 8)
    assert heatmap.grid().side > READABLE_SIDE


def test_cells_and_words_can_be_clicked(qtbot, heatmap):
    point = heatmap.grid().rect(3, 5).center().toPoint()
    with qtbot.waitSignal(heatmap.cell_clicked) as cell:
        qtbot.mouseClick(heatmap.viewport(), Qt.LeftButton, pos=point)
    point.setX(20)
    with qtbot.waitSignal(heatmap.word_clicked) as word:
        qtbot.mouseClick(heatmap.viewport(), Qt.LeftButton, pos=point)
    assert (cell.args, word.args) == ([3, 5], [0, 3])
