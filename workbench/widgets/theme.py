"""Colours, icons and the style sheet, in the system's light or dark scheme."""

from importlib.resources import files
from string import Template

import qtawesome
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

ICONS = str(files("resources") / "icons").replace("\\", "/")

_SCHEMES = {  # name: (light, dark)
    "window": ("#f5f6f9", "#16171c"),
    "rail": ("#eceef4", "#111216"),
    "surface": ("#ffffff", "#1f2128"),
    "sunken": ("#f0f1f6", "#292c35"),
    "raised": ("#ffffff", "#454959"),
    "border": ("#e1e3ec", "#2f323d"),
    "outline": ("#cdd1de", "#424655"),
    "text": ("#1c1e29", "#e7e8ef"),
    "muted": ("#62677b", "#9ca1b4"),
    "faint": ("#a3a7b8", "#62677a"),
    "accent": ("#4f5bd5", "#a6aeff"),
    "accent_fill": ("#4f5bd5", "#5a66e0"),
    "accent_hover": ("#424dc0", "#6a75ec"),
    "accent_soft": ("#e2e5fc", "#33386a"),
    "on_accent": ("#ffffff", "#ffffff"),
    "warning": ("#b45a00", "#f2a950"),
    "warning_soft": ("#fdecd2", "#4d391c"),
    "error": ("#b8303a", "#ff949b"),
    "error_soft": ("#fdeaec", "#40232a"),
    "heat_low": ("#f4f5fb", "#262933"),
    "heat_high": ("#2f38a8", "#b4bbff"),
    # Curves and bars. After the accent, these hues are Okabe and Ito's, safe for colour blindness.
    "series0": ("#4f5bd5", "#98a1ff"),
    "series1": ("#e08a00", "#f2b04e"),
    "series2": ("#009e73", "#3cc9a0"),
    "series3": ("#cc79a7", "#e59cc5"),
    "series4": ("#3fa5de", "#6cc3f2"),
    "series5": ("#d55e00", "#f58240"),
}
_ROLES = {
    "Window": "window",
    "WindowText": "text",
    "Base": "surface",
    "AlternateBase": "sunken",
    "Text": "text",
    "Button": "surface",
    "ButtonText": "text",
    "PlaceholderText": "muted",
    "Highlight": "accent_fill",
    "HighlightedText": "on_accent",
    "Accent": "accent_fill",
    "Link": "accent",
    "ToolTipBase": "surface",
    "ToolTipText": "text",
}


class Theme(QObject):
    """`theme["accent"]` is a live colour: it changes in place when the scheme does."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.dark = False
        self._choice: str | None = None
        self._colours = {name: QColor(light) for name, (light, _) in _SCHEMES.items()}

    def __getitem__(self, name: str) -> QColor:
        return self._colours[name]

    def series(self, index: int) -> QColor:
        return self[f"series{index % 6}"]

    def tint(self, name: str, opacity: float) -> QColor:
        colour = QColor(self[name])
        colour.setAlphaF(opacity)
        return colour

    def icon(self, name: str, colour: str = "muted", checked: str = "accent") -> QIcon:
        """A Phosphor icon, such as "play" or "folder-open"."""
        icon: QIcon = qtawesome.icon(
            f"ph.{name}",
            color=self[colour],
            color_on=self[checked],
            color_on_active=self[checked],
            color_off_active=self[colour],  # with the focus; qtawesome would take the checked one
            color_disabled=self["faint"],
        )
        return icon

    def apply(self, choice: str = "system") -> None:
        """Dress the application in "light", "dark", or whichever the "system" has."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        first = self._choice is None
        if first:
            app.setStyle("Fusion")
            _set_font(app)
            app.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._choice = choice
        system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if choice == "system" else choice == "dark"
        if first or dark != self.dark:
            self.dark = dark
            self._dress(app)

    def _follow_system(self) -> None:
        self.apply(self._choice or "system")

    def _dress(self, app: QApplication) -> None:
        values = {name: pair[self.dark] for name, pair in _SCHEMES.items()}
        for name, value in values.items():
            self[name].setRgb(QColor(value).rgb())
        palette = QPalette(self["surface"], self["window"])
        for role, name in _ROLES.items():
            palette.setColor(QPalette.ColorRole[role], self[name])
        for role in ("WindowText", "Text", "ButtonText"):
            palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], self["faint"])
        app.setPalette(palette)
        sheet = (files(__package__) / "theme.qss").read_text(encoding="utf-8")
        app.setStyleSheet(Template(sheet).substitute(values, icons=ICONS))
        self.changed.emit()


def _set_font(app: QApplication) -> None:
    font = app.font()
    if app.platformName() not in ("cocoa", "windows") and QFontDatabase.hasFamily("Inter"):
        font.setFamily("Inter")
    font.setPixelSize(13)
    app.setFont(font)


theme = Theme()
