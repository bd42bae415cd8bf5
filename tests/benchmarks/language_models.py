"""N-gram models of the Senate corpus beside KenLM: `python -m tests.benchmarks.language_models`."""

import argparse
import math
import tempfile
import time
from pathlib import Path

import numpy as np

from engine.core.jobs import finish
from engine.corpus.sentences import Sentences
from engine.corpus.text.prepare import prepare
from engine.lm.arpa import arpa_lines, read_arpa
from engine.lm.classes import find_classes
from engine.lm.counts import bounded
from engine.lm.estimate import dirichlet, kneser_ney
from engine.lm.listing import pack_listed
from tests.benchmarks.cuts import read_lines, write_cuts, write_lines
from tests.benchmarks.measure import measure, print_table

ORDER = 5


def fastest(work, runs=3):
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def estimate(path):
    text, _ = finish(prepare(read_lines(path), "en", tokenized=True))
    return text, finish(kneser_ney(text.words, text.offsets, len(text.vocabulary), ORDER))


def load(path):
    listed = finish(read_arpa(read_lines(path)))
    return finish(pack_listed(listed, listed.vocabulary)), listed.vocabulary


def query(model, vocabulary, path):
    """Nanoseconds for a word of running text, and the perplexity with unknown words included."""
    text = Sentences.from_tokens([line.split() for line in read_lines(path)], vocabulary)
    words = np.concatenate([*bounded(text.words, text.offsets)])[1:]
    seconds, (scores, _) = fastest(lambda: model.walk(words, model.start))
    return seconds / len(words) * 1e9, f"{math.exp(-scores.mean(dtype=np.float64)):.3f}"


def ours(folder):
    from_file, (text, model) = fastest(lambda: estimate(folder / "senate.train.en"))
    numbered, arpa = (text.words, text.offsets, len(text.vocabulary)), folder / "ours.arpa"
    nanoseconds, perplexity = query(model, text.vocabulary, folder / "senate.timing.en")
    return {
        "text file to 5-gram, s": from_file,
        "size, MB": model.table.nbytes / 2**20,
        "perplexity": perplexity,
        "numbered words to 5-gram, s": fastest(lambda: finish(kneser_ney(*numbered, ORDER)))[0],
        "numbered words to bigram, s": fastest(lambda: finish(dirichlet(*numbered)))[0],
        "200 word classes, s": fastest(lambda: finish(find_classes(*numbered)))[0],
        "a query in running text, ns": nanoseconds,
        "writing ARPA, s": fastest(
            lambda: write_lines(arpa, arpa_lines(model, text.vocabulary)), 1
        )[0],
        "reading ARPA, s": fastest(lambda: load(arpa), 1)[0],
    }


def kenlm(programs, folder):
    arpa, binary = folder / "kenlm.arpa", folder / "kenlm.bin"
    lmplz = [programs / "lmplz", "-o", ORDER, "-S", "200M", "-T", folder]
    estimating = measure(lmplz, stdin=folder / "senate.train.en", stdout=arpa)
    building = measure([programs / "build_binary", arpa, binary])
    return {
        "text file to 5-gram, s": estimating.seconds + building.seconds,
        "size, MB": binary.stat().st_size / 2**20,
        "perplexity": query(*load(arpa), folder / "senate.timing.en")[1],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kenlm", type=Path, help="the folder of lmplz and build_binary")
    programs = parser.parse_args().kenlm
    with tempfile.TemporaryDirectory() as scratch:
        folder = write_cuts(scratch)
        theirs = kenlm(programs, folder) if programs else {}
        rows = [(name, value, theirs.get(name)) for name, value in ours(folder).items()]
    print_table(["", "Motamot", "KenLM" if programs else "KenLM (not run)"], rows)
