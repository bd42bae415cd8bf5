"""The memory and disk that a training will take, worked out before it starts.

The constants are fitted to tests/benchmarks/scale.py; docs/formats/large-corpora.md says how well.
"""

import os
import re
import shutil
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from engine.align.blocks import BLOCK_COST
from engine.core.arrays import Array
from engine.core.errors import MotamotError
from engine.core.memory import GB, memory_for_us
from engine.core.scratch import scratch_file, scratch_folder, unwritable
from engine.core.spool import MEMORY_BYTES
from engine.corpus.bitext import Bitext
from engine.project.settings import Settings
from engine.project.training.tuning import LEAST_ROOM, STAND_IN_WORDS

SAMPLE = 500  # lines
PROGRAM = 0.2 * GB
SMALLER_LIMITS = (100, 50, 20, 10, 5, 2, 1)
_TOKEN = re.compile(r"[\u3400-\u9fff]{1,2}|\w+|\S")


@dataclass(frozen=True)
class Size:
    """All that the estimate knows of a training's input."""

    pairs: int
    characters: float
    words: float  # of one side, on average
    cells: float  # the products of the pairs' lengths
    extra_words: float
    settings: Settings

    @classmethod
    def of(cls, bitext: Bitext, settings: Settings, extra_text: Sequence[str] = ()) -> Self:
        (source, letters), (target, more) = map(_sampled, (bitext.source, bitext.target))
        fit = np.maximum(source, target) <= settings.max_length
        scale, extra = len(bitext) / max(len(source), 1), _sampled(extra_text)[0]
        return cls(
            len(bitext),
            scale * (letters + more),
            scale * (source + target).sum() / 2,
            scale * (source * target)[fit].sum(),
            len(extra_text) / max(len(extra), 1) * extra.sum(),
            settings,
        )

    def scaled(self, share: float) -> Self:
        return replace(
            self,
            pairs=int(share * self.pairs),
            characters=share * self.characters,
            words=share * self.words,
            cells=share * self.cells,
        )


class Footprint(NamedTuple):
    """In bytes."""

    memory: float
    scratch: float
    file: float


class _Needs(NamedTuple):
    kept: float  # in memory, by a stage's result
    working: float = 0  # at its peak, the result included
    paged: float = 0  # the part of the result that lies on disk
    spooled: float = 0  # on disk while it works


def footprint(size: Size, stages: Sequence[str], done: Collection[str] = ()) -> Footprint:
    """Of these stages in this order. Those that are done only have to be held."""
    needs = _needs(size)
    # Offsets by line; and the tokens, which would be slow to read from disk in each pass.
    beside = PROGRAM + 70 * size.pairs + 8 * size.words
    kept = peak = sum(needs[name].kept for name in done if name in needs)
    paged = size.characters + 6 * size.extra_words
    paged += sum(needs[name].paged for name in done if name in needs)
    scratch = 0.0
    for need in (needs[name] for name in stages if name in needs and name not in done):
        peak = max(peak, kept + need.working)
        kept, paged = kept + need.kept, paged + need.paged
        if need.spooled > 2 * MEMORY_BYTES:  # only then can training not do without the disk
            scratch = max(scratch, paged + need.spooled)
    return Footprint(beside + max(peak, kept), scratch, kept + paged)


