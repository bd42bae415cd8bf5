"""From a user's text through a project's decoder, and back."""
