"""Every view of every page, without a mouse."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from engine.corpus.starter import starter_test_set
from workbench.pages.page_list import PAGES
from workbench.widgets.segmented import Segmented
from workbench.window.requests import Download, Text

SWITCHES = ("View", "Drawing", "Mode")


def views(user, folder):
    """Show each view in turn, and yield its name."""
    yield from page_views(user)
    yield from further_views(user, folder)


def page_views(user):
    user.state.go("Translate", Text("Le chat dort dans la maison."))
    for number, entry in enumerate(PAGES):
        user.press(Qt.Key(Qt.Key_1 + number), Qt.ControlModifier)
        user.wait()
        if entry.name == "Pronounce":
            press(user, user.page.start)
        yield entry.name
        seen = set()
        while switch := next((s for s in switches(user.page) if s not in seen), None):
            seen.add(switch)
            press(user, switch)
            yield f"{entry.name}, {switch.accessibleName()}"


def further_views(user, folder):
    files = [folder / "a.fr", folder / "a.en"]
    files[0].write_text("Le chat dort.\nLa maison est grande.\nLe chien mange.\n")
    files[1].write_text("The cat sleeps.\nThe house is big, and the dog eats.\n")
    press(user, user.visit("Train").sidebar.form.more.toggle)
    yield "Train, more settings"
    press(user, user.visit("Translate").mode.buttons["document"])
    user.drop(files[0])
    yield "Translate, a document"
    user.click("Rules")
    user.wait()
    yield "Rules"
    user.press(Qt.Key_Escape)
    page = user.visit("Corpus")
    user.drop(*files)
    yield "Corpus, preview"
    press(user, page.preview.refused.buttons[0])
    yield "Corpus, pairing"
    user.state.go("Corpus", Download())
    yield "Corpus, catalogue"
    user.state.go("Welcome")
    yield "Welcome"


def switches(page):
    """The buttons that lead to other views, the innermost first."""
    groups = [each for each in page.findChildren(Segmented) if each.accessibleName() in SWITCHES]
    groups.sort(key=lambda group: -group.mapTo(page, group.rect().topLeft()).y())
    inner = [button for group in groups for button in group.buttons.values()]
    tabs = [each for each in page.findChildren(QPushButton) if each.property("kind") == "tab"]
    found = sorted([*inner, *tabs], key=lambda b: -b.mapTo(page, b.rect().center()).y() // 20)
    return [
        each for each in found if each.isVisible() and each.isEnabled() and not each.isChecked()
    ]


def press(user, button):
    button.setFocus()
    user.press(Qt.Key_Space)
    user.wait()


def tab_stops(user):
    stops = []
    user.press(Qt.Key_Tab)
    while (stop := QApplication.focusWidget()) not in stops:
        stops.append(stop)
        user.press(Qt.Key_Tab)
    return stops


def controls(page):
    """Of a row of choices, Tab stops at the one that is on, and the arrows lead to the others."""
    return [
        each
        for each in page.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and not each.focusProxy()
        if (
            each.isChecked()
            if isinstance(each.parent(), Segmented)
            else each.focusPolicy() & Qt.TabFocus
        )
    ]


def test_every_view_fits_and_tab_reaches_each_control_which_has_a_name(translator, tmp_path):
    translator.state.change(test=starter_test_set())
    faults, visited = [], []
    for view in views(translator, tmp_path):
        visited.append(view)
        for _ in range(10):  # a change of size goes up one layout at a time
            QApplication.processEvents()
        stops, size = tab_stops(translator), translator.window.minimumSizeHint()
        faults += [(view, "unnamed", each) for each in stops if not each.accessibleName()]
        faults += [
            (view, "skipped", each)
            for each in controls(QApplication.activeModalWidget() or translator.page)
            if each not in stops
        ]
        faults += [(view, "too large", size)] * (size.width() > 1280 or size.height() > 720)
    assert not faults
    assert {"Translate, Stacks", "Align, Story", "Evaluate, Runs", "Pronounce, Dev errors"} < {
        *visited
    }


def test_the_arrows_choose_in_a_row_of_choices(translator):
    page = translator.page
    page.source.set_text("Le chat")
    buttons = page.choice.toggle.buttons
    first, second, *_ = buttons
    press(translator, buttons[first])
    translator.press(Qt.Key_Right)
    translator.wait()
    assert page.outputs[0].draft.decoder == second
    assert buttons[second].hasFocus()
