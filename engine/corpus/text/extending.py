"""More lines for a side of a corpus, tokenized the way its own were."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from engine.core.arrays import offsets_of, pieces
from engine.core.jobs import Job, Progress
from engine.core.scratch import Pile
from engine.corpus.lines import Lines
from engine.corpus.sentences import Sentences
from engine.corpus.text.preparer import Preparer
from engine.corpus.vocabulary import NULL, Vocabulary

BATCH_BYTES = 50_000


def extended(text: Sentences, lines: Sequence[str], preparer: Preparer) -> Job[Sentences]:
    """The text, then the lines. New words are numbered after the old, whose numbers hold."""
    if not lines:
        return text
    ids = dict(text.vocabulary.ids)
    words, lengths, done = Pile(np.int32), [text.lengths], 0
    for piece in pieces(text.words):
        words.add(piece)
    for batch in Lines.of(lines).batches(BATCH_BYTES):
        rows = preparer.words(batch)
        numbers = [ids.setdefault(word, len(ids) + 1) for word in chain.from_iterable(rows)]
        words.add(np.array(numbers, np.int32))
        lengths.append(np.fromiter(map(len, rows), np.int64))
        yield Progress("Tokenizing", done := done + len(batch), len(lines))
    vocabulary = Vocabulary((text.vocabulary.words[NULL], *ids))
    return Sentences(words.array(), offsets_of(np.concatenate(lengths)), vocabulary)
