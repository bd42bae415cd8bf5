"""Works the window by clicks and keys, as a person would."""

import gc
import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox

from workbench.window.collector import Collector
from workbench.window.main_window import MainWindow

PATIENCE = 120_000  # milliseconds; the first job waits for the compiler


class User:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow()
        self.state = self.window.state
        self.errors = []
        self.state.reported.connect(self.errors.append)
        self._collector = Collector(lambda: False, self.window)
        self.window.show()
        self._face_window()

    def _face_window(self):
        """With no window manager, nothing else brings it back to the front after a dialog."""
        front = QApplication.activeModalWidget() or self.window
        front.activateWindow()
        self.qtbot.waitUntil(front.isActiveWindow)

    @property
    def page(self):
        return self.window.page

    def leave(self):
        self.state.jobs.close()
        self._collector.stop()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        gc.collect(0)

    def wait(self, condition=None):
        """By default, until no job is left and nothing is about to be redrawn."""
        self.qtbot.waitUntil(condition or self._at_rest, timeout=PATIENCE)

    def _at_rest(self):
        timers = self.window.findChildren(QTimer)
        soon = (t for t in timers if t.isSingleShot() and t.isActive() and t.interval() < 1000)
        return self.state.jobs.idle and not any(soon)

    def click(self, name, within=None):
        """The one button in sight that has this accessible name."""
        buttons = (within or self.page).findChildren(QAbstractButton)
        (button,) = (b for b in buttons if b.accessibleName() == name and b.isVisible())
        assert button.isEnabled()
        self.qtbot.mouseClick(button, Qt.LeftButton)

    def choose(self, name, *items):
        """Open a button's menu, and enter its items in turn, each by how its text begins."""
        buttons = self.page.findChildren(QAbstractButton)
        (button,) = (b for b in buttons if b.accessibleName() == name and b.isVisible())
        menu = button.menu()
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        for item in items:
            (action,) = (a for a in menu.actions() if a.text().startswith(item))
            assert action.isEnabled()
            menu.setActiveAction(action)
            self.qtbot.keyClick(menu, Qt.Key_Return)
            menu = menu if item is items[-1] else action.menu()

    def pick_from_menu(self, *items):
        """Go down the menu bar's items, each by how its text begins."""
        menu = self.window.menuBar()
        for item in items:
            (action,) = (a for a in menu.actions() if a.text().replace("&", "").startswith(item))
            assert action.isEnabled()
            if menu := action.menu():
                menu.aboutToShow.emit()
        action.trigger()
        self.wait()

    def visit(self, name):
        self.click(name, self.window.rail)
        self.wait()
        return self.page

    def press(self, key, modifier=Qt.NoModifier):
        self._face_window()
        self.qtbot.keyClick(QApplication.focusWidget() or self.window, key, modifier)

    def write(self, box, text):
        """Replace a box's text: by typing, or by pasting what a test's keyboard lacks."""
        box.setFocus()
        self.press(Qt.Key_A, Qt.ControlModifier)
        if text.isascii() and text.isprintable():
            self.qtbot.keyClicks(box, text)
        else:
            QApplication.clipboard().setText(text)
            self.press(Qt.Key_V, Qt.ControlModifier)
        self.wait()

    def point_at(self, view, point):
        place, buttons = QPointF(point), (Qt.NoButton, Qt.NoButton, Qt.NoModifier)
        QApplication.sendEvent(
            view.viewport(), QMouseEvent(QEvent.MouseMove, place, place, *buttons)
        )

    def click_at(self, view, point):
        self.qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=point)
        self.wait()

    def click_word(self, text, word):
        self.click_at(text, point_of(text, text.text.index(word)))

    def click_row(self, table, place):
        self.click_at(table, table.visualRect(table.model().index(place, 0)).center())

    def open_row(self, table, place):
        point = table.visualRect(table.model().index(place, 0)).center()
        self.click_at(table, point)
        self.qtbot.mouseDClick(table.viewport(), Qt.LeftButton, pos=point)
        self.wait()

    def drop(self, *paths):
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = (Qt.CopyAction, files, Qt.LeftButton, Qt.NoModifier)
        middle = self.window.rect().center()
        with warnings.catch_warnings(action="ignore"):  # the newer constructor needs Qt 6.12
            QApplication.sendEvent(self.window, QDragEnterEvent(middle, *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(middle), *how))
        self.wait()

    def will_answer(self, *answers):
        """For the next dialogs in turn: a standard button's name, or a path to type."""
        dialog = QApplication.activeModalWidget()
        shown = bool(dialog and dialog.isVisible())
        if rest := answers[shown:]:  # first, since an answer may open a dialog within the dialog
            QTimer.singleShot(10, self.window, lambda: self.will_answer(*rest))
        if shown:
            answer = answers[0]
            if isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit).setText(str(answer))
                self.qtbot.keyClick(dialog.findChild(QLineEdit), Qt.Key_Return)
            else:
                button = dialog.button(QMessageBox.StandardButton[answer])
                self.qtbot.mouseClick(button, Qt.LeftButton)


def marked(text, layer):
    return [text.text[mark.start : mark.end] for mark in text.marks(layer)]


def cells(table, place):
    model = table.model()
    return [model.index(place, column).data() for column in range(model.columnCount())]


def point_of(text, place):
    """The middle of a character, in the viewport."""
    left, right = (text.cursorRect(text._cursor(at, at)) for at in (place, place + 1))
    return QPoint((left.x() + right.x()) // 2, left.center().y())
