"""All the rules in the order of their work, each with its switch."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from engine.assist.rules.model import Rule
from workbench.widgets.controls import named, tooltip
from workbench.widgets.theme import theme

_STAGES = {"before": "Before translation", "after": "After translation"}
_NAME = Qt.ItemDataRole.UserRole


class RuleList(QListWidget):
    switched = Signal(str, bool)
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        named(self, "Rules").setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rules: dict[str, Rule] = {}
        self.itemChanged.connect(self._announce)
        self.itemSelectionChanged.connect(self.chosen)

    @property
    def current(self) -> Rule | None:
        return next((self.rules[item.data(_NAME)] for item in self.selectedItems()), None)

    def show_rules(self, rules: Sequence[Rule], on: Collection[Rule]) -> None:
        current, position = self.current, self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.rules = {rule.name: rule for rule in rules}
        for stage, title in _STAGES.items():
            if own := [rule for rule in rules if rule.stage == stage]:
                self.addItem(heading := QListWidgetItem(title))
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setForeground(theme["muted"])
            for rule in own:
                self.addItem(item := QListWidgetItem(rule.name + " (yours)" * (not rule.shipped)))
                item.setData(_NAME, rule.name)
                item.setToolTip(tooltip(rule.summary))
                item.setCheckState(Qt.CheckState.Checked if rule in on else Qt.CheckState.Unchecked)
                if current and current.name == rule.name:
                    self.setCurrentItem(item)
        self.blockSignals(False)
        self.verticalScrollBar().setValue(position)

    def _announce(self, item: QListWidgetItem) -> None:
        self.switched.emit(item.data(_NAME), item.checkState() == Qt.CheckState.Checked)
