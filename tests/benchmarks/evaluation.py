"""Scoring and comparing VDD and NCD on all of senate-2, beside compare-mt and sacreBLEU.

python -m tests.benchmarks.evaluation [--peer-python PYTHON] [--parts commands,peers,window,errors]

The peer's Python has compare-mt and six. The part `peers` takes several minutes.
"""

import argparse
import os
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

import engine
from tests.benchmarks.cuts import DATA, read_lines, write_lines
from tests.benchmarks.measure import measure, print_table
from tests.benchmarks.peers import compare_mt
from tests.benchmarks.window import Stopwatch, senate
from tests.evaluate.planting import share_found

MOTAMOT = [sys.executable, Path(__file__).parents[2] / "main.py"]
SOURCE, REFERENCE = senate(2)


def prepare(folder):
    project = engine.train(*senate(0), decoders=["vdd", "ncd"], tokenized=True, iterations=10)
    engine.finish(project.save(folder / "senate.motamot"))
    for name in project.decoders:
        output = engine.translate(project, "\n".join(read_lines(SOURCE)), name).split("\n")
        write_lines(folder / name, output)
    engine.compare({name: output[:9]}, output[:9], metrics=["ter"])  # compiles


def commands(folder, peer_python, with_peers):
    first, second, project = folder / "vdd", folder / "ncd", folder / "senate.motamot"
    systems = ["--system", first, "--system", second, "--reference", REFERENCE, "--tokenized"]
    sacrebleu = [sys.executable, "-m", "sacrebleu", REFERENCE, "-i", first, "--force", "-m"]
    comparing = peer_python and partial(
        compare_mt.compare, peer_python, REFERENCE, first, second, folder / "report"
    )
    tasks = {
        "two systems, as compare-mt": (
            ["evaluate", *systems, "--metrics", "bleu", "--json"],
            comparing,
        ),
        "the same with chrF and TER": (["evaluate", *systems, "--ter", "--json"], None),
        "F, BLEU and chrF": (
            ["score", first, REFERENCE],
            partial(measure, [*sacrebleu, "bleu", "chrf"]),
        ),
        "TER": (
            ["score", first, REFERENCE, "--metrics", "ter"],
            partial(measure, [*sacrebleu, "ter"]),
        ),
        "the cutoff experiment": (["experiment", "cutoff", project, SOURCE, REFERENCE], None),
    }
    rows = []
    for task, (arguments, peer) in tasks.items():
        own, other = measure([*MOTAMOT, *arguments]), peer() if peer and with_peers else None
        rows.append([task, *own, other and other.seconds, other and other.seconds / own.seconds])
    print_table(["task", "seconds", "MB", "peer, seconds", "times as fast"], rows)
    if with_peers and not peer_python:
        print("compare-mt was not run: give --peer-python.")


def window(folder):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["XDG_CONFIG_HOME"] = str(folder)
    from workbench.pages.evaluate.report import write_report
    from workbench.window.launch import running_window
    from workbench.window.requests import Files

    with running_window() as shown:
        watch, state, rows = Stopwatch(shown), shown.state, []

        def step(name, action, done=None):
            took = watch.run(action, done, name)
            rows.append([name, took, watch.figures[f"longest stall: {name}"]])

        def measured():
            return state.jobs.idle and page.evaluation and "ter" in page.evaluation.metrics

        watch.wait(4)  # the window gets its pages ready
        watch.run(lambda: state.files.open(folder / "senate.motamot"))
        step("first visit", lambda: state.go("Evaluate"))
        page = shown.page
        watch.wait(2, "building the views")  # while the user chooses a test set
        rows.append(
            ["building the views", None, watch.figures["longest stall: building the views"]]
        )
        test = Files(senate(2))
        step("translating and scoring, TER included", lambda: page.receive(test), measured)
        results, table = page.results, page.sentences.table
        step("sorting by score", lambda: table.sort_by(1))
        step("sorting by text", lambda: table.sort_by(3))
        step("filtering, while sorted by text", lambda: table.set_query("the minister"))
        step("filtering by one letter", lambda: table.set_query("e"))
        for name in ("Errors", "Breakdown", "Head to head", "Experiments", "Runs", "Scores"):
            step(name, results.view.buttons[name].click)
        step("another metric", results.measure.buttons["bleu"].click)
        step("the length limit", results.limited.click)
        report = partial(write_report, state.project, page.evaluation, folder / "report.pdf")
        step("the report as PDF", lambda: state.jobs.start("report", report))
    print_table(["in the window", "ms until done", "longest stall, ms"], rows)


def errors():
    lines = read_lines(DATA / "senate" / "english-senate-1.txt")
    shares = {count: share_found(lines, random.Random(count), count) for count in (1, 2, 3)}
    rows = [[count, *(100 * share for share in found.values())] for count, found in shares.items()]
    print_table(["errors planted in a sentence", *shares[1]], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python")
    parser.add_argument("--parts", default="commands,peers,window,errors")
    options = parser.parse_args()
    parts = options.parts.split(",")
    with tempfile.TemporaryDirectory() as name:
        prepare(folder := Path(name))
        if "commands" in parts:
            commands(folder, options.peer_python, "peers" in parts)
        if "window" in parts:
            window(folder)
        if "errors" in parts:
            errors()


if __name__ == "__main__":
    main()
