"""One file an aligner, which bears its name and ends in `ALIGNER = Aligner(...)`."""
