"""One file a decoder: a subclass of `Decoder`, which the registry finds here."""