def _needs(size: Size) -> dict[str, _Needs]:
    words, text, settings = size.words, size.words + size.extra_words, size.settings
    limit = settings.size_limit * 1e6
    word_pairs = min(75 * size.cells**0.66, size.cells)  # that share a sentence pair
    table = 8 * min(word_pairs, limit)
    grids = 4.5 * min(size.cells, 2 * BLOCK_COST)
    ways = 1 if settings.aligner == "joint" else 2

    def ngrams(count: float, paged: float = 0) -> _Needs:
        kept = 20 * min(count, limit)
        return _Needs(kept, 14 * text + 2 * kept, paged)

    def units(boxes: float, beside: _Needs) -> _Needs:
        kept = 55 * min(0.7 * boxes, limit)
        working = max(4 * kept + min(80 * boxes, 2 * MEMORY_BYTES), kept + beside.working)
        return _Needs(kept + beside.kept, working, 4 * words + beside.paged, 32 * boxes)

    symbols = ngrams(1.5 * words, 4 * words)
    needs = {
        "corpus": _Needs(0, 24 * min(words, 1e7), 8 * words),
        "alignment": _Needs(ways * table, ways * (19 * word_pairs + grids), 6 * words),
        "model1": _Needs(2 * table, 22 * word_pairs),
        "model3": _Needs(table, 21 * word_pairs + grids),
        "language_text": _Needs(0, 0, 4 * text),
        "bigram": _Needs(28 * min(40 * text**0.7, text), 14 * text),
        "language_model": ngrams(0.7 * (settings.lm_order - 1) * text),
        "class_model": ngrams(1.5 * text),
        "unfolded_tuples": symbols,
        "phrases": units(1.1 * settings.phrase_length * words, _Needs(0)),
        "tuples": units(3.5 * words, symbols),
    }
    if settings.tuner != "none":
        share = min(STAND_IN_WORDS / max(words, 1), 1)
        room = max(settings.size_limit * max(share, LEAST_ROOM), 1)
        own = _needs(
            replace(size.scaled(share), settings=replace(settings, size_limit=room, tuner="none"))
        )
        models = sum(own[name].kept for name in ("model1", "language_model", "class_model"))
        for decoder, name in ("phrase", "phrases"), ("tuple", "tuples"), ("word", "bigram"):
            working = models + own[name].working
            needs[f"{decoder}_weights"] = _Needs(0, working, spooled=own[name].spooled)
    return needs


def require_room(
    size: Size, stages: Sequence[str], done: Collection[str] = (), file: Path | None = None
) -> None:
    """Refuse a training that will not fit. `file` is where it will be saved, if that is known."""
    needed, memory = footprint(size, stages, done), memory_for_us()
    if needed.memory > memory:
        having = "allowed by MOTAMOT_MEMORY" if os.environ.get("MOTAMOT_MEMORY") else "free"
        raise MotamotError(
            f"This training needs about {needed.memory / GB:.1f} GB of memory,"
            f" and {memory / GB:.1f} GB are {having}.",
            f"{_remedy(size, stages, memory)} To try all the same, set MOTAMOT_MEMORY to"
            f" {needed.memory // GB + 1:.0f}.",
        )
    if needed.scratch and needed.scratch > (free := _free_scratch()):
        raise MotamotError(
            f"This training needs about {needed.scratch / GB:.1f} GB of scratch space,"
            f" and {scratch_folder()} has {free / GB:.1f} GB.",
            "Set MOTAMOT_SCRATCH to a folder with more, or lower the longest phrase"
            " (--phrase-length).",
        )
    if file and not done and needed.file > (free := _free_in(file.parent)):
        raise MotamotError(
            f"This project will take about {needed.file / GB:.1f} GB,"
            f" and its folder has {free / GB:.1f} GB.",
            "Save it on another disk, or lower the size limit (--size-limit).",
        )


def _remedy(size: Size, stages: Sequence[str], memory: float) -> str:
    """The highest size limit that fits, or else the most pairs."""
    for limit in SMALLER_LIMITS:
        smaller = replace(size, settings=replace(size.settings, size_limit=limit))
        if limit < size.settings.size_limit and footprint(smaller, stages).memory <= memory:
            return f"Lower the size limit to {limit} (--size-limit {limit})."
    for share in 0.9 ** np.arange(1, 60):
        if footprint(size.scaled(share), stages).memory <= memory:
            return f"Use at most {_two_digits(share * size.pairs):,} of the pairs."
    return "Close other programs, or use less text."


def _two_digits(number: float) -> int:
    return int(str(int(number))[:2].ljust(len(str(int(number))), "0"))


def _sampled(lines: Sequence[str]) -> tuple[Array, int]:
    """The tokens of each of some lines from all through the text, and their characters."""
    sample = lines[:: len(lines) // SAMPLE + 1]
    return np.array([len(_TOKEN.findall(line)) for line in sample], float), sum(map(len, sample))


def _free_scratch() -> int:
    try:
        scratch_file().close()
    except OSError as error:
        raise unwritable(error) from None
    return _free_in(scratch_folder())


def _free_in(folder: Path) -> int:
    folder = folder.absolute()
    return shutil.disk_usage(next(f for f in (folder, *folder.parents) if f.exists())).free
