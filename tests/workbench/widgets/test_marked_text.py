from PySide6.QtCore import Qt

from tests.workbench.user import point_of
from workbench.widgets.marked_text import LIT, Mark, MarkedText


def test_places_are_python_indexes_even_after_an_emoji(qtbot, dressed):
    text = "😀😀 <b>oui\u00a0!\nle chat"
    view = MarkedText("Text")
    qtbot.addWidget(view)
    view.show()
    view.set_text(text)
    start = text.index("chat")
    view.set_marks("words", [Mark(start, start + 4, LIT)])
    (selection,) = view.extraSelections()
    assert view.text == text
    assert selection.cursor.selectedText() == "chat"
    with qtbot.waitSignal(view.picked) as picked:
        qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=point_of(view, start + 1))
    assert picked.args == [start + 1]


def test_marks_move_with_their_words_unless_an_edit_touches_them(qtbot, dressed):
    view = MarkedText("Text", editable=True)
    qtbot.addWidget(view)
    view.set_text("one two three")
    view.set_marks("words", [Mark(0, 3, LIT), Mark(4, 7, LIT), Mark(8, 13, LIT)])
    view.select(5, 5)
    qtbot.keyClicks(view, "xx")
    assert [each.cursor.selectedText() for each in view.extraSelections()] == ["one", "three"]
    view.set_text("one more")
    assert not view.extraSelections()
