import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from engine.core.jobs import finish
from engine.core.memory import GB
from engine.corpus.starter import starter_corpus
from engine.project.project import Project
from engine.project.training.footprint import Footprint
from tests.workbench.user import cells
from workbench.window.requests import Text


@pytest.fixture
def page(user):
    user.state.set_project(Project.create(starter_corpus()))
    return user.visit("Train")


def passes(page):
    curve = page.views["Learning"].curves[0].plot.series["t(French | English)"]
    return 0 if curve.yData is None else len(curve.yData)


def start_long_training(user, page):
    page.sidebar.form.editors["iterations"].setValue(10_000)
    user.click("Start")
    user.wait(lambda: 0 < passes(page) < 10_000 and bool(user.state.training))


def test_each_step_is_one_pass_and_the_watched_words_sharpen(user, page):
    learning, best = page.views["Learning"], []
    for count in (1, 2, 3):
        user.click("Step")
        user.wait(lambda count=count: passes(page) == count)
        assert user.state.training.paused
        best.append(learning.watched.bars[0].words[0][1])
    assert best[0] < best[1] < best[2]
    assert learning.heatmap.matrix.columns[-1] == "NULL"
    user.click("Resume")
    user.wait()
    assert user.state.project.decoders == ["vdd", "ncd"]
    assert all(seconds is not None for *_, seconds in page.sidebar.stages.stages)


def test_pause_cancel_and_restart(user, page):
    start_long_training(user, page)
    user.click("Pause")
    assert "Paused" in user.window.status.message.text()
    user.click("Cancel")
    assert user.state.training is None
    page.sidebar.form.editors["iterations"].setValue(3)
    user.click("Start")
    user.wait()
    assert passes(page) == 3


def test_after_a_cancel_the_earlier_model_is_kept(trained):
    project, page = trained.state.project, trained.visit("Train")
    before = passes(page)
    page.sidebar.form.editors["null"].setChecked(False)
    start_long_training(trained, page)
    trained.press(Qt.Key_Period, Qt.ControlModifier)
    trained.wait()
    assert trained.state.project is project
    assert passes(page) == before


def test_what_was_saved_in_mid_training_is_not_rolled_back(trained, tmp_path):
    path, page = tmp_path / "model.motamot", trained.visit("Train")
    finish(trained.state.project.save(path))
    page.sidebar.form.editors["null"].setChecked(False)
    start_long_training(trained, page)
    trained.press(Qt.Key_S, Qt.ControlModifier)
    trained.wait(lambda: not trained.window.isWindowModified())
    trained.click("Cancel")
    assert trained.state.project.settings == Project.open(path).settings


def test_closing_in_mid_training_leaves_no_job(user, page):
    start_long_training(user, page)
    user.will_answer("Discard")
    assert user.window.close()
    user.wait()


def test_any_word_can_be_watched_or_found_in_the_lexicon(trained):
    page = trained.visit("Train")
    watched = page.views["Learning"].watched
    trained.write(watched.boxes[0], "Chien")
    assert watched.bars[0].words[0][0] == "dog"
    trained.press(Qt.Key_F, Qt.ControlModifier)
    lexicon = page.views["Lexicon"]
    trained.write(lexicon.search, "chien")
    assert cells(lexicon.table, 0)[:2] == ["chien", "dog"]
    trained.click("English")
    trained.write(lexicon.search, "dog")
    assert cells(lexicon.table, 0)[:2] == ["dog", "chien"]
    trained.click_at(lexicon.table, QPoint(10, 10))
    trained.press(Qt.Key_C, Qt.ControlModifier)
    assert QApplication.clipboard().text().startswith("dog\tchien\t")
    trained.open_row(lexicon.table, 0)
    assert "dog" in trained.page.view.heatmap.matrix.columns


def test_a_bar_and_a_heatmap_lead_to_their_words_by_keys(trained):
    learning = trained.visit("Train").views["Learning"]
    bars, matrix = learning.watched.bars[0], learning.heatmap.matrix
    for widget, word in (bars, bars.words[1][0]), (learning.heatmap, matrix.columns[0]):
        trained.visit("Train")
        widget.setFocus()
        trained.press(Qt.Key_Down)
        trained.press(Qt.Key_Return, Qt.ShiftModifier)
        trained.wait()
        assert trained.page.pairs.search.text() == word


def test_a_run_that_will_not_fit_is_refused_with_a_setting_of_the_page(trained, monkeypatch):
    def footprint(size, *_):
        return Footprint(size.settings.size_limit * GB, 0, 0)

    monkeypatch.setattr("engine.project.training.footprint.footprint", footprint)
    monkeypatch.setenv("MOTAMOT_MEMORY", "6")
    project, page, banner = trained.state.project, trained.visit("Train"), trained.window.banner
    trained.click("Train again")
    trained.wait()
    assert "needs about 10.0 GB" in str(trained.errors.pop())
    assert banner.isVisible()
    assert "size limit to 5, under “More settings”" in banner.message.text()
    assert "--" not in banner.message.text()
    assert trained.state.project is project
    trained.click("More settings")
    page.sidebar.form.editors["size_limit"].setValue(5)
    trained.click("Start")
    trained.wait()
    assert banner.isHidden()
    assert trained.state.project.settings.size_limit == 5


def test_another_tuner_reruns_tuning_alone_while_vdd_translates(translator):
    page, state = translator.visit("Train"), translator.state
    translator.qtbot.keyClicks(page.sidebar.form.editors["tuner"], "spsa")
    waiting = [title for _, title, seconds in page.sidebar.stages.stages if seconds is None]
    assert {title.split()[0] for title in waiting} == {"Tuning"}
    translator.click("Tuning")
    plot = page.views["Tuning"].plot
    translator.click("Start")
    translator.wait(lambda: "Word" in plot.series)
    translator.click("Pause")
    assert state.training.paused
    state.go("Translate", Text("Le chien"))
    translator.wait(lambda: translator.page.outputs[0].text.text == "The dog")
    assert translator.page.choice.toggle.buttons["vdd"].isEnabled()
    assert state.project.settings.tuner == "spsa"


def test_step_passes_over_what_is_not_drawn(translator):
    state = translator.state
    state.set_project(state.project.changed(model3=None))
    translator.visit("Train")
    assert not state.has("model3")
    translator.click("Step")
    translator.wait(lambda: not state.training)
    assert state.has("model3")
