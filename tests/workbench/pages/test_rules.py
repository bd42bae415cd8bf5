import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication

import engine
from tests.workbench.user import cells
from workbench.pages.rules.dialog import RulesDialog, open_rules


def opened(user):
    dialog = open_rules(user.page, user.state, "Le chien noir dort.", "vdd", lambda: None)
    user.wait()
    assert isinstance(QApplication.activeModalWidget(), RulesDialog)
    return dialog


@pytest.fixture
def dialog(trained):
    trained.visit("Translate")
    return opened(trained)


def item_named(dialog, name):
    items = map(dialog.list.item, range(dialog.list.count()))
    return next(item for item in items if item.data(Qt.UserRole) == name)


def typed(user, box, *lines):
    for line in lines:
        user.qtbot.keyClicks(box, line)
        user.qtbot.keyClick(box, Qt.Key_Return)
    user.wait()


def translation(dialog):
    (sentence,) = dialog.preview.sentences
    return sentence.with_rules


def click_rule(user, dialog, name, switch=False):
    place = dialog.list.visualItemRect(item_named(dialog, name))
    user.click_at(dialog.list, QPoint(place.left() + (14 if switch else 90), place.center().y()))


def test_a_rule_is_previewed_as_it_is_typed_and_a_mistake_names_its_line(trained, dialog):
    typed(trained, dialog.code, "after hound:", "dog -> <b>hound")
    assert dialog.mistake.text().startswith("Line 2: <b>hound cannot follow")
    dialog.code.selectAll()
    typed(trained, dialog.code, "after hound:", "dog -> hound")
    assert not dialog.mistake.isVisible()
    assert "black hound" in translation(dialog)
    assert "hound" in dialog.preview.steps.toPlainText()

    typed(trained, dialog.code, "cat -> $2")
    assert dialog.code.mistaken_line == 3
    assert "black hound" in engine.translate(trained.state.project, "Le chien noir.", "vdd")


def test_what_was_typed_last_is_there_the_next_time(trained, dialog):
    trained.qtbot.keyClicks(dialog.code, "after unfinished:")
    trained.qtbot.keyClick(dialog.code, Qt.Key_Escape)
    trained.wait()
    again = opened(trained)
    assert again.code.toPlainText() == "after unfinished:"
    assert "has no pattern" in again.mistake.text()


def test_a_rule_is_switched_for_one_decoder_and_previewed_while_off(trained, dialog):
    assert "black dog" in translation(dialog)
    click_rule(trained, dialog, "noun-adjective", switch=True)
    click_rule(trained, dialog, "negation")
    assert "dog black" in translation(dialog)
    click_rule(trained, dialog, "noun-adjective")
    assert "black dog" in translation(dialog)
    assert "which is off" in dialog.preview.note.text()

    trained.click("NCD", dialog)
    trained.wait()
    assert item_named(dialog, "noun-adjective").checkState() == Qt.Checked
    trained.click("VDD", dialog)
    trained.click("Defaults", dialog)
    trained.wait()
    assert item_named(dialog, "noun-adjective").checkState() == Qt.Checked


def test_an_edited_copy_replaces_a_shipped_rule(trained, dialog):
    click_rule(trained, dialog, "a-an")
    trained.click("Edit a copy", dialog)
    typed(trained, dialog.code, "dog -> hound")
    assert not dialog.list.rules["a-an"].shipped
    assert "hound" in translation(dialog)


def test_testing_shows_each_rules_effect_and_its_sentences(trained, dialog):
    typed(trained, dialog.code, "after odd:", "the -> thee")
    trained.click("Test rules", dialog)
    trained.wait()
    effects, sentences = dialog.trial.effects, dialog.trial.sentences
    last = len(effects.rows) - 1
    name, state, *_, count, verdict = cells(effects, last)
    assert (name, state, verdict) == ("odd", "on", "hurts")
    click_rule(trained, dialog, "odd")
    assert len(sentences.rows) == int(count)
    assert "thee" in cells(sentences, 0)[2].lower()


def test_a_test_set_is_asked_for_if_the_project_has_none(trained, tmp_path):
    trained.state.change(test=None)
    trained.visit("Translate")
    dialog = opened(trained)
    trained.click("Test rules", dialog)
    trained.wait()
    assert "no test set" in dialog.trial.waiting.text.text()
    (path := tmp_path / "test.tsv").write_text("Un chien noir.\tA black dog.\n")
    QTimer.singleShot(0, lambda: trained.will_answer(path))
    trained.click("Choose a test set…", dialog)
    trained.wait()
    assert cells(dialog.trial.effects, 0)[-2:] == ["1", "too few sentences"]
