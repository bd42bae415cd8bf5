"""A row of choices of which one is on."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QSizePolicy

from workbench.widgets.controls import button, literal, named, row, styled


class Segmented(QFrame):
    """`choices` maps keys to titles. `chosen` tells of the user's choice, not of `set_value`."""

    chosen = Signal(str)

    def __init__(
        self, name: str, choices: Mapping[str, str], tips: Mapping[str, str] | None = None
    ) -> None:
        super().__init__()
        named(styled(self, "segments"), name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons: dict[str, QPushButton] = {
            key: button(title, tip=(tips or {}).get(key, "")) for key, title in choices.items()
        }
        self._group = QButtonGroup(self)
        for choice in self.buttons.values():
            choice.setCheckable(True)
            self._group.addButton(choice)
        self._group.buttonToggled.connect(self._stop_at_choice)
        self._group.buttonClicked.connect(self._announce)
        layout = row(*self.buttons.values(), gap=0)
        layout.setContentsMargins(2, 2, 2, 2)
        self.setLayout(layout)
        self.set_value(next(iter(choices)))

    @property
    def value(self) -> str:
        return next(key for key, choice in self.buttons.items() if choice.isChecked())

    def set_value(self, key: str) -> None:
        self.buttons[key].setChecked(True)

    def set_titles(self, titles: Mapping[str, str]) -> None:
        for key, title in titles.items():
            self.buttons[key].setText(literal(title))
            self.buttons[key].setAccessibleName(title)

    def _stop_at_choice(self) -> None:
        """Tab leads to the choice that is on, and the arrows from there to the others."""
        policies = Qt.FocusPolicy
        for choice in self.buttons.values():
            choice.setFocusPolicy(policies.TabFocus if choice.isChecked() else policies.NoFocus)

    def _announce(self) -> None:
        self.chosen.emit(self.value)


class SideChoice(Segmented):
    """Between the two languages of a corpus: 0 is the source."""

    def __init__(self, name: str) -> None:
        super().__init__(name, {"0": "Source", "1": "Target"})

    @property
    def side(self) -> int:
        return int(self.value)

    def set_side(self, side: int) -> None:
        self.set_value(str(side))

    def set_languages(self, languages: tuple[str, str]) -> None:
        self.set_titles(dict(zip(self.buttons, languages, strict=True)))
