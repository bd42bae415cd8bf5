from PySide6.QtCore import Qt

from tests.workbench.user import cells, marked, point_of
from workbench.window.project_files import recent_projects


def test_from_first_launch_to_a_saved_project(user, tmp_path):
    user.click("Try the starter corpus")
    user.wait()
    translate = user.page
    output = translate.outputs[0].text
    assert "minister" in output.text

    user.write(translate.source, "Le chat dort dans la maison.")
    assert output.text.startswith("The cat")
    user.click("NCD")
    user.wait()
    user.point_at(output, point_of(output, output.text.index("house")))
    assert marked(translate.source, "hover") == ["maison"]
    user.click_word(output, "house")
    assert cells(translate.drawer.panels["Alternatives"].table, 0)[0] == "house"
    user.click("Reference")
    reference = translate.drawer.panels["Reference"]
    user.write(reference.text, output.text)
    assert cells(reference.table, 0) == ["Le chat dort dans la maison.", "1.00"]

    user.click("Alternatives")
    user.click("Examples")
    user.wait()
    align = user.page
    assert align.pairs.translations.words[0][0] == "house"
    assert "maison" in align.view.heatmap.matrix.rows

    user.press(Qt.Key_Left, Qt.AltModifier)
    assert user.page is translate

    train = user.visit("Train")
    curve = train.views["Learning"].curves[0].plot.series["t(French | English)"]
    passes = len(curve.yData)
    user.click("5 more passes")
    user.wait()
    assert len(curve.yData) == passes + 5
    assert list(curve.yData) == sorted(curve.yData)

    evaluate = user.visit("Evaluate")
    assert evaluate.evaluation
    user.open_row(evaluate.sentences.table, 0)
    assert user.page is align
    assert align.view.boxes[0].text() == user.state.project["test"].source[0]

    user.will_answer(tmp_path / "first")
    user.press(Qt.Key_S, Qt.ControlModifier)
    user.wait()
    assert recent_projects() == [tmp_path / "first.motamot"]
    assert not user.window.isWindowModified()

    saved = user.state.project
    user.will_answer(tmp_path / "first.motamot")
    user.press(Qt.Key_O, Qt.ControlModifier)
    user.wait()
    assert user.state.project is not saved
    assert output.text.startswith("The cat")
    user.press(Qt.Key_Q, Qt.ControlModifier)
    assert not user.window.isVisible()
