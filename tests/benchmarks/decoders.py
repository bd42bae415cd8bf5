"""Every decoder beside Moses: `python -m tests.benchmarks.decoders [PART...] [--moses ...]`.

quality   test BLEU on each corpus, with default settings
speed     BLEU, F, time and memory on senate
lines     the time to the first line, and for lines of several lengths
training  corpus to tuned phrase system on senate; Moses needs --mgiza, and some minutes
tuners    dev and test BLEU on senate with each tuner
"""

import argparse
import sys
import tempfile
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import mean

import engine
from engine.decode.registry import DECODERS
from engine.project.settings import CHOICES
from engine.project.translating.translator import Translator
from tests.benchmarks.cuts import DATA, SENATE_TEST, read_lines, write_cuts, write_lines
from tests.benchmarks.language_models import fastest
from tests.benchmarks.measure import measure, print_table
from tests.benchmarks.peers import moses

MOTAMOT = [sys.executable, "main.py"]
SEARCHING = ["word", "ibm3", "tuple", "phrase"]
NARROW_BEAM = 6
LENGTHS = 25, 250, 1_000, 4_000


def senate(folder, part):
    return [folder / f"senate.{part}.{code}" for code in ("fr", "en")]


def corpora(folder):
    """Each corpus's training, dev and test files, and whether they are tokenized."""
    multi30k, starwars, tatoeba = (DATA / name for name in ("multi30k", "starwars", "tatoeba"))
    parts = "train", "dev", "test"
    yield "senate", *(senate(folder, part) for part in parts), True
    yield "multi30k", *([multi30k / f"{p}.fr", multi30k / f"{p}.en"] for p in parts), True
    yield (
        "starwars",
        [starwars / "train.zh-en"],
        [],
        [starwars / "test.zh", starwars / "test.en"],
        True,
    )
    for code in "fr", "es", "zh":
        files = (tatoeba / f"{code}-en.{name}" for name in ("train.tsv.gz", "dev.tsv", "test.tsv"))
        yield f"tatoeba-{code}", *([file] for file in files), False


def training_command(project, corpus, dev, tokenized=True, decoders=DECODERS):
    options = [*chain(*(("--dev", file) for file in dev)), "--decoders", ",".join(decoders)]
    return [*MOTAMOT, "train", *corpus, "-o", project, *options, *["--tokenized"] * tokenized]


def sides(files):
    if len(files) == 2:
        return map(read_lines, files)
    return zip(*(line.split("\t")[:2] for line in read_lines(files[0])), strict=True)


def bleu_on(project, decoder, files):
    source, reference = sides(files)
    output = engine.finish(Translator(project, decoder).lines(source))
    return f"{engine.score(output, reference, tokenized=project.settings.tokenized)['bleu']:.2f}"


def trained(folder, name):
    """The path of a corpus's project. It is trained unless the folder has it."""
    path = folder / f"{name}.motamot"
    if not path.exists():
        _, corpus, dev, _, tokenized = next(each for each in corpora(folder) if each[0] == name)
        measure(training_command(path, corpus, dev, tokenized))
    return path


def quality(folder, options):
    rows = []
    for name, _, _, test, _ in corpora(folder):
        if name in (options.corpora or [name]):
            project = engine.Project.open(trained(folder, name))
            rows.append((name, *(bleu_on(project, each, test) for each in options.decoders)))
    print_table(["test BLEU", *options.decoders], rows)


def speed(folder, options):
    path, output = trained(folder, "senate"), folder / "output"
    source, reference = senate(folder, "timing")

    def row(name, cost):
        sides = (read_lines(file)[SENATE_TEST] for file in (output, reference))
        test = engine.score(*sides, tokenized=True)
        return name, f"{test['bleu']:.2f}", test["f"], *cost

    choices = [[name] for name in options.decoders]
    choices += [["phrase", "--beam-size", str(NARROW_BEAM)]] * ("phrase" in options.decoders)
    rows = []
    for choice in choices:
        command = [*MOTAMOT, "translate", path, "--decoder", *choice]
        measure(command, stdin=first_line(folder))  # fills the cache of kernels
        rows.append(row(" ".join(choice), measure([*command, source], stdout=output)))
    for limit in (100, 20) if options.moses and options.system else ():
        cost = moses.decode(options.moses, options.system, source, output, pop_limit=limit)
        rows.append(row(f"Moses2, pop limit {limit}", cost))
    print_table(["senate", "test BLEU", "test F", "senate-2, s", "MB"], rows)
    if not (options.moses and options.system):
        print("Ran without Moses: give --moses and --system.")


def first_line(folder):
    write_lines(folder / "one", read_lines(senate(folder, "timing")[0])[:1])
    return folder / "one"


def lines(folder, options):
    path = trained(folder, "senate")
    tokens = " ".join(read_lines(senate(folder, "timing")[0])).split()
    words, rows = list(filter(str.isalpha, tokens)), []
    for name in (name for name in options.decoders if name in SEARCHING):
        command = [*MOTAMOT, "translate", path, "--decoder", name]
        row = [name, min(measure(command, stdin=first_line(folder)).seconds for _ in range(2))]
        translate = partial(engine.translate, engine.Project.open(path), decoder=name)
        for length in LENGTHS:
            texts = [" ".join(words[start : start + length]) for start in range(0, 8_000, length)]
            row.append(1000 * mean(fastest(partial(translate, text), 2)[0] for text in texts))
        rows.append(row)
    print_table(["", "first line, s", *(f"{length:,} words, ms" for length in LENGTHS)], rows)


def training(folder, options):
    files = senate(folder, "train"), senate(folder, "dev")
    path = folder / "training.motamot"
    measure(training_command(path, *files, decoders=["phrase"]))  # fills the cache of kernels
    path.unlink()
    rows = [("Motamot", *measure(training_command(path, *files, decoders=["phrase"])))]
    path.unlink()
    if options.moses and options.mgiza:
        system = options.system or folder / "moses"
        rows.append(("Moses", *moses.train(options.moses, options.mgiza, *files, system)))
    else:
        print("Ran without Moses: give --moses and --mgiza.")
    print_table(["corpus to tuned phrase system", "seconds", "MB"], rows)


def tuners(folder, _):
    rows, path = [], trained(folder, "senate")
    for tuner in CHOICES["tuner"]:
        project = engine.Project.open(path).changed(tuner=tuner)
        engine.finish(project.train(["phrase"]))
        scores = (bleu_on(project, "phrase", senate(folder, part)) for part in ("dev", "test"))
        rows.append((tuner, *scores, project.seconds("phrase_weights")))
    print_table(["tuner", "dev BLEU", "test BLEU", "seconds"], rows)


PARTS = {part.__name__: part for part in (training, speed, lines, quality, tuners)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--corpora", nargs="*", help="for quality; by default, all")
    parser.add_argument("--decoders", nargs="*", default=list(DECODERS))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the trained projects")
    parser.add_argument("--moses", type=Path, help="the folder that holds Moses' bin and scripts")
    parser.add_argument("--mgiza", type=Path, help="the folder that holds mgiza and mkcls")
    parser.add_argument("--system", type=Path, help="Moses' senate system; training creates it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for chosen in arguments.parts or PARTS:
            PARTS[chosen](write_cuts(arguments.keep or scratch), arguments)
