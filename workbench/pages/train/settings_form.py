"""The settings of all stages. Their limits and choices come from the engine."""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QVBoxLayout, QWidget

from engine.project.settings import CHOICES, RANGES, Settings
from workbench.widgets.cards import Fold
from workbench.widgets.controls import column, label, named, row

AUTOMATIC = "Automatic"
DEFAULTS = Settings()


class Field(NamedTuple):
    title: str
    tip: str = ""
    decimals: int = 0
    step: float = 1


COMMON = {
    "iterations": Field("Model 1 passes", "Automatic stops once the likelihood has settled."),
    "aligner": Field("Aligner", "Finds the links from which phrases and tuples are learned."),
    "tuner": Field("Tuner", "How the weights of the features are tuned on the dev set."),
}
# A setting that is not named here still shows, last, under its own name.
RARE = {
    "null": Field("Allow the NULL word", "Lets a word be the translation of nothing."),
    "threshold": Field("Stop at change", "Of the log-likelihood, relative to itself.", 6, 0.0005),
    "start": Field("First table", "Uniform over the words seen together, or all ones."),
    "cutoff": Field("Cutoff", "VDD and NCD ignore smaller translation probabilities.", 6, 0.01),
    "beta": Field("Bigram smoothing", "How strongly NCD’s bigrams lean on the unigrams.", 3, 10),
    "max_length": Field("Longest sentence", "Pairs with more tokens are left out.", 0, 10),
    "tokenized": Field("Already tokenized", "Split the corpus at spaces and change nothing."),
    "symmetrization": Field("Symmetrization", "How the links of the two directions are joined."),
    "lm_order": Field("N-gram order", "Of the language model."),
    "phrase_length": Field("Longest phrase", "In tokens."),
    "size_limit": Field(
        "Size limit", "Millions of entries that a table or an n-gram model keeps.", 2
    ),
    "beam_size": Field("Beam size", "Hypotheses kept in each stack of the search."),
    "distortion_limit": Field("Distortion limit", "How many words the search may jump over."),
}


class _Number(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "f", -128).replace(self.locale().groupSeparator(), "")

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a setting must not change it


class _Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SettingsForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.editors: dict[str, QCheckBox | _Choice | _Number] = {}
        self._loaded: dict[str, Any] = {}
        others = {
            field.name: Field(
                field.name.replace("_", " ").capitalize(), "", 4 * isinstance(field.default, float)
            )
            for field in fields(Settings)
            if field.name not in COMMON | RARE
        }
        self.more = Fold("More settings", self._rows(RARE | others))
        self.setLayout(column(self._rows(COMMON), self.more))
        self.load(DEFAULTS)

    def load(self, settings: Settings) -> None:
        self.blockSignals(True)
        for name, editor in self.editors.items():
            value = getattr(settings, name)
            if isinstance(editor, QCheckBox):
                editor.setChecked(value)
            elif isinstance(editor, QComboBox):
                editor.setCurrentText(value or AUTOMATIC)
            else:
                editor.setValue(editor.minimum() if value is None else value)
            self._loaded[name] = self._value(name)
        self.blockSignals(False)

    def applied_to(self, settings: Settings) -> Settings:
        """With what the user has edited. The rest stays exact, however an editor rounds it."""
        values = {name: self._value(name) for name in self.editors}
        return replace(settings, **{n: v for n, v in values.items() if v != self._loaded[n]})

    def _value(self, name: str) -> Any:
        editor = self.editors[name]
        if isinstance(editor, QCheckBox):
            return editor.isChecked()
        if isinstance(editor, QComboBox):
            return None if editor.currentText() == AUTOMATIC else editor.currentText()
        if editor.specialValueText() and editor.value() == editor.minimum():
            return None
        return editor.value() if editor.decimals() else int(editor.value())

    def _rows(self, described: dict[str, Field]) -> QVBoxLayout:
        rows = column(gap=6)
        for name, field in described.items():
            if editor := self._editor(name, field):
                self.editors[name] = named(editor, field.title, field.tip)
                if isinstance(editor, QCheckBox):
                    editor.setMinimumHeight(26)
                    rows.addWidget(editor)
                else:
                    editor.setFixedWidth(116)
                    editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
                    rows.addLayout(row((label(field.title), 1), editor))
        return rows

    def _editor(self, name: str, field: Field) -> QCheckBox | _Choice | _Number | None:
        default = getattr(DEFAULTS, name)
        if isinstance(default, bool):
            box = QCheckBox(field.title)
            box.toggled.connect(self.edited)
            return box
        if name in CHOICES:
            choice = _Choice()
            choice.addItems([*[AUTOMATIC] * (default is None), *CHOICES[name]])
            choice.currentIndexChanged.connect(self.edited)
            return choice
        if name in RANGES:
            number = _Number(decimals=field.decimals, singleStep=field.step)
            low, high = RANGES[name]
            number.setRange(low - (default is None), high)
            number.setSpecialValueText(AUTOMATIC if default is None else "")
            number.valueChanged.connect(self.edited)
            return number
        return None  # the languages and the cleaning belong to the corpus
