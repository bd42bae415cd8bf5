"""How promptly the window answers on a large project, and the memory that each step leaves it with.

python -m tests.benchmarks.large_project PROJECT

`tests.benchmarks.scale` makes such a project. It needs a display; `xvfb-run` will do.
"""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

import psutil

from tests.benchmarks.measure import print_table
from tests.benchmarks.window import Stopwatch
from workbench.window.launch import running_window
from workbench.window.requests import Text, Word

SENTENCE = "Le gouvernement a répondu à la question."


def steps(window, path):
    """Each with its name, and what ends it if that is not the end of all jobs."""
    state = window.state

    def translated():
        return window.page.outputs[0].text.text

    yield "opening it", partial(state.files.open, path), lambda: state.project
    yield "a first sentence", partial(state.go, "Translate", Text(SENTENCE)), translated
    yield "its suspect words, and all else", lambda: None, None
    yield "a second sentence", partial(state.go, "Translate", Text("Le comité a fini.")), None
    yield "the concordance", partial(window.page.drawer.open, "Concordance", ("comité", 0)), None
    yield "first visit to Train", partial(state.go, "Train"), None
    yield "the lexicon", window.page.find_text, None
    yield "first visit to Align", partial(state.go, "Align"), None
    yield "the pairs with a word", partial(state.go, "Align", Word("de")), None
    yield "listing the phrases", window.page.view_choice.buttons["phrases"].click, None
    yield "first visit to Corpus", partial(state.go, "Corpus"), None
    search = window.page.overview.pairs.search
    yield "searching the pairs", partial(search.setText, "comité"), None
    yield "searching them again", partial(search.setText, "ministre"), None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    path, rows = parser.parse_args().project, []
    with tempfile.TemporaryDirectory() as preferences:
        os.environ["XDG_CONFIG_HOME"] = preferences
        with running_window() as window:
            watch = Stopwatch(window)
            watch.wait(3)
            for name, action, done in steps(window, path):
                took = watch.run(action, done, name)
                if not done:  # a page may start its work once it is painted
                    watch.wait(0.1, name)
                    took += watch.run(lambda: None, stall=name)
                stall = watch.figures[f"longest stall: {name}"]
                rows.append([name, took, stall, psutil.Process().memory_info().rss / 2**20])
    print_table(["", "until done, ms", "longest stall, ms", "then resident, MB"], rows)


if __name__ == "__main__":
    main()
