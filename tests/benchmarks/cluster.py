"""What a cluster of two worker processes sends, and whether it finds what one machine finds.

python -m tests.benchmarks.cluster FOLDER
"""

import argparse
import hashlib
import time
from pathlib import Path

import engine
from engine.core.records import flatten
from engine.project.training.pipeline import result_type
from tests.benchmarks.cuts import read_lines, write_cuts
from tests.benchmarks.large_corpora import write_grown
from tests.benchmarks.measure import print_table
from tests.core.test_cluster import local_cluster

PAIRS = 100_000
STAGES = "model1", "alignment", "phrases"


def steps(project, lines):
    """Each step's name, its seconds and what it found."""
    engine.finish(project.train([], ["corpus"]))
    for name in STAGES:
        started = time.perf_counter()
        engine.finish(project.train([], [name]))
        seconds = time.perf_counter() - started
        yield name, seconds, flatten(project[name], result_type(name), _digest)
    engine.finish(project.train(["phrase"]))
    started = time.perf_counter()
    written = engine.finish(engine.Translator(project).lines(lines))
    yield f"{len(lines):,} lines", time.perf_counter() - started, written


def _digest(array):
    return hashlib.sha256(array).digest()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = write_cuts(parser.parse_args().folder)
    bitext = engine.finish(engine.read_corpus(*write_grown(folder, PAIRS)))
    settings = engine.Settings(iterations=5, tuner="none")
    lines, rows, before = read_lines(folder / "senate.dev.fr"), [], (0, 0)
    alone = list(steps(engine.Project.create(bitext, settings), lines))
    with local_cluster(2) as local, engine.Cluster(local.scheduler_address) as cluster:
        together = steps(engine.Project.create(bitext, settings), lines)
        for (name, seconds, expected), (_, there, found) in zip(alone, together, strict=True):
            now = cluster.sent_bytes, cluster.received_bytes
            megabytes = [(new - old) / 2**20 for new, old in zip(now, before, strict=True)]
            rows.append([name, found == expected, *megabytes, seconds, there])
            before = now
    print_table(["step", "equal", "MB sent", "MB back", "seconds alone", "on the cluster"], rows)


if __name__ == "__main__":
    main()
