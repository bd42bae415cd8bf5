"""How promptly the window answers on the Senate corpus, at the first launch and at later ones.

python -m tests.benchmarks.window [--decoders vdd,ncd] [--launches first,later]

It needs a display; `xvfb-run` will do. Each launch is a new process.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.cuts import DATA, read_lines
from tests.benchmarks.measure import print_table

BEAT_MILLISECONDS = 2
TYPED_SENTENCES = 20
PASTED_LINES = 500


def senate(part):
    return [DATA / "senate" / f"{language}-senate-{part}.txt" for language in ("french", "english")]


class Stopwatch:
    """Runs the event loop, and notes the longest gap between two beats of a timer."""

    def __init__(self, window):
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        self.window, self.figures = window, {}
        self._loop = QEventLoop()
        self._timer = QTimer(interval=BEAT_MILLISECONDS, timerType=Qt.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._timer.start()
        self._errors = []
        window.state.reported.connect(self._errors.append)

    def run(self, action, done=None, stall=None):
        """Milliseconds from the action until `done`; by default, until no job is left."""
        self._done, self._longest = done or (lambda: self.window.state.jobs.idle), 0
        self._last = start = time.perf_counter()
        action()
        self._loop.exec()
        if self._errors:
            raise self._errors[0]
        if stall:
            name = f"longest stall: {stall}"
            self.figures[name] = max(self.figures.get(name, 0), 1000 * self._longest)
        return 1000 * (time.perf_counter() - start)

    def wait(self, seconds, stall=None):
        end = time.perf_counter() + seconds
        self.run(lambda: None, lambda: time.perf_counter() > end, stall)

    def visit(self, name):
        self.run(lambda: self.window.state.go(name), stall=f"first visit to {name}")
        return self.window.page

    def _beat(self):
        now = time.perf_counter()
        self._longest, self._last = max(self._longest, now - self._last), now
        if self._errors or self._done():
            self._loop.quit()


def train(watch, state):
    watch.run(lambda: state.files.open_corpus(senate(0)), stall="loading the corpus")
    page = watch.window.page
    watch.run(
        page.use.click, lambda: page.overview.lengths.scatter.plot.series, "loading the corpus"
    )
    watch.wait(0.2, "loading the corpus")
    page, seen, stopped = watch.visit("Train"), [], []
    for seconds in (0.2, 0.5, 0.8):
        watch.run(page.start.click, lambda: True, "compiling and training")
        watch.wait(seconds, "compiling and training")
        if task := state.training:
            seen.append(watch.run(page.cancel.click, page.cancel.isHidden))
            stopped.append(seen[-1] + watch.run(lambda: None, stall="compiling and training"))
            assert not task.active
    watch.figures["Cancel, until it shows"] = max(seen)
    watch.figures["Cancel, until the worker is gone"] = max(stopped)
    watch.run(page.start.click, stall="compiling and training")


def translate(watch, state):
    from PySide6.QtTest import QTest

    page = watch.visit("Translate")
    lines = [line for line in read_lines(senate(2)[0]) if len(line.split()) == 25]
    for name in state.project.decoders:
        watch.run(page.choice.toggle.buttons[name].click, stall="translating")
        times = []
        for line in lines[:TYPED_SENTENCES]:
            page.source.set_text(line)
            times.append(watch.run(lambda: QTest.keyClick(page.source, " "), stall="translating"))
            assert page.outputs[0].draft.document.source == page.source.text
        watch.figures[f"a typed sentence, slowest of {len(times)}: {name}"] = max(times)


def paste(watch, state):
    from PySide6.QtWidgets import QApplication

    source = watch.window.page.source
    source.set_text("")
    QApplication.clipboard().setText("\n".join(read_lines(senate(2)[0])[:PASTED_LINES]))
    name = f"pasting {PASTED_LINES} lines"
    watch.run(source.paste, lambda: watch.window.page.outputs[0].text.text.count("\n"), name)
    watch.run(lambda: None, stall=name)


def evaluate(watch, state):
    from workbench.window.requests import Files

    watch.visit("Align")
    page = watch.visit("Evaluate")
    watch.run(lambda: page.receive(Files(senate(2))), lambda: page.evaluation, "evaluating")
    watch.wait(0.3, "evaluating")
    watch.run(state.jobs.cancel_all)


def reopen(watch, state, path):
    """In a process that has run no kernel yet."""
    from workbench.window.requests import Text

    shown = watch.run(lambda: state.files.open(path), lambda: state.project, "opening")
    typed = watch.run(lambda: state.go("Translate", Text("Le comité a fini.")), stall="opening")
    watch.figures["opening the project"] = shown
    watch.figures["opening it and translating a first sentence"] = shown + typed


def million_rows(watch, state):
    import numpy as np

    from workbench.widgets.columns import Column, Computed
    from workbench.widgets.table import Table

    table, numbers = Table("Rows", state.jobs), np.random.default_rng(0).random(10**6)
    table.resize(900, 700)
    table.show()
    watch.wait(0.1)
    columns = [Column("Text", Computed(10**6, lambda row: f"row {row}")), Column("F", numbers)]
    for action in (
        lambda: table.set_columns(columns),
        lambda: table.sort_by(1),
        table.scrollToBottom,
        lambda: table.set_query("99"),
    ):
        watch.run(action, stall="a million rows shown, sorted and filtered")


def launch(started, folder, decoders):
    import workbench.cli  # noqa: F401  (as the program itself starts)
    from workbench.window.launch import running_window

    with running_window() as window:
        from PySide6.QtTest import QTest

        from engine.decode.registry import DECODERS

        QTest.qWaitForWindowExposed(window)
        window.repaint()
        watch = Stopwatch(window)
        watch.figures["until the window shows"] = 1000 * (time.time() - started)
        for name in DECODERS.keys() - set(decoders.split(",") if decoders else DECODERS):
            del DECODERS[name]
        watch.wait(2.5, "idle, after showing")
        state, path = window.state, Path(folder) / "senate.motamot"
        if path.exists():
            reopen(watch, state, path)
            million_rows(watch, state)
        else:
            for step in (train, translate, paste, evaluate):
                step(watch, state)
            watch.run(
                lambda: state.jobs.start(path, lambda: state.project.save(path)), None, "saving"
            )
    print(json.dumps(watch.figures))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decoders", default="", help="by default, all")
    parser.add_argument("--launches", default="first,later")
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        launch(float(options.child[0]), options.child[1], options.decoders)
        return
    columns = {}
    for kind in options.launches.split(","):
        with tempfile.TemporaryDirectory() as folder:
            empty = {"XDG_CONFIG_HOME": folder} | (
                {"NUMBA_CACHE_DIR": folder} if kind == "first" else {}
            )
            command = [sys.executable, "-m", __spec__.name, "--decoders", options.decoders]
            training, opening = (
                json.loads(
                    subprocess.check_output(
                        [*command, "--child", str(time.time()), folder], env=os.environ | empty
                    )
                )
                for _ in range(2)
            )
        columns[f"{kind} launch, ms"] = opening | training
    names = sorted({name for figures in columns.values() for name in figures})
    print_table(["", *columns], [[n, *(each.get(n) for each in columns.values())] for n in names])


if __name__ == "__main__":
    main()
