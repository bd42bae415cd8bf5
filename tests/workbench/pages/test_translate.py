import pytest
from PySide6.QtCore import Qt

from engine.corpus.bitext import Bitext
from engine.project.project import Project
from engine.project.settings import Settings
from tests.workbench.user import cells, marked, point_of


@pytest.fixture
def page(trained):
    return trained.visit("Translate")


def test_paragraphs_are_kept_and_unknown_words_marked_on_both_sides(trained, page):
    trained.write(page.source, "Le chat 😀 zorglub dort.\n\nL’enfant mange\u00a0!")
    output = page.outputs[0].text
    assert output.text.split("\n")[1:] == ["", output.text[output.text.index("The child") :]]
    assert marked(output, "unknown") == marked(page.source, "unknown") == ["😀", "zorglub"]


def test_comparing_marks_what_differs(trained, page):
    trained.write(page.source, "Nous achetons du pain chaque matin, et le chat dort.")
    trained.click("Compare")
    trained.wait()
    one, other = (output.text for output in page.outputs)
    assert [output.draft.decoder for output in page.outputs] == ["vdd", "ncd"]
    assert marked(one, "differences")
    assert marked(one, "differences") != marked(other, "differences")
    trained.point_at(other, point_of(other, other.text.index("morning")))
    assert (marked(page.source, "hover"), marked(one, "hover")) == (["matin"], ["morning"])


def test_an_alternative_shows_its_parts_and_can_be_used(trained, page):
    trained.click("NCD")
    trained.write(page.source, "la maison")
    trained.click_word(page.source, "maison")
    output, table = page.outputs[0].text, page.drawer.panels["Alternatives"].table
    _, score, translation, language = (column.values for column in table.contents.columns)
    assert score == pytest.approx(translation + language, abs=1e-4)
    second = cells(table, 1)[0]
    trained.open_row(table, 1)
    assert output.text == f"the {second}"
    trained.click("Undo my choices")
    trained.wait()
    assert output.text == "the house"


@pytest.mark.parametrize(
    ("reference", "unit", "rows"),
    [
        ("The cat. The dog. The house.", "Sentence", 3),
        ("The cat, the dog.\nThe house.", "Paragraph", 2),
        ("The cat, the dog, the house.", "Whole text", 1),
    ],
)
def test_a_reference_is_never_scored_against_the_wrong_sentence(
    trained, page, reference, unit, rows
):
    trained.write(page.source, "Le chat. Le chien.\nLa maison.")
    trained.click("Reference")
    panel = page.drawer.panels["Reference"]
    trained.write(panel.text, reference)
    assert (panel.scores.unit, len(panel.table.rows)) == (unit, rows)


def test_the_texts_fill_the_page_while_the_drawer_is_folded(trained, page):
    tall = page.source.height()
    assert tall > page.height() / 2
    trained.click("Glossary")
    trained.wait(lambda: page.source.height() < tall - 200)
    trained.click("Glossary")
    trained.wait(lambda: page.source.height() == tall)


def test_a_long_translation_scrolls_to_the_word_that_is_clicked(trained, page):
    trained.write(page.source, "Le chat dort.\n" * 60 + "Le chien mange.")
    output = page.outputs[0].text
    output.verticalScrollBar().setValue(0)
    trained.click_word(page.source, "chien")
    assert output.viewport().rect().contains(point_of(output, output.text.index("dog")))


def test_an_alternative_is_chosen_from_the_keyboard(trained, page):
    trained.write(page.source, "la maison")
    output = page.outputs[0].text
    output.setFocus()
    trained.press(Qt.Key_End)
    trained.press(Qt.Key_Down, Qt.AltModifier)
    trained.wait()
    second = cells(page.drawer.panels["Alternatives"].table, 1)[0]
    trained.press(Qt.Key_Down)
    trained.press(Qt.Key_Return)
    trained.wait()
    assert output.text == f"the {second}"
    trained.press(Qt.Key_Escape)
    assert output.hasFocus()


def test_a_match_from_a_tokenized_corpus_is_reused_as_ordinary_text(user):
    pairs = Bitext(("oui , le chat dort .",), ("yes , the cat sleeps .",), "fr", "en")
    user.state.set_project(Project.create(pairs, Settings(tokenized=True)))
    user.state.train()
    page = user.visit("Translate")
    user.write(page.source, "Oui, le chien dort.")
    user.click("Matches")
    user.wait()
    user.open_row(page.drawer.panels["Matches"].table, 0)
    assert page.outputs[0].text.text == "Yes, the cat sleeps."
