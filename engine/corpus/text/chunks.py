"""Lines to numbered chunks, the runs between spaces, with no Python step for each of them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np

from engine.core.arrays import Array, Flags, Ids, Offsets, offsets_of
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.core.scratch import Pile
from engine.corpus.lines import Lines
from engine.corpus.sentences import Sentences
from engine.corpus.vocabulary import Vocabulary

TASK = "Tokenizing"
_BATCH_BYTES = 1_000_000
_IS_SPACE = np.strings.isspace(np.arange(0x3002, dtype=np.uint32).view("U1"))  # none lies higher


def number_chunks(lines: Sequence[str], edit: Callable[[str], str] | None = None) -> Job[Sentences]:
    """What `Sentences.from_tokens` makes of `edit(line).split()`. An edit keeps the length."""
    ids: dict[str, int] = defaultdict(count(1).__next__)
    words, lengths, done = Pile(np.int32), np.zeros(len(lines), np.int64), 0
    for batch in Lines.of(lines).batches(_BATCH_BYTES):
        text = " ".join(map(edit, batch) if edit else batch) + " "
        characters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        most = len(text) // 2
        chunks, spans = np.empty(most, np.int32), np.empty((most + 1, 2), np.int32)
        slots = np.zeros(2 << most.bit_length(), np.int32)
        ends = np.cumsum(np.fromiter(map(len, batch), np.int64, len(batch)) + 1)
        own = lengths[done : (done := done + len(batch))]
        distinct = _number(characters, ends, _IS_SPACE, slots, chunks, spans, own)
        starts, stops = spans[1 : distinct + 1].T.tolist()
        numbers = [ids[text[start:end]] for start, end in zip(starts, stops, strict=True)]
        words.add(np.array([0, *numbers], np.int32)[chunks[: own.sum()]])
        yield Progress(TASK, done, len(lines))
    vocabulary = Vocabulary((*Vocabulary().words, *ids))
    return Sentences(words.array(), offsets_of(lengths), vocabulary)


@kernel
def _number(
    text: Array,
    ends: Offsets,
    is_space: Flags,
    slots: Ids,
    chunks: Ids,
    spans: Ids,
    lengths: Offsets,
) -> int:
    """Number the chunks from 1 by a hash table, and count each line's. Returns the last number.

    `spans` gets the place where each number was first seen.
    """
    distinct = found = line = start = code = 0
    for place in range(len(text)):
        if not is_space[min(text[place], len(is_space) - 1)]:
            code = (code ^ text[place]) * 16777619 & 0xFFFFFFFF
            continue
        if place > start:
            slot = (code ^ code >> 15) & (len(slots) - 1)
            while slots[slot]:
                seen, same = spans[slots[slot], 0], 0
                if spans[slots[slot], 1] - seen == place - start:
                    while start + same < place and text[seen + same] == text[start + same]:
                        same += 1
                if same == place - start:
                    break
                slot = (slot + 1) & (len(slots) - 1)
            if not slots[slot]:
                distinct += 1
                slots[slot], spans[distinct, 0], spans[distinct, 1] = distinct, start, place
            chunks[found] = slots[slot]
            found += 1
            lengths[line] += 1
        line += place + 1 == ends[line]
        start, code = place + 1, 0
    return distinct
