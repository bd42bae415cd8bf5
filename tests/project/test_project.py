import numpy as np
import pytest

import engine
from engine import MotamotError, finish
from engine.project.training.stage import StageDone

SIMPLE = ["vdd", "ncd"]


def stages_run(project):
    milestones = (progress.milestone for progress in project.train(SIMPLE))
    return [milestone.name for milestone in milestones if isinstance(milestone, StageDone)]


@pytest.mark.parametrize(
    ("change", "rerun"),
    [
        ({}, []),
        ({"cutoff": 0.1}, []),
        ({"beta": 100}, []),
        ({"beta": 5}, ["bigram"]),
        ({"null": False}, ["model1"]),
        ({"tokenized": True}, ["corpus", "model1", "language_text", "bigram"]),
    ],
)
def test_a_change_reruns_only_what_depends_on_it(project, change, rerun):
    assert stages_run(project.changed(**change)) == rerun
    assert project.decoders == SIMPLE


def test_more_passes_go_on_from_the_trained_model(project):
    longer = project.changed(iterations=10)
    passes = [
        p.milestone.score.number for p in longer.train(SIMPLE) if hasattr(p.milestone, "score")
    ]
    assert passes == [9, 10]
    afresh = engine.train(project["bitext"], decoders=SIMPLE, iterations=10)
    assert np.array_equal(
        longer["model1"].forward.probabilities, afresh["model1"].forward.probabilities
    )


def test_a_decoder_is_ready_as_soon_as_its_stages_are(project):
    fresh = engine.Project.create(project["bitext"])
    ready = {tuple(fresh.decoders) for _ in fresh.train(SIMPLE)}
    assert ready == {(), ("vdd",), ("vdd", "ncd")}


def test_an_untrained_decoder_is_refused_with_the_trained_ones_named(project):
    with pytest.raises(MotamotError, match=r"not trained for the decoder ncd.*: vdd"):
        project.changed(beta=1).decoder("ncd")


def test_pairs_left_out_keep_their_line_numbers(project):
    short = project.changed(max_length=3)
    assert np.flatnonzero(short["left_out"]["empty"]).tolist() == [4]
    assert np.flatnonzero(short["training"].source.lengths).tolist() == [5]


@pytest.mark.parametrize("setting", [{"iterations": 0}, {"start": "zeros"}, {"cutoff": np.nan}])
def test_a_setting_out_of_range_is_refused(setting):
    with pytest.raises(MotamotError, match="cannot be"):
        engine.Settings(**setting)


def test_get_taus_reads_by_given_word_and_swapping_turns_it(project):
    bitext = project["bitext"]
    taus, turned = engine.get_taus(bitext), engine.get_taus(bitext.swapped())
    assert taus["cat"].best(1)[0][0] == "chat"
    assert turned["chat"].best(1)[0][0] == "cat"
    assert sum(taus[None].values()) == pytest.approx(1)
    with pytest.raises(TypeError):
        taus["cat"]["chat"] = 1


def test_the_ttable_has_each_entry_as_e_f_probability(project):
    taus = project["model1"].taus()
    rows = [line.split(" ") for line in engine.EXPORTS["ttable"](project)]
    assert len(rows) == sum(map(len, taus.values()))
    for e, f, probability in rows:
        assert float(probability) == pytest.approx(taus[None if e == "NULL" else e][f])


def test_a_document_keeps_its_paragraphs_and_each_word_its_place(project):
    text = "  Le chat dort.\xa0Un chien mange.\n\nLe Zorglub dort.\n"
    document = finish(engine.Translator(project, "vdd").document(text))
    assert document.text == "  The cat sleeps. A dog eats.\n\nThe Zorglub sleeps.\n"
    last = document.sentences[-1]
    assert [document.text[a:b] for a, b in last.token_spans] == ["The", "Zorglub", "sleeps", "."]
    assert [text[t.start : t.end] for t in last.source_tokens] == ["Le", "Zorglub", "dort", "."]
    assert last.translation.unknown.tolist() == [False, True, False, False]


def test_the_shortcuts_take_what_a_script_has_at_hand(project, saved):
    french, english = list(project["bitext"].source), list(project["bitext"].target)
    assert engine.get_taus(french, english)["cat"].best(1)[0][0] == "chat"
    assert engine.train(french, english, decoders="vdd").decoders == ["vdd"]
    assert engine.translate(saved, "Un chat.") == "A cat."
    assert engine.lexicon(str(saved), "chat")[0][0] == "cat"
    with pytest.raises(MotamotError, match="6 source sentences and 5 target"):
        engine.train(french, english[1:])
    with pytest.raises(MotamotError, match=r"no setting iteration\."):
        engine.train(french, english, iteration=3)


def test_every_public_name_loads():
    assert all(getattr(engine, name) is not None for name in dir(engine) if name[0] != "_")
