"""The beam search over single words."""

from engine.decode.beam.decoder import BeamDecoder, limits_for
from engine.decode.beam.features import Weights
from engine.decode.beam.system import System


class WordDecoder(BeamDecoder):
    name = "word"
    title = "Word"
    summary = "Model 1 and the language model, with words reordered, dropped and inserted."
    merit = 3
    position = 3

    def __init__(
        self, word_system: System, word_weights: Weights, beam_size: int, distortion_limit: int
    ) -> None:
        super().__init__(word_system, word_weights.values, limits_for(beam_size, distortion_limit))
