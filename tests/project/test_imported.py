import pytest

from engine.core.errors import MotamotError
from engine.core.jobs import finish
from engine.project.exports import ttable
from engine.project.imported import import_ttable
from engine.project.project import Project
from engine.project.settings import Settings
from engine.project.shortcuts import train, translate

TEXT = ["the cat sleeps", "the dog sleeps", "the cat eats NULL"]
TABLE = ["the le 0.9", "NULL le 1e-1", "cat chat 0.5", "tomcat chat 1", "sleeps dort .8", "the x 0"]


def imported(table=TABLE, text=TEXT, tokenized=True):
    return finish(import_ttable(table, text, Settings(tokenized=tokenized)))


def test_every_ready_decoder_translates_after_saving(tmp_path):
    finish(imported().save(tmp_path / "imported.motamot"))
    project = Project.open(tmp_path / "imported.motamot")
    assert {"vdd", "ncd"} <= set(project.decoders)
    for decoder in project.decoders:
        assert translate(project, "le chat dort ici", decoder) == "the cat sleeps ici"


def test_raw_text_works_too():
    assert translate(imported(tokenized=False), "Le chat dort.", "ncd") == "The cat sleeps."


def test_the_other_direction_follows_bayes_rule():
    model = imported()["model1"]
    assert model.taus("reverse")[None]["the"] == pytest.approx(3.1 / 10.7)
    assert model.taus()[None] == {"le": pytest.approx(0.1)}
    assert model.taus("reverse")["chat"] == pytest.approx(
        {"cat": 1.05 / 1.15, "tomcat": 0.1 / 1.15}
    )


def test_an_exported_table_reads_back():
    pairs = [("le chat", "the cat"), ("le chien dort", "the dog sleeps")]
    project = train(pairs, decoders=["vdd"], tokenized=True)
    assert sorted(ttable(imported(list(ttable(project))))) == sorted(ttable(project))


def test_a_title_tabs_empty_lines_and_repeats_change_nothing():
    untidy = ["My table", "e f p", *(line.replace(" ", "\t") for line in TABLE), " ", TABLE[0]]
    assert list(ttable(imported(untidy))) == list(ttable(imported()))


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        ([], TEXT, "no “e f probability” line"),
        (TEXT, TEXT, "no “e f probability” line"),
        (TABLE, [""], "no word"),
        ([*TABLE, "dog chien"], TEXT, "Line 7 "),
        ([*TABLE, "", "dog chien -2.3", *TABLE], TEXT, "Line 8 "),
        (["the le 0,9"], TEXT, "Line 1 "),
        (TABLE, ["le chat dort"], "not in the language"),
    ],
)
def test_faulty_input_is_refused(table, text, cause):
    with pytest.raises(MotamotError, match=cause):
        imported(table, text)


def test_the_word_null_is_not_taken_for_the_empty_word():
    pairs = [("nul", "NULL"), ("nul ici", "NULL here"), ("vide", "NULL_"), ("ici", "here")]
    table = list(ttable(train(pairs, decoders=["vdd"], tokenized=True)))
    project = finish(import_ttable(table, ["NULL here", "here"], Settings(tokenized=True)))
    assert translate(project, "nul vide ici", "vdd") == "NULL NULL_ here"
