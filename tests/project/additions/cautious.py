"""A whole decoder, as it would stand in engine/decode/decoders/."""

from engine.align.ibm1 import Model1
from engine.decode.decoders.vdd import VeryDumbDecoder


class CautiousDecoder(VeryDumbDecoder):
    name, title, merit = "cautious", "Cautious", 1
    summary = "Translates only the words that it is sure of."

    def __init__(self, model1: Model1) -> None:
        super().__init__(model1, cutoff=0.5)
