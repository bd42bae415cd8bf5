"""The engine's remedies name the options of commands. These are the window's names for them."""

import re

_SETTINGS = ", under “More settings” on the Train page"
_PLACES = {
    r" \(--(size-limit|phrase-length)[ \d.]*\)": _SETTINGS,
    r"\(--tokenized\)": "(“Already tokenized”)",
    r" To try all the same, set (MOTAMOT_\w+)": r" To try all the same, start Motamot with \1 set",
}
_BESIDE_THE_FORM = {
    "its --encoding": "its encoding on the left",
    "Name --encoding": "Choose on the left",
    "with --encoding": "on the left",
    "with --corpus-format": "on the left",
}


def in_window_terms(message: str, *, beside_the_form: bool = False) -> str:
    """The form is that of the Corpus page, which says how files are read."""
    for option, place in (_PLACES | (_BESIDE_THE_FORM if beside_the_form else {})).items():
        message = re.sub(option, place, message)
    return message
