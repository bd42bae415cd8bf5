import multiprocessing
import sys
from importlib.resources import files

import pytest
from PySide6.QtCore import Qt

from engine import PRONOUNCERS, finish, load_pronouncer, pronounce_words
from tests.workbench.user import User, cells

LINES = (files("resources") / "starter/pronunciations.tsv").read_text("utf-8").splitlines(True)


@pytest.fixture
def page(user, tmp_path):
    """The page, with a small lexicon that brings its dev and test files along."""
    for role, lines in ("train", LINES[::4]), ("dev", LINES[1::40]), ("test", LINES[2::40]):
        (tmp_path / f"fre_{role}.tsv").write_text("".join(lines), "utf-8")
    page = user.visit("Pronounce")
    user.drop(tmp_path / "fre_train.tsv")
    return page


def train(user):
    user.click("Train")
    user.wait()
    return user.page.results


def choose_lstm(user):
    user.page.form.choice.setFocus()
    user.press(Qt.Key_Down)


def test_one_click_from_first_launch_to_a_pronunciation(user):
    page = user.visit("Pronounce")
    user.click("Train a model")
    user.wait()
    trial = page.results.trial
    assert len(trial.table.rows)
    user.write(trial.box, "Chanteur, ñu")
    assert cells(trial.table, 0)[:2] == ["Chanteur", "ʃ ɑ̃ t œ ʁ"]
    assert "ñ" in trial.warning.text()
    user.open_row(trial.table, 0)
    assert trial.heatmap.matrix.columns == list("chanteur")
    assert trial.heatmap.matrix.rows == ("ʃ", "ɑ̃", "t", "œ", "ʁ")
    user.write(trial.box, "a" * 201)
    assert "over 200 letters" in trial.warning.text()


def test_runs_are_overlaid_and_removed_with_a_question(user, page):
    train(user)
    curves = train(user).curves
    assert list(curves.accuracy.series) == ["Pair n-gram", "Pair n-gram 2"]
    history = page.runs.chosen.model.history
    user.click("By time")
    user.wait()
    x, y = curves.accuracy.series["Pair n-gram 2"].getData()
    assert list(zip(x, y, strict=True)) == [(e.seconds, 100 * e.dev_accuracy) for e in history]
    for answer, left in ("Cancel", 2), ("Discard", 1):
        user.will_answer(answer)
        user.click("Remove the run")
        user.wait()
        assert len(curves.loss.series) == page.run_list.list.count() == left


def test_errors_are_counted_marked_and_exported(user, page, tmp_path):
    results = train(user)
    user.click("Test errors")
    user.wait()
    errors = results.errors["test"]
    user.will_answer(tmp_path / "out.tsv")
    user.click("Export…")
    user.wait()
    said = (tmp_path / "out.tsv").read_text("utf-8").splitlines(True)
    wrong = [ours for ours, right in zip(said, LINES[2::40], strict=True) if ours != right]
    assert f"Word error {100 * len(wrong) / len(said):.2f}%" in errors.figures.text()
    assert len(errors.words.rows) == len(wrong)

    expected, predicted, times = cells(errors.confusions, 0)
    user.open_row(errors.confusions, 0)
    assert 0 < len(errors.words.rows) <= int(times)
    word, *texts = cells(errors.words, 0)
    for place, phone in (1, expected), (2, predicted):
        marks = errors._marks(int(errors.words.rows[0]), place)
        assert phone in ["(none)", *(texts[place - 1][mark.start : mark.end] for mark in marks)]
    user.open_row(errors.words, 0)
    assert cells(results.trial.table, 0)[:2] == [word, texts[1]]


def test_testing_on_the_training_words_is_pointed_out(user, page, tmp_path):
    results = train(user)
    user.will_answer(tmp_path / "fre_train.tsv")
    user.choose("Change", "Test words")
    user.wait()
    user.click("Test errors")
    user.wait()
    assert "were also trained on" in results.errors["test"].warning.text()


def test_a_bad_lexicon_leaves_the_words_as_they_were(user, page, tmp_path):
    (tmp_path / "bad.tsv").write_text("chat\tʃ a\nchien\n", "utf-8")
    user.drop(tmp_path / "bad.tsv")
    assert "line 2" in str(user.errors.pop())
    assert page.words.lines["dev"][0].text() == "fre_dev.tsv"


def test_closing_offers_to_save_and_the_model_comes_back(user, page, tmp_path, qtbot):
    train(user)
    answer = page.runs.chosen.model.pronounce(["bonjour"])
    user.will_answer("Cancel")
    assert not user.window.close()
    user.will_answer("Save", tmp_path / "mine")
    user.window.close()
    user.wait(user.window.isHidden)
    assert load_pronouncer(tmp_path / "mine.g2p").pronounce(["bonjour"]) == answer

    later = User(qtbot)
    try:
        run = later.visit("Pronounce").runs.chosen
        assert (run.name, run.model.pronounce(["bonjour"])) == ("mine", answer)
        assert later.window.close()
    finally:
        later.leave()


def test_translate_says_a_french_word_but_only_with_a_french_model(trained, page, tmp_path):
    def sound():
        translate = trained.visit("Translate")
        trained.write(translate.source, "la maison")
        trained.click_word(translate.source, "maison")
        label = translate.drawer.panels["Alternatives"].sound
        shown = label.text() if label.isVisible() else None
        trained.visit("Pronounce")
        return shown

    words = (line.split("\t")[0] for line in LINES[::9])
    (tmp_path / "spelt.tsv").write_text("".join(f"{w}\t{' '.join(w)}\n" for w in words), "utf-8")
    trained.drop(tmp_path / "spelt.tsv")
    train(trained)
    assert sound() is None
    trained.choose("Change", "Starter")
    trained.wait()
    train(trained)
    assert sound() == "/mɛzɔ̃/"


def test_without_torch_the_page_says_how_to_add_it(user, page, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    choose_lstm(user)
    assert page.form.missing.isVisible()
    assert "make neural" in page.form.missing.text()
    assert not page.start.isEnabled()


@pytest.mark.skipif(not PRONOUNCERS["lstm"].available, reason="needs torch")
def test_a_network_trains_elsewhere_and_can_be_paused_resumed_and_left(user, page, monkeypatch):
    def epochs():
        run = page.runs.chosen
        return len(run.model.history) if run.model else 0

    choose_lstm(user)
    monkeypatch.setattr(type(PRONOUNCERS["lstm"]), "load", None)  # nothing may here
    user.click("Train")
    user.wait(lambda: epochs() > 0)
    user.click("Pause")
    user.wait(lambda: len(page.results.trial.table.rows) > 0)
    assert page.runs.task.paused
    user.click("Cancel")
    assert finish(pronounce_words(page.runs.chosen.model, ["chat"]))
    before = page.runs.chosen.model.history
    user.click("Resume")
    user.wait(lambda: epochs() > len(before))
    assert page.runs.chosen.model.history[: len(before)] == before

    user.will_answer("Discard")
    assert user.window.close()
    user.wait()
    user.wait(lambda: not multiprocessing.active_children())
