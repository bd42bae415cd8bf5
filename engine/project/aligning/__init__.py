"""A project's aligner at work on text, and the gold links that judge it."""
