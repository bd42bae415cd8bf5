"""The input of the beam search: every reading of a sentence, as paths through one graph."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.core.errors import MotamotError


class Edge(NamedTuple):
    tail: int
    head: int
    word: str  # "" reads nothing
    log_probability: float = 0.0


class WordGraph(NamedTuple):
    """Edges run from lower to higher nodes, and every path from the first to the last is a reading.

    One path, the main one, spells the sentence's tokens; spans and offers count these.
    The edges are stored by column, so that a plain sentence is nothing but ranges.
    """

    tails: Sequence[int]
    heads: Sequence[int]
    words: Sequence[str]
    log_probabilities: Sequence[float]
    starts: Sequence[int]  # [node]: the first token behind what leaves it
    ends: Sequence[int]  # [node]: the end of the tokens behind what reaches it
    main_nodes: Sequence[int]  # [token + 1]: the node before each token, then the last node

    @property
    def edges(self) -> list[Edge]:
        return list(
            map(Edge, self.tails, self.heads, self.words, self.log_probabilities, strict=True)
        )


def graph_of_sentence(
    tokens: Sequence[str], detours: Sequence[tuple[int, int, Sequence[str], float]] = ()
) -> WordGraph:
    """The tokens' own path, and one more for each detour: (start, end, words, log probability)."""
    count = len(tokens)
    if not detours:
        nodes = range(count + 1)
        return WordGraph(nodes[:-1], nodes[1:], tokens, [0.0] * count, nodes, nodes, nodes)

    # A detour's inner nodes come right after the node that it leaves.
    detours = sorted(detour for detour in detours if 0 <= detour[0] < detour[1] <= count)
    inner = [(start, end) for start, end, words, _ in detours for _ in words[1:]]
    if not inner:
        nodes = range(count + 1)
        return WordGraph(
            [*nodes[:-1], *(detour[0] for detour in detours)],
            [*nodes[1:], *(detour[1] for detour in detours)],
            [*tokens, *("".join(detour[2]) for detour in detours)],
            [0.0] * count + [detour[3] for detour in detours],
            nodes,
            nodes,
            nodes,
        )
    starts, ends = zip(*sorted([(i, i) for i in range(count + 1)] + inner), strict=True)
    main = [bisect_left(starts, position) for position in range(count + 1)]
    edges = [Edge(main[i], main[i + 1], token) for i, token in enumerate(tokens)]
    inner_nodes = (node for node, start in enumerate(starts) if start != ends[node])
    for start, end, words, log_probability in detours:
        path = [main[start], *(next(inner_nodes) for _ in words[1:]), main[end]]
        for i, word in enumerate(words or [""]):
            edges.append(Edge(path[i], path[i + 1], word, 0.0 if i else log_probability))
    return _from_rows(edges, starts, ends, main)


def graph_of_edges(edges: Iterable[Edge]) -> tuple[list[str], WordGraph]:
    """The tokens of the likeliest path, and the graph with that as its main path."""
    edges = sorted(edges)
    if not edges:
        return [], graph_of_sentence([])
    last = max(edge.head for edge in edges)
    best: dict[int, float] = {0: 0.0}
    arrival: dict[int, Edge] = {}
    for edge in edges:
        if not 0 <= edge.tail < edge.head:
            raise MotamotError("An edge of the word graph runs backwards.", "Sort its nodes.")
        if edge.tail in best:
            score = best[edge.tail] + edge.log_probability
            if edge.head not in best or score > best[edge.head]:
                best[edge.head], arrival[edge.head] = score, edge
    if last not in best:
        raise MotamotError("No path crosses the word graph.", "Join its first node to its last.")

    path = [arrival[last]]
    while path[-1].tail:
        path.append(arrival[path[-1].tail])
    spoken = [edge for edge in reversed(path) if edge.word]
    main = [0, *(edge.head for edge in spoken[:-1]), last][: len(spoken) + 1]
    starts = [bisect_right(main, node) - 1 for node in range(last + 1)]
    ends = [min(bisect_left(main, node), len(spoken)) for node in range(last + 1)]
    return [edge.word for edge in spoken], _from_rows(edges, starts, ends, main)


def _from_rows(
    edges: Sequence[Edge], starts: Sequence[int], ends: Sequence[int], main: Sequence[int]
) -> WordGraph:
    tails, heads, words, log_probabilities = zip(*edges, strict=True)
    return WordGraph(tails, heads, words, log_probabilities, starts, ends, main)
