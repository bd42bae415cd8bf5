import subprocess
import sys
import threading
from functools import partial

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import (
    QLabel,
    QPushButton,
)

from engine.core.jobs import Progress, finish
from engine.corpus.bitext import Bitext
from engine.project.project import Project
from workbench.window.status_bar import TimeLeft


def test_closing_asks_before_work_is_lost(trained, tmp_path):
    trained.will_answer("Cancel")
    assert not trained.window.close()
    trained.will_answer("Save", tmp_path / "kept.motamot")
    trained.window.close()
    trained.wait(lambda: not trained.window.isVisible())
    assert Project.open(tmp_path / "kept.motamot").decoders == ["vdd", "ncd"]
    assert QSettings().value("geometry")


def test_a_save_that_fails_keeps_the_window_open(trained, tmp_path, monkeypatch):
    path = tmp_path / "absent" / "lost.motamot"
    monkeypatch.setattr("workbench.window.project_files.ask_to_save", lambda *_: path)
    trained.will_answer("Save")
    trained.window.close()
    trained.wait()
    assert trained.window.isVisible()
    assert trained.window.banner.message.text() == str(trained.errors.pop())


def test_a_damaged_project_gets_one_line_and_the_open_one_stays(trained, tmp_path):
    project, path = trained.state.project, tmp_path / "cut.motamot"
    finish(project.save(path))
    path.write_bytes(path.read_bytes()[:5000])
    trained.drop(path)
    assert trained.state.project is project
    assert trained.window.banner.isVisible()
    assert trained.window.banner.message.text() == str(trained.errors.pop())


@pytest.mark.parametrize("name", ["Train", "Translate", "Align"])
def test_an_empty_page_has_the_button_for_what_comes_next(user, name):
    user.visit(name)
    user.click("Try the starter corpus")
    user.wait()
    assert user.visit(name).empty is None


def test_the_dark_scheme_is_taken_at_once(trained):
    trained.pick_from_menu("View", "Appearance", "Dark")
    assert trained.window.grab().toImage().pixelColor(3, 600).lightness() < 40


def test_labels_follow_the_languages(user):
    bitext = Bitext(("the cat", "the dog"), ("el gato", "el perro"), "en", "es", "<b>&amp;")
    user.state.set_project(Project.create(bitext))
    user.state.train()
    user.wait()
    for name in ("Train", "Translate", "Align"):
        user.visit(name)
    texts = [
        each.text() for kind in (QLabel, QPushButton) for each in user.window.findChildren(kind)
    ]
    assert {"Spanish", "t(English | Spanish)", "<b>&amp;"} <= set(texts)
    assert not [text for text in texts if "French" in text and "model-written" not in text]


def test_getting_ready_builds_pages_without_leaving_the_first(user):
    user.window.get_ready()
    user.wait()
    assert user.window.pages["Evaluate"].results.panels
    assert user.page is user.window.pages["Welcome"]


def test_the_status_bar_speaks_of_a_quiet_job_that_takes_long(user):
    may_end, message = threading.Event(), user.window.status.message
    user.state.jobs.start("quiet", partial(may_end.wait, 60)).started -= 1
    user.wait(lambda: message.text() == "Working…")
    may_end.set()
    user.wait(lambda: not message.text())


def test_time_left_follows_the_pace_of_the_present_step():
    clock = TimeLeft()
    assert clock.estimate(Progress("One", 10, 100), 0) is None
    assert clock.estimate(Progress("One", 40, 100), 3) == 6
    assert clock.estimate(Progress("Two", 50, 100), 4) is None


def test_the_program_ends_cleanly_while_it_waits_for_the_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    script = f"""
import threading
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
from workbench.window.launch import running_window

QSettings.setDefaultFormat(QSettings.IniFormat)
QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, {str(tmp_path)!r})
with running_window() as window:
    window.page.starter.click()
    timer, status = QTimer(interval=10), window.status.message
    timer.timeout.connect(lambda: "First launch" in status.text() and QApplication.exit())
    timer.start()
    QApplication.exec()
assert threading.active_count() == 1
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr
