"""The beam search over phrase pairs."""

from engine.decode.beam.decoder import BeamDecoder, limits_for
from engine.decode.beam.features import Weights
from engine.decode.beam.system import System


class PhraseDecoder(BeamDecoder):
    name = "phrase"
    title = "Phrase"
    summary = "Phrase pairs in any order, weighed by language and reordering models."
    merit = 6
    position = 6

    def __init__(
        self, phrase_system: System, phrase_weights: Weights, beam_size: int, distortion_limit: int
    ) -> None:
        super().__init__(
            phrase_system, phrase_weights.values, limits_for(beam_size, distortion_limit)
        )
