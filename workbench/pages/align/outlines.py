"""The phrases or tuples of one pair: outlined on its heatmap, and listed."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from engine.align.links import Link
from engine.units.extraction import Box, phrases_of_pair, tuples_of_pair
from workbench.pages.align.link_views import LinkMap
from workbench.pages.alignments import NULL_LABEL
from workbench.widgets.cards import Card
from workbench.widgets.columns import Column, Computed
from workbench.widgets.menu_button import MenuButton, add_item
from workbench.widgets.table import Table
from workbench.window.state import State
from workbench.wording import counted

KINDS = {"": "Nothing", "phrases": "Phrases", "tuples": "Tuples"}


def boxes_of(kind: str, m: int, n: int, links: Collection[Link], longest: int) -> list[Box]:
    return (
        phrases_of_pair(m, n, links, longest) if kind == "phrases" else tuples_of_pair(m, n, links)
    )


class Outlines(Card):
    """The list is of the first heatmap's boxes. A row lights its box, and a cell its row."""

    chosen = Signal()

    def __init__(self, state: State) -> None:
        self.table = Table("Units of this pair", state.jobs, "These links give none")
        super().__init__("Outlines", (self.table, 1), tools=(self.table.save_button(),))
        self.button = MenuButton("Outline", self._list_kinds, "quiet")
        self.kind = ""
        self.boxes: list[Box] = []
        self.wanted: tuple[Sequence[str], ...] = ()  # the words of a unit to light when it comes
        self._state = state
        self._heatmaps: Sequence[LinkMap] = ()
        self._tokens: list[list[str]] = []
        self._shown: object = None
        self.table.row_selected.connect(self._light)
        self.hide()

    def set_kind(self, kind: str) -> None:
        self.kind = kind
        self.button.setText(KINDS[kind] if kind else "Outline")
        self.chosen.emit()

    def outline(
        self,
        heatmaps: Sequence[LinkMap],
        tokens: list[list[str]],
        links: Sequence[Collection[Link]],
        origin: str,
    ) -> None:
        """Each heatmap has its own links, which come from `origin`."""
        kind, project = self.kind, self._state.project
        longest = project.settings.phrase_length if project else 1
        self.setVisible(bool(kind and heatmaps))
        if (shown := (kind, tokens, links, origin, longest)) == self._shown and not self.wanted:
            return
        if tokens != self._tokens or not kind:
            for heatmap in self._heatmaps:
                heatmap.outline(())
        self._shown, self._heatmaps, self._tokens, self.boxes = shown, heatmaps, tokens, []
        if not kind or not heatmaps:
            self._state.jobs.cancel(self)
            return

        def extract() -> list[list[Box]]:
            return [boxes_of(kind, len(tokens[0]), len(tokens[1]), x, longest) for x in links]

        limit = f", up to {counted(longest, 'word')}" if kind == "phrases" else ""
        self._state.jobs.start(self, extract, partial(self._show, f"from {origin}{limit}"))

    def point_at(self, cell: Link | None) -> None:
        """Light the smallest box round a cell."""
        if not cell or not self.boxes:
            return
        i, j = cell
        sizes = {
            number: (box.end - box.start) * (box.last - box.first)
            for number, box in enumerate(self.boxes)
            if box.start <= i < box.end and box.first <= j < box.last
        }
        number = min(sizes, key=sizes.__getitem__, default=None)
        self.table.select(number)
        self._light(number)

    def _show(self, remark: str, found: list[list[Box]]) -> None:
        boxes, (source, target) = found[0], self._tokens
        self.boxes = boxes
        for heatmap, its_boxes in zip(self._heatmaps, found, strict=True):
            heatmap.outline(its_boxes)

        def words(number: int) -> tuple[Sequence[str], ...]:
            box = boxes[number]
            return tuple(source[box.start : box.end]), tuple(target[box.first : box.last])

        def text(side: int, number: int) -> str:
            return " ".join(words(number)[side]) or NULL_LABEL

        texts = [Computed(len(boxes), partial(text, side)) for side in (0, 1)]
        self.table.set_columns([*map(Column, self._state.languages, texts, strict=True)])
        self.title.setText(counted(len(boxes), self.kind.removesuffix("s")))
        self.note.setText(remark)
        if wanted := self.wanted:
            self.wanted = ()
            number = next((n for n in range(len(boxes)) if words(n) == wanted), None)
            self.table.select(number)
            self._light(number)

    def _light(self, number: int | None) -> None:
        if self.boxes:
            self._heatmaps[0].outline(self.boxes, None if number is None else self.boxes[number])

    def _list_kinds(self, menu: QMenu) -> None:
        for kind, title in KINDS.items():
            add_item(menu, title, partial(self.set_kind, kind), chosen=kind == self.kind)
