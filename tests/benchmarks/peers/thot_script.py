"""Thot has no command line, so this script is one. It runs in the Python that has Thot."""

import argparse
import time
from pathlib import Path

from thot import alignment


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("source")
    parser.add_argument("target")
    parser.add_argument("times", type=Path, help="gets the seconds of the last model's passes")
    parser.add_argument("schedule", nargs="+", help="models and passes, such as Ibm1:5 Ibm2:5")
    parser.add_argument("--links", help="gets the best alignment of each pair")
    options = parser.parse_args()
    sources, targets = read_sentences(options.source), read_sentences(options.target)

    model = None
    for step in options.schedule:
        name, passes = step.split(":")
        model_class = getattr(alignment, f"{name}AlignmentModel")
        if model is None:
            model = model_class()
            for source, target in zip(sources, targets, strict=True):
                model.add_sentence_pair(source, target)
        else:
            model = model_class(model)
        options.times.write_text("".join(f"{seconds}\n" for seconds in train(model, int(passes))))

    if options.links:
        with Path(options.links).open("w", encoding="utf-8") as file:
            for _, matrix in model.get_best_alignments(sources, targets):
                links = zip(*matrix.to_numpy().nonzero(), strict=True)
                print(*(f"{i}-{j}" for i, j in links), file=file)


def read_sentences(path):
    with Path(path).open(encoding="utf-8") as file:
        return [line.split() for line in file]


def train(model, passes):
    """Yield the seconds that each pass takes."""
    model.start_training()
    for _ in range(passes):
        start = time.perf_counter()
        model.train()
        yield time.perf_counter() - start
    model.end_training()


if __name__ == "__main__":
    main()
