import dataclasses
from xml.etree import ElementTree

import pytest

import engine
from engine import MotamotError, Project, evaluate_project, finish, kept_runs, run_experiment
from engine.corpus.text.preparer import Preparer
from engine.evaluate.errors.classes import RIGHT, WRONG, Relabelling
from engine.evaluate.evaluation import TestSet
from engine.project.evaluating.error_labels import correct_label
from engine.project.evaluating.evaluation import chosen_test_set, leak_warnings
from engine.project.evaluating.runs import forget_run
from engine.project.experiments.registry import kept_findings
from engine.project.translating.translator import Translator

TEXTBOOK = ["vdd", "ncd"]


@pytest.fixture(scope="module")
def trained():
    test = engine.starter_test_set()
    return engine.train(engine.starter_corpus(), decoders=TEXTBOOK, iterations=5, test=test)


@pytest.fixture
def project(trained):
    """With edits of its own."""
    project = trained.changed()
    project.edits = type(trained.edits)()
    return project


def spaced(bitext):
    sides = (Preparer().words(side) for side in (bitext.source, bitext.target))
    return engine.Bitext(*(tuple(map(" ".join, side)) for side in sides))


def test_chrf_is_measured_and_ter_on_request(project):
    found = finish(evaluate_project(project))
    assert "chrF" in str(found.difference("vdd", "ncd", "chrf"))
    with pytest.raises(MotamotError, match="TER was not measured"):
        found.difference("vdd", "ncd", "ter")


def test_pairs_and_names_are_taken_as_people_write_them(project):
    found = finish(evaluate_project(project, [("Le chat dort.", "The cat sleeps.")], "vdd"))
    assert (list(found.systems), len(found.test)) == (["vdd"], 1)
    with pytest.raises(MotamotError, match="Choose from vdd"):
        found.difference("VDD", "vdd")


def test_a_string_is_one_sentence_and_a_nested_list_is_refused():
    found = engine.compare({"mine": "the cat"}, "the dog", metrics="ter")
    assert (len(found.test), found.first.scores["ter"]) == (1, 50)
    with pytest.raises(MotamotError, match="Line 1 is a list"):
        engine.score(["the cat"], [["the dog"]])


def test_the_dev_set_is_flagged_for_tuned_decoders_only(project):
    project, test = project.changed(dev=project["test"]), TestSet.of(project["test"])
    assert finish(leak_warnings(project, test, TEXTBOOK)) == []
    (warning,) = finish(leak_warnings(project, test, ["phrase"]))
    assert warning.startswith("210 of the 210 test pairs share a sentence with the dev set")


def test_an_experiment_on_training_pairs_says_so(project):
    corpus = project["bitext"]
    test = TestSet([corpus.target[:20]], corpus.source[:20])
    findings = finish(run_experiment(project, "cutoff", test, values=[0.1]))
    assert "20 of the 20 test pairs" in findings.caption


def test_scores_are_those_of_the_translated_text(project):
    test, found = project["test"], finish(evaluate_project(project))
    output = finish(Translator(project, "ncd", assisted=False).lines(test.source))
    assert list(found.systems) == TEXTBOOK
    assert found.systems["ncd"].scores["bleu"] == engine.score(output, test.target)["bleu"] > 10
    assert not kept_runs(project)


def test_tokenized_references_are_met_with_tokens_even_unannounced():
    corpus, test = spaced(engine.starter_corpus()), spaced(engine.starter_test_set())
    told, untold = (
        finish(evaluate_project(engine.train(corpus, decoders=["vdd"], tokenized=said), test)).first
        for said in (True, False)
    )
    assert untold.scores.scoring.tokenizer == "none"
    assert untold.scores["bleu"] > 0.9 * told.scores["bleu"]


def test_a_test_set_from_the_training_text_is_pointed_out(project):
    corpus = project["bitext"]
    found = finish(evaluate_project(project, TestSet([corpus.target[:50]], corpus.source[:50])))
    assert found.notes[0].startswith("50 of the 50 test pairs")


def test_yesterdays_run_outlives_its_model(project, tmp_path):
    before = finish(evaluate_project(project, decoders=["vdd"], keep=True)).first
    finish(evaluate_project(project, decoders=["vdd"], keep=True))
    (run,) = kept_runs(project)
    assert not run.is_earlier(project)
    assert not run.changes(project)

    retrained = project.changed(iterations=1, test=None)
    finish(retrained.train(TEXTBOOK))
    finish(retrained.save(tmp_path / "p.motamot"))
    today = Project.open(tmp_path / "p.motamot")
    (run,) = kept_runs(today)
    assert (run.is_earlier(today), run.changes(today)) == (True, "iterations = 5")
    test = chosen_test_set(today)
    found = finish(evaluate_project(today, test, ["vdd"], [run.output_for(today, test)], keep=True))
    earlier = found.systems["run 1"]
    assert (earlier.title, earlier.lines) == ("VDD #1 (earlier model)", before.lines)
    assert found.difference("run 1", "vdd").significant
    with pytest.raises(MotamotError, match="translated another text"):
        run.output_for(today, dataclasses.replace(test, source=test.source[::-1]))

    forget_run(today, run)
    assert kept_runs(today)[0].test_set(today) == test
    forget_run(today, kept_runs(today)[0])
    assert not today.edits.everything()


