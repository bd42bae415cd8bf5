"""The beam search over tuples."""

from engine.decode.beam.decoder import BeamDecoder, limits_for
from engine.decode.beam.features import Weights
from engine.decode.beam.system import System


class TupleDecoder(BeamDecoder):
    name = "tuple"
    title = "Tuple"
    summary = "The smallest units that the links allow, under an n-gram model of such units."
    merit = 5
    position = 5

    def __init__(
        self, tuple_system: System, tuple_weights: Weights, beam_size: int, distortion_limit: int
    ) -> None:
        super().__init__(
            tuple_system, tuple_weights.values, limits_for(beam_size, distortion_limit)
        )
