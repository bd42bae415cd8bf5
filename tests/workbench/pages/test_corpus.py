import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QTextDocument
from PySide6.QtWidgets import QLabel

from engine.core.jobs import finish
from engine.corpus.starter import starter_corpus
from engine.project.project import Project
from tests.corpus import saved
from tests.corpus.opus_server import opus  # noqa: F401
from tests.corpus.saved import PAIRS, TURNED, joined, pairs_of
from tests.workbench.user import cells
from workbench.pages.corpus.overview import Overview

STARTER = pairs_of(starter_corpus())


@pytest.fixture
def drop(user, tmp_path):
    def drop_files(files):
        user.drop(*saved.save(tmp_path, files))
        return user.page

    return drop_files


def pick(user, choice, title):
    user.qtbot.keyClicks(choice, title)
    user.wait()


def use(user):
    user.click("Use this corpus")
    user.wait()
    return user.state.project["bitext"]


def test_the_preview_shows_what_was_understood_and_takes_corrections(user, drop):
    preview = drop({"a.txt": joined(saved.TITLED).encode("cp1252")}).preview
    form = preview.form
    shown = [field.currentText() for field in (form.format, form.encoding, *form.languages)]
    assert shown == ["Tab-separated text", "Windows-1252", "French", "English"]
    assert (form.header.value(), cells(preview.table, 0)) == (3, ["1", *PAIRS[0]])
    user.click("Swap the sides")
    user.wait()
    assert cells(preview.table, 0) == ["1", *TURNED[0]]
    pick(user, form.languages[1], "K")
    bitext = use(user)
    assert (pairs_of(bitext), bitext.source_language) == (TURNED, "en")
    assert bitext.target_language.startswith("k")


@pytest.mark.parametrize(
    "names", [("a.en", "a.fr"), ("english.txt", "in french.txt"), ("a.e", "a.f")]
)
def test_the_order_in_which_files_are_dropped_does_not_choose_the_source(user, drop, names):
    drop(dict(zip(names, (saved.ENGLISH, saved.FRENCH), strict=True)))
    assert pairs_of(use(user)) == PAIRS


def test_the_two_sides_are_dropped_one_after_the_other(user, drop):
    assert not drop({"a.en": saved.ENGLISH}).preview.ready
    drop({"a.fr": saved.FRENCH})
    assert pairs_of(use(user)) == PAIRS


def test_a_right_to_left_sentence_ends_on_the_left(user, drop):
    table = drop({"a.tsv": "«القطة نائمة».\tThe cat sleeps.\n"}).preview.table
    assert cells(table, 0)[1:] == ["\u2067«القطة نائمة».\u2069", "The cat sleeps."]


def test_a_folder_is_chosen_in_a_dialog(user, tmp_path):
    user.will_answer(*saved.save(tmp_path, saved.WAYS["folder"]))
    user.click("A folder…")
    user.wait()
    assert pairs_of(use(user)) == PAIRS
    lengths = user.page.overview.lengths
    assert [*lengths.histogram.plot.series, *lengths.scatter.plot.series] == [
        "French",
        "English",
        "Pairs",
    ]


def test_a_first_drop_does_not_wait_for_the_overview(user, tmp_path):
    user.state.files.open_corpus(saved.save(tmp_path, {"a.tsv": saved.TSV}))
    assert not user.page.findChildren(Overview)
    user.wait()


def test_an_ambiguous_file_is_settled_in_the_preview(user, drop):
    preview = drop({"a.tmx": saved.tmx(saved.tuv("de", "Satz") + saved.PLAIN_UNIT, "")}).preview
    assert preview.question.text().startswith("a.tmx holds German, French and English")
    assert not preview.ready
    pick(user, preview.form.columns[0], "2")
    pick(user, preview.form.columns[1], "3")
    assert pairs_of(use(user)) == PAIRS


def test_a_bad_file_leaves_the_project_alone(trained, drop):
    project = trained.state.project
    assert "a.tsv is binary" in drop({"a.tsv": bytes(range(256))}).preview.refused.text.text()
    trained.click("Cancel")
    trained.wait()
    assert trained.state.project is project
    assert len(trained.page.overview.pairs.table.rows) == len(STARTER)


def test_unequal_files_are_paired_and_the_doubtful_pairs_reviewed(user, drop):
    source, target = zip(*STARTER[:90], strict=True)
    shortened = [text for line, text in enumerate(target) if line % 7]
    drop({"a.fr": joined(zip(source)), "a.en": joined(zip(shortened))})
    user.click("Pair their sentences")
    user.wait()
    review = user.page.review
    kept, dropped = (tuple(cells(review.table, place)[1:3]) for place in (0, 1))
    user.click("Keep")
    user.click("Leave out")
    pairs = pairs_of(use(user))
    assert kept in pairs
    assert dropped not in pairs


