"""The decoders that the window, the command line and the evaluation offer, simplest first."""

import importlib
import pkgutil

from engine.core.errors import MotamotError
from engine.decode import decoders
from engine.decode.translation import Decoder

_FOUND = [
    found
    for file in pkgutil.iter_modules(decoders.__path__, f"{decoders.__name__}.")
    for found in vars(importlib.import_module(file.name)).values()
    if isinstance(found, type) and issubclass(found, Decoder) and found.__module__ == file.name
]
DECODERS = {found.name: found for found in sorted(_FOUND, key=lambda found: found.position)}


def decoder_class(name: str) -> type[Decoder]:
    if name not in DECODERS:
        raise MotamotError(f"There is no decoder {name!r}.", f"Choose from {', '.join(DECODERS)}.")
    return DECODERS[name]
