"""Segments, the n best, "Why this translation?" and the language model."""

import pytest
from PySide6.QtCore import Qt

from engine.decode.registry import DECODERS
from tests.workbench.user import cells
from workbench.pages.translate.panels.drawer import PANELS

SENTENCE = "Le ministre a répondu à la question."


@pytest.fixture
def page(translator):
    translator.write(translator.page.source, SENTENCE)
    return translator.page


def why(user, name):
    user.click("Why this translation?")
    user.click(name)
    user.wait()
    return user.page.drawer.panels["Why this translation?"].views.get(name)


def test_every_decoder_translates_and_any_two_are_compared(translator, page):
    for name, decoder in DECODERS.items():
        translator.click(decoder.title)
        translator.wait()
        assert page.outputs[0].draft.decoder == name
        assert "minister" in page.outputs[0].text.text
    translator.click("Compare")
    translator.qtbot.keyClick(page.choice.rival, Qt.Key_End)
    translator.wait()
    assert [output.draft.decoder for output in page.outputs] == list(DECODERS)[:-3:-1]


def test_segments_are_coloured_alike_on_both_sides(translator, page):
    def colour(box, word):
        place = box.text.rindex(word)
        return next((m.look for m in box.marks("segments") if m.start <= place < m.end), None)

    source, target = page.source, page.outputs[0].text
    translator.write(source, f"Le chien dort. {SENTENCE}")
    assert colour(source, "ministre") == colour(target, "minister") != colour(source, "question")
    assert colour(source, "chien") is None
    translator.click("Colour every sentence")
    assert colour(source, "chien") == colour(target, "dog") is not None


def test_another_of_the_n_best_can_be_used(translator, page):
    translator.click("N best")
    translator.wait()
    table = page.drawer.panels["N best"].table
    texts, scores = (column.values for column in table.contents.columns[:2])
    assert len(set(texts)) > 10
    assert list(scores) == sorted(scores, reverse=True)
    translator.open_row(table, 2)
    assert page.outputs[0].text.text == texts[2]


def test_the_derivation_covers_the_source_and_the_features_sum_to_the_score(translator, page):
    view = why(translator, "Derivation")
    triples = [text.strip("()").split(", ", 2) for text in view.steps.contents.columns[0].values]
    covered = sorted(at for s, t, _ in triples for at in range(int(s), int(t) + 1))
    assert covered == list(range(1, 9))
    total, *parts = view.features.contents.columns[1].values
    assert total == pytest.approx(sum(parts), abs=1e-3)


def test_each_stack_holds_the_states_that_cover_so_many_words(translator, page):
    view = why(translator, "Stacks")
    view.chart.setFocus()
    translator.press(Qt.Key_Right)
    states, *_, fates = (column.values for column in view.table.contents.columns)
    assert {state.split(", ")[-2].count("1") for state in states} == {view.chart.current}
    assert "pruned" in fates


def test_a_decoder_without_stacks_says_so(translator, page):
    translator.click("VDD")
    why(translator, "Stacks")
    assert "Only Word, Tuple" in page.drawer.panels["Why this translation?"].reason.text()


def test_a_wanted_translation_is_diagnosed(translator, page):
    translator.click("N best")
    translator.wait()
    second = cells(page.drawer.panels["N best"].table, 1)[0]
    view = why(translator, "What I wanted")
    for wanted, verdict in {
        page.outputs[0].text.text: "own choice",
        second: "scores it lower",
        "The walrus answered.": "cannot produce",
    }.items():
        translator.write(view.text, wanted)
        translator.press(Qt.Key_Return)
        translator.wait()
        assert verdict in view.verdict.text()
    assert "“walrus”" in view.detail.text()
    translator.click("Use it as my correction")
    assert page.outputs[0].text.text == "The walrus answered."


def test_the_language_model_scores_word_by_word_and_guesses_the_next(translator, page):
    translator.click("Language model")
    panel = page.drawer.panels["Language model"]
    translator.click("Word or n-gram")
    translator.write(panel.text, "the prime")
    assert [cells(panel.table, row)[:2] for row in (0, 1)] == [["the", ""], ["prime", "the"]]
    assert panel.guesses.words[0][0].lower() == "minister"


def test_synonyms_are_added_from_the_menu_and_show_in_the_word_graph(translator, page, tmp_path):
    (path := tmp_path / "synonyms.txt").write_text("bagnole => voiture\n")
    translator.write(page.source, "La bagnole est rouge.")
    translator.will_answer(path)
    translator.pick_from_menu("File", "Add to the project", "Synonyms")
    assert "car" in page.outputs[0].text.text
    assert "voiture" in why(translator, "Word graph").chart.accessibleDescription()


def test_a_project_starts_from_an_exported_table(translator, page, tmp_path):
    table, text = tmp_path / "ttable.txt", tmp_path / "english.txt"
    text.write_text("\n".join(translator.state.project["bitext"].target[:500]), encoding="utf-8")
    translator.will_answer(table)
    translator.pick_from_menu("File", "Export", "Translation table")
    translator.will_answer(table, text)
    translator.pick_from_menu("File", "New from a translation table")
    assert not translator.state.has("bitext")
    assert page.outputs[0].draft.decoder == "word"
    assert "minister" in page.outputs[0].text.text
    for name in PANELS:
        translator.click(name)
        translator.wait()
    translator.visit("Train")