def test_unfit_pairs_are_counted_shown_and_left_out_on_request(user, drop):
    overview = drop({"a.tsv": saved.TSV + "\nSign in\tSign in\n"}).overview
    use(user)
    assert [link.text() for link in overview.checks.counts.values()] == [
        "1 pair",
        "none",
        "none",
        "1 pair",
    ]
    user.click("Show: untranslated")
    assert cells(overview.pairs.table, 0) == ["10", "Sign in", "Sign in"]
    user.click("Leave out: untranslated")
    user.wait()
    assert user.state.project["training"].source.lengths[9] == 0
    user.click("Show all")
    user.write(overview.pairs.search, "COFFEE")
    assert overview.pairs.table.rows.tolist() == [1]


def test_after_training_the_slip_is_pointed_out(user, drop):
    source, target = zip(*STARTER, strict=True)
    drop({"a.tsv": joined(zip(source, target[:2_500] + target[2_501:], strict=False))})
    user.click("Use and train")
    user.wait()
    table = user.visit("Corpus").overview.pairs.table
    user.click("Go to that line")
    assert table.current_row == pytest.approx(2_500, abs=3)
    user.click("Show: least likely")
    assert min(table.rows[:10]) >= 2_500


def test_one_click_sets_dev_and_test_aside_and_undo_brings_them_back(user, drop):
    parts = drop({"a.tsv": joined(STARTER[:400])}).overview.parts
    use(user)
    user.click("Set aside dev and test")
    user.wait()
    assert [size.text() for size in parts.sizes.values()] == [
        "360 pairs",
        "20 pairs",
        "20 pairs",
        "none",
    ]
    assert not parts.warning.isVisible()
    user.click("Undo")
    user.state.change(test=user.state.project["bitext"])
    user.wait()
    assert parts.warning.text().startswith("400 of the 400 test pairs")


def test_corpus_text_stays_text(user, drop, tmp_path):
    page = drop({"&amp;.tsv": saved.TSV})
    use(user)
    table = page.overview.pairs.table
    assert cells(table, 4)[1:] == list(PAIRS[4])
    tip = QTextDocument()
    tip.setHtml(table.model().index(4, 1).data(Qt.ToolTipRole))
    assert tip.toPlainText() == PAIRS[4][0]
    assert page.subtitle.text() == "&amp;.tsv"
    assert {label.textFormat() for label in page.findChildren(QLabel)} == {Qt.PlainText}
    for name, action in (("table.csv", "Pairs: save as CSV"), ("export.csv", "Export…")):
        user.will_answer(tmp_path / name)
        user.click(action)
        user.wait()
        rows = list(csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines()))
        assert rows[6][-2:] == ["'=1+1 fait deux", "'=1+1 makes two"]


def test_a_missing_chinese_font_is_named(user, drop, monkeypatch):
    monkeypatch.setattr(QFontDatabase, "families", lambda *_: [])
    preview = drop({"a.tsv": "zh\ten\n你好。\tHello.\n"}).preview
    assert "Noto Sans CJK" in preview.question.text()
    use(user)
    assert "Noto Sans CJK" in str(user.errors.pop())


def test_a_corpus_is_got_from_the_first_page(user, opus):  # noqa: F811
    user.click("Get a corpus…")
    assert not opus.requests
    user.click("List the corpora")
    user.wait()
    assert "CC BY" in user.page.catalogue.terms.text()
    user.click("Download")
    user.wait()
    assert pairs_of(use(user)) == PAIRS


def test_the_train_command_in_a_preview_takes_the_corpus_shown(trained, drop):
    drop({"a.tsv": saved.TSV})
    trained.will_answer("Discard")
    trained.pick_from_menu("Run", "Train")
    trained.wait(lambda: trained.state.has("model1"))
    assert pairs_of(trained.state.project["bitext"]) == PAIRS


def test_enter_presses_the_button_that_has_the_focus(user, drop):
    drop({"a.tsv": saved.TSV}).use.setFocus()
    user.press(Qt.Key_Return)
    user.wait()
    assert pairs_of(user.state.project["bitext"]) == PAIRS


def test_opening_a_project_ends_a_preview(user, drop, tmp_path):
    path = tmp_path / "other.motamot"
    finish(Project.create(starter_corpus()).save(path))
    drop({"a.tsv": saved.TSV})
    user.drop(path)
    assert len(user.visit("Corpus").overview.pairs.table.rows) == len(STARTER)
