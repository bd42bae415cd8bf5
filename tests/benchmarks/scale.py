"""Time and peak memory at Europarl's size.

python -m tests.benchmarks.scale FOLDER align
python -m tests.benchmarks.scale FOLDER train --pairs 2000000 -- --decoders phrase

FOLDER keeps the corpora between runs. Whatever follows `--` goes to `motamot train`.
"""

import argparse
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from engine.evaluate.gold_links import read_gold
from tests.benchmarks.alignment import MAIN, error
from tests.benchmarks.cuts import write_cuts
from tests.benchmarks.large_corpora import write_copies, write_grown
from tests.benchmarks.measure import measure, print_table

STAGE_END = re.compile(r"(\S.*): [\d.]+ s$|(Read|Saved) ")
OPEN = "import engine, sys; engine.Project.open(sys.argv[1]).decoders"


def align(folder):
    """The Hansard set before and after ten times as much, in case the machine's speed drifts."""
    once = folder / "hansard.fr", folder / "hansard.en"
    gold, links, rows = read_gold(folder / "hansard.gold"), folder / "links", []
    for name, files in ("once", once), ("ten times", write_copies(folder)), ("once", once):
        cost = measure([sys.executable, MAIN, "align", *files, "--tokenized"], stdout=links)
        rows.append([name, f"{error(links, gold):.2f}", *cost])
    print_table(["Hansard set", "AER", "seconds", "MB"], rows)


def train(folder, pairs, options):
    files = [folder / f"grown-{pairs}.{code}" for code in ("fr", "en")]
    if not all(file.exists() for file in files):
        write_grown(folder, pairs)
    project = folder / f"grown-{pairs}.motamot"
    project.unlink(missing_ok=True)
    rows = list(stages_of([sys.executable, MAIN, "train", *files, "-o", project, *options]))
    _, seconds, busy, *sizes = zip(*rows, strict=True)
    rows.append(["all", sum(seconds), sum(busy), *map(max, sizes)])
    print_table(["stage", "seconds", "CPU seconds", "peak MB", "without files", "scratch MB"], rows)

    sentence = folder / "sentence"
    sentence.write_text("Le gouvernement a répondu à la question.\n", "utf-8")
    opening = measure([sys.executable, "-c", OPEN, project], cwd=MAIN.parent)
    first = measure([sys.executable, MAIN, "translate", project], stdin=sentence)
    print(f"\nThe project has {project.stat().st_size / 2**20:,.0f} MB.\n")
    print_table(["then", "seconds", "MB"], [["open it", *opening], ["translate a line", *first]])


def stages_of(command):
    """A row for each stage that the command reports, from its resident memory every 20 ms."""
    process = psutil.Popen(command, stderr=subprocess.PIPE, text=True)
    samples = [(0.0, 0.0, 0.0, 0.0)]

    def sample():
        with suppress(psutil.Error):
            while (memory := process.memory_info()).rss:
                own = memory.rss - getattr(memory, "shared", 0)  # the system can drop the rest
                busy = sum(process.cpu_times()[:2])
                samples.append((busy, memory.rss, own, _scratch_bytes(process)))
                time.sleep(0.02)

    threading.Thread(target=sample, daemon=True).start()
    started, first = time.perf_counter(), 0
    for line in process.stderr:
        print(line, end="", file=sys.stderr)
        if ended := STAGE_END.match(line):
            busy, *sizes = zip(*samples[first:], strict=True)
            name = ended[1] or {"Read": "Reading", "Saved": "Saving"}[ended[2]]
            now = time.perf_counter()
            yield [name, now - started, busy[-1] - busy[0], *(max(s) / 2**20 for s in sizes)]
            started, first = now, first + len(busy) - 1
    if process.wait():
        sys.exit("The training failed.")


def _scratch_bytes(process):
    """In open files that have no name. Only Linux tells."""
    with suppress(OSError):
        files = [file.stat() for file in Path(f"/proc/{process.pid}/fd").glob("*")]
        return sum({file.st_ino: file.st_size for file in files if not file.st_nlink}.values())
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("task", choices=["align", "train"])
    parser.add_argument("--pairs", type=int, default=2_000_000)
    parser.add_argument("options", nargs="*")
    chosen = parser.parse_intermixed_args()
    folder = write_cuts(chosen.folder.absolute())
    if chosen.task == "align":
        align(folder)
    else:
        train(folder, chosen.pairs, chosen.options)


if __name__ == "__main__":
    main()
