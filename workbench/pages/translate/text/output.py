"""One decoder's translation on screen."""

from PySide6.QtWidgets import QApplication

from engine.decode.registry import DECODERS
from workbench.pages.translate.drafts import Draft
from workbench.pages.translate.editor import Editor
from workbench.widgets.cards import Card
from workbench.widgets.controls import Item, button, label, tooltip
from workbench.widgets.marked_text import DIFFERENT, UNKNOWN, Mark
from workbench.window.requests import TARGET
from workbench.wording import counted


class Output(Card):
    def __init__(self, name: str, *tools: Item) -> None:
        self.text = Editor(name)
        self.unknown = label(kind="warning")
        self.draft: Draft | None = None
        copy = button("", self._copy, icon="copy", kind="quiet", tip="Copy the translation")
        super().__init__("", (self.text, 1), tools=(self.unknown, *tools, copy))
        for layer in ("segments", "differences", "suspects", "unknown", "hover", "chosen"):
            self.text.set_marks(layer, ())  # from the bottom up

    def show_draft(self, draft: Draft | None) -> None:
        self.draft = draft
        self.text.load(draft.document.text if draft else "")
        unknown, differences = (draft.unknown, draft.differences) if draft else ((), ())
        self.text.set_marks("differences", (Mark(*span, DIFFERENT) for span in differences))
        self.text.set_marks("unknown", (Mark(*spot.span(TARGET), UNKNOWN) for spot in unknown))
        self.unknown.setText(counted(len(unknown), "unknown word") if unknown else "")
        summary = DECODERS[draft.decoder].summary if draft else ""
        self.note.setText(f"by {DECODERS[draft.decoder].title}" if draft else "")
        self.note.setToolTip(tooltip(summary))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.text)
