"""What the LSTM and the Transformer have in common: an encoder, a decoder and a CTC head.

In shapes, B is words, S letters with a boundary at each end, T phones, and V kinds of phone.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from engine.core.arrays import Array
from engine.core.checks import check_array, require
from engine.pronounce.model import MAX_LETTERS

END = 0  # the phone before the first and after the last, and the CTC head's blank
type State = tuple[Tensor, ...]  # what a decoder carries from phone to phone, each [B, …]


@dataclass(frozen=True)
class Shape:
    letters: int  # the size of the vocabulary; the boundary is numbered past it
    phones: int
    slots: int  # phones that the CTC head can write at one letter
    stretch: int  # the most phones to a letter in training, which limits a search
    backward: bool  # reads and writes a word from its end

    def check(self) -> None:
        require(0 < self.slots <= 2 * MAX_LETTERS and self.stretch > 0, "a size out of range")


class Memory(NamedTuple):
    vectors: Tensor  # [B, S, width]
    padding: Tensor  # [B, S]

    def take(self, words: Tensor) -> Memory:
        return Memory(self.vectors.index_select(0, words), self.padding[words])


class Decoded(NamedTuple):
    logits: Tensor  # [B, T, V]
    attention: Tensor  # [B, T, S]
    state: State


class Dropout(nn.Module):
    """Dropout that draws whole masks from a table, which costs a tenth of drawing each value.

    It has a generator of its own, so networks that train side by side stay repeatable.
    """

    MASKS = 2048

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self.reseed(np.random.default_rng(0))

    def reseed(self, random: np.random.Generator) -> None:
        self._random = random
        self._masks: dict[int, Tensor] = {}

    def forward(self, vectors: Tensor) -> Tensor:
        if not self.training:
            return vectors
        *rows, width = vectors.shape
        if width not in self._masks:
            kept = self._random.random((self.MASKS, width), np.float32) >= self.rate
            self._masks[width] = torch.from_numpy(kept).to(vectors) / (1 - self.rate)
        drawn = torch.from_numpy(self._random.integers(self.MASKS, size=rows))
        return vectors * nn.functional.embedding(drawn.to(vectors.device), self._masks[width])


class Network(nn.Module, ABC):
    """The CTC head reads phones straight off the encoder, in order.

    Its loss teaches the encoder before attention has found its way, and its score catches a
    decoder that skips or repeats a syllable.
    """

    memory_width: ClassVar[int]
    output_width: ClassVar[int]
    dropout_rate: ClassVar[float]
    muon_rate: ClassVar[float]

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.dropout = Dropout(self.dropout_rate)
        self.output = nn.Linear(self.output_width, shape.phones)
        self.ctc = nn.Linear(self.memory_width, shape.slots * shape.phones)

    @abstractmethod
    def encode(self, letters: Tensor) -> Memory:
        """Read letters [B, S], padded with 0."""

    @abstractmethod
    def decode(self, memory: Memory, phones: Tensor, state: State = ()) -> Decoded:
        """Predict what follows each of the phones [B, T], going on from `state`."""

    @classmethod
    def seeded(cls, shape: Shape, seed: int) -> Self:
        network = cls(shape)
        random = np.random.default_rng(seed)
        for module in network.modules():
            for weight in module.parameters(recurse=False):
                if isinstance(module, nn.Embedding):
                    weight.data.copy_(torch.from_numpy(random.normal(size=weight.shape)))
                elif not isinstance(module, nn.LayerNorm):
                    bound = weight.shape[1] ** -0.5 if weight.ndim == 2 else 0
                    weight.data.copy_(torch.from_numpy(random.uniform(-bound, bound, weight.shape)))
        return network.to(device())

    @classmethod
    def holding(cls, shape: Shape, weights: dict[str, Array]) -> Self:
        """A trained network, with its own copy of the weights."""
        network = cls(shape).to(device())
        fill(network.state_dict(), weights)
        return network.eval().requires_grad_(False)


def device() -> torch.device:
    # These matrices are too small to share out. One thread a network leaves a core to the window
    # or to another network, and gives the same weights on any number of cores.
    if torch.get_num_threads() > 1:
        torch.set_num_threads(1)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def copied(tensors: dict[str, Tensor]) -> dict[str, Array]:
    return {name: tensor.numpy(force=True).copy() for name, tensor in tensors.items()}


def fill(tensors: dict[str, Tensor], arrays: dict[str, Array]) -> None:
    """The reverse of `copied`."""
    for name, tensor in tensors.items():
        check_array(arrays[name], np.float32, *tensor.shape)
        tensor.detach().copy_(torch.tensor(arrays[name]))