def test_a_corrected_label_holds_in_later_evaluations(project):
    found = finish(evaluate_project(project, decoders=["vdd"]))
    errors = found.first.errors
    line = errors.counts[:, WRONG].argmax()
    place = errors.output.labels[errors.output.span(line)].tolist().index(WRONG)
    correct_label(project.edits, found, "vdd", Relabelling(int(line), False, place, RIGHT))
    again = finish(evaluate_project(project, decoders=["ncd", "vdd"])).systems["vdd"].errors
    assert (errors.counts - again.counts)[:, WRONG].sum() == 1


@pytest.mark.parametrize(
    ("name", "value", "setting"), [("cutoff", 0.3, "cutoff"), ("passes", 2, "iterations")]
)
def test_a_point_equals_a_project_with_that_setting(name, value, setting):
    corpus, test = spaced(engine.starter_corpus()), spaced(engine.starter_test_set())
    project = engine.train(corpus, decoders=TEXTBOOK, tokenized=True, test=test)
    points = finish(run_experiment(project, name, values=[value], max_length=9)).points
    changed = project.changed(**{setting: value})
    finish(changed.train(TEXTBOOK))
    systems = finish(evaluate_project(changed, max_length=9)).systems.values()
    assert {p["system"]: p["f"] for p in points} == {s.title: s.scores["f"] for s in systems}


def test_more_text_helps_and_the_project_stays_as_it_was(project):
    model, seen = project["model1"], []
    job = run_experiment(project, "size", values=[1, 0.05], decoders=["vdd"], keep=True)
    small, whole = finish(
        job, lambda p: p.milestone and seen.append(len(p.milestone.points))
    ).points
    assert seen == [1, 2]
    assert whole["pairs"] == len(project["bitext"])
    assert whole["bleu"] > small["bleu"]
    assert whole["unknown"] < small["unknown"]
    assert (project["model1"], project.decoders) == (model, TEXTBOOK)
    assert not kept_findings(project)["size"].earlier
    assert "earlier model" in kept_findings(project.changed(iterations=2))["size"].caption


def test_the_beam_experiment_trains_its_decoders_aside(project):
    untuned = project.changed(tuner="none")
    points = finish(run_experiment(untuned, "beam", values=[1, 20])).points
    assert [(p["system"], p["beam"]) for p in points] == [
        (system, beam) for beam in (1, 20) for system in ("Phrase", "Tuple")
    ]
    assert all(point["bleu"] > 20 and point["seconds"] > 0 for point in points)
    assert not {"phrase", "tuple"} & {*untuned.decoders}


def test_a_cancelled_experiment_keeps_nothing(project):
    job = run_experiment(project, "passes", keep=True)
    next(progress for progress in job if progress.milestone)
    job.close()
    assert not kept_findings(project)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("passes", {"values": [1.5]}, "cannot try 1.5"),
        ("cutoff", {"values": [float("nan")]}, "cannot try nan"),
        ("cutoff", {"decoders": ["phrase"]}, "does not apply to phrase"),
        ("width", {}, "no experiment"),
    ],
)
def test_an_impossible_experiment_is_refused(project, name, options, cause):
    with pytest.raises(MotamotError, match=cause):
        finish(run_experiment(project, name, **options))


def test_the_report_holds_what_a_write_up_needs(project):
    found = finish(evaluate_project(project))
    report = finish(engine.compose_report(project, found, words="maison,dog , zzz", lines=[6]))
    page = report.html()
    last_pass = project["model1"].history[-1].forward.log_likelihood
    short = found.systems["vdd"].scores.within(10)["f"]
    for part in (
        f"{last_pass:,.0f}",
        f"{short:.3f}",
        ">house<",
        ">chien<",
        "Line 7<",
        "iterations",
    ):
        assert part in page
    for part in ("Not in the corpus: zzz", "Cutoff on τ", "EM passes", "t(French | English)"):
        assert part in page
    assert "Line 8<" not in page
    assert not any(outside in page for outside in ("src=", "href=", "<script", "url("))


def test_an_alignment_draws_itself(project):
    pair = engine.align_pair(project, "Le chat <b> dort.", "The cat <b> sleeps.")
    assert "chat–cat" in repr(pair)
    drawing = ElementTree.fromstring(pair._repr_svg_())
    assert len(drawing.findall("{*}circle")) == len(pair.links)
    assert "chat" in list(drawing.itertext())


@pytest.mark.parametrize(("quick_words", "retrains"), [(10**6, True), (10, False)])
def test_a_report_trains_again_only_on_a_small_corpus(project, monkeypatch, quick_words, retrains):
    monkeypatch.setattr("engine.project.evaluating.report.QUICK_WORDS", quick_words)
    evaluation = engine.compare({"A": ["The cat."]}, ["The cat."], source=["Le chat."])
    page = engine.finish(engine.compose_report(project, evaluation)).html()
    assert "Cutoff on" in page
    assert ("EM passes" in page) == retrains
