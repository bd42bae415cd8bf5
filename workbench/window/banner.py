"""Where errors show: above the page, without stopping the user."""

import traceback

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame

from engine.core.errors import MotamotError
from workbench.widgets.controls import button, icon_label, label, named, row, styled
from workbench.window.remedies import in_window_terms


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        named(styled(self, "banner"), "Error")
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._details = ""
        self._copy = button("Copy details", self._copy_details, kind="link")
        self.dismiss = button("", self.hide, icon="x", kind="quiet", tip="Dismiss")
        icon = icon_label("warning-circle", 20, "error")
        layout = row(icon, (self.message, 1), self._copy, self.dismiss, gap=10)
        layout.setContentsMargins(12, 7, 8, 7)
        self.setLayout(layout)
        self.hide()

    def show_error(self, error: BaseException) -> None:
        expected = isinstance(error, MotamotError)
        self._details = "".join(traceback.format_exception(error))
        self._copy.setVisible(not expected)
        surprise = f"Something went wrong ({error!r:.200}). Please report it with the details."
        self.message.setText(in_window_terms(str(error)) if expected else surprise)
        self.show()

    def _copy_details(self) -> None:
        QApplication.clipboard().setText(self._details)
