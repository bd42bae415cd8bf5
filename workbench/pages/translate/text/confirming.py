"""The line under the translation, with which an edit is confirmed or discarded."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.project.desk.corrections import Correction
from engine.project.desk.desk import Desk
from engine.project.translating.translator import Span
from workbench.pages.translate.bench import Bench
from workbench.pages.translate.text.output import Output
from workbench.pages.translate.text.retouching import Retouching
from workbench.widgets.controls import ElidedLabel, button, row
from workbench.widgets.marked_text import Look, Mark
from workbench.widgets.questions import Answer, Then, ask

EDITED = Look("series2", 0.13)


class Confirming(QWidget):
    """While there is an edit, the translation is left as it is."""

    ended = Signal(object)  # the stretches of the source that were confirmed, if any

    def __init__(self, bench: Bench, output: Output) -> None:
        super().__init__()
        self.retouching: Retouching | None = None
        self._bench, self._output = bench, output
        self._learned: list[Correction] = []
        self.hint = ElidedLabel(kind="caption")
        self._undo = button("Undo", self._forget, kind="link", tip="Forget this correction")
        self._discard = button("Discard", self.discard, kind="quiet", tip="Esc")
        tip = "Remember this translation and learn from it (Enter)"
        self._confirm = button("Confirm", self.confirm, icon="check", kind="link", tip=tip)
        self.setLayout(row((self.hint, 1), self._undo, self._discard, self._confirm, gap=4))
        self.setFixedHeight(28)
        output.text.textChanged.connect(self._follow)
        output.text.keys = dict.fromkeys(("Return", "Ctrl+Return"), self.confirm)
        output.text.keys["Esc"] = self.discard
        bench.changed.connect(self.describe)
        bench.state.files.guard(self._once_settled)
        self.describe()

    def describe(self) -> None:
        focus, project = self._bench.focus, self._bench.state.project
        focus = focus if focus and focus.draft is self._output.draft else None
        sentence = focus.draft.document.sentences[focus.number] if focus else None
        known = sentence.correction if sentence else None
        editing = self.retouching is not None
        self._learned = [known] if known and not editing else []
        hint = "Type in the translation to correct it." if focus else ""
        if editing:
            hint = "Confirm or discard your edit to translate again."
        elif known:
            kept = project and project.path
            hint = "Confirmed and learned." if kept else "Learned, but the project has no file yet."
        self.hint.setText(hint)
        self._undo.setVisible(bool(self._learned))
        self._discard.setVisible(editing)
        self._confirm.setVisible(editing or bool(focus and not known))

    def confirm(self) -> None:
        edit, focus = self.retouching, self._bench.focus
        if edit:
            text = edit.text

            def end(_: object) -> None:
                if self.retouching is edit and edit.text == text:
                    self._end([part.source for part in edit.touched])

            self._bench.teach(lambda desk: desk.learn(edit.pairs()), end)
        elif focus and focus.draft is self._output.draft:
            pair = focus.source, focus.target
            spans = [focus.draft.document.sentences[focus.number].source_span]
            self._bench.teach(lambda desk: desk.confirm(*pair), lambda _: self.ended.emit(spans))

    def discard(self) -> None:
        if self.retouching:
            self._end([])

    def _once_settled(self, then: Then) -> None:
        """Go on with something that drops the project, once an edit is confirmed or given up."""
        self._bench.writer.flush()  # it may have been confirmed a moment ago
        edit, project = self.retouching, self._bench.state.project
        if not edit or not project:
            then()
            return

        def go_on(_: object) -> None:
            self._end([part.source for part in edit.touched])
            self._bench.outdate()
            QTimer.singleShot(0, self, then)

        answer = ask(
            self.window(),
            "Unconfirmed edit",
            "Confirm your edit of the translation first?",
            "Otherwise what you have typed in it will be lost.",
            {Answer.Save: "Confirm", Answer.Discard: "Discard", Answer.Cancel: None},
        )
        if answer == Answer.Save:
            self._bench.writer.write(lambda: Desk(project, raw=True).learn(edit.pairs()), go_on)
        elif answer == Answer.Discard:
            self.discard()
            then()

    def _end(self, confirmed: list[Span]) -> None:
        self.retouching = None
        self._output.text.set_marks("edited", ())
        self.ended.emit(confirmed)
        self.describe()

    def _forget(self) -> None:
        corrections = self._learned
        self._bench.teach(lambda desk: desk.forget(corrections))

    def _follow(self) -> None:
        editor, draft = self._output.text, self._output.draft
        if editor.loading or not draft or not draft.document.sentences:
            return
        if editor.text == draft.document.text:
            self.discard()
            return
        edit = self.retouching = self.retouching or Retouching(draft.document)
        if editor.text != edit.text:
            edit.follow(editor.text, editor.caret)
        for layer in ("segments", "hover", "chosen"):
            editor.set_marks(layer, ())
        editor.set_marks("edited", (Mark(*part.span, EDITED) for part in edit.touched))
        self.describe()
