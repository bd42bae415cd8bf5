"""A project's decoders on a test set: runs, labels and the report."""
