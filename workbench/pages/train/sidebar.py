"""What is trained, and how: the corpus, the stages and the settings."""

from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from engine.decode.registry import DECODERS
from engine.project.project import Project
from engine.project.settings import Settings
from workbench.pages.train.settings_form import SettingsForm
from workbench.pages.train.stage_list import StageList
from workbench.widgets.cards import Card
from workbench.widgets.controls import (
    GAP,
    STRETCH,
    ElidedLabel,
    button,
    column,
    label,
    named,
    scrolling,
)
from workbench.widgets.keys import focusable
from workbench.window.state import State
from workbench.wording import counted

WIDTH = 300


class Sidebar(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._settings: Settings | None = None
        self._name = ElidedLabel()
        self._size = ElidedLabel(kind="caption")
        self.left_out = label(kind="warning", wrap=True)
        self.stages = StageList()
        self.ready = label(kind="caption", wrap=True)
        self.ready.setContentsMargins(0, 6, 12, 0)
        self.translate = button("Translate", lambda: state.go("Translate"), kind="link")
        self.form = SettingsForm()
        change = button("Change…", state.files.ask_for_corpus, kind="link")
        corpus = Card(
            "Corpus", column(self._name, self._size, self.left_out, gap=3), tools=(change,)
        )
        self._stage_area = named(focusable(_scrolling(self.stages)), "Stages")
        self._form_area = _scrolling(self.form)
        stages = Card("Stages", (self._stage_area, 1), self.ready, tools=(self.translate,))
        settings = Card("Settings", (self._form_area, 1))
        for card in (corpus, stages, settings):
            card.body.setSpacing(4)
            card.body.setContentsMargins(16, 10, 4, 12)  # the scroll bars stand in the margin
        self._cards = column(corpus, (stages, 1), settings, gap=GAP)
        self.setLayout(self._cards)
        self.setFixedWidth(WIDTH)
        self._form_area.setMinimumHeight(self.form.sizeHint().height())
        self.form.more.turned.connect(self._fit_form)
        self.stages.reached.connect(lambda y: self._stage_area.ensureVisible(0, y, 0, 40))

    def edited_project(self) -> Project:
        project = self._state.project
        assert project
        settings = self.form.applied_to(project.settings)
        return project if settings == project.settings else project.changed(settings)

    def refresh(self, project: Project) -> None:
        overview = self._state.overview
        self._name.setText(overview.name)
        languages = " → ".join(overview.languages)
        self._size.setText(f"{counted(overview.pairs, 'pair')}  ·  {languages}")
        titles = [DECODERS[name].title for name in project.decoders]
        every = len(titles) == len(DECODERS)
        self.ready.setText("Every decoder is ready" if every else f"Ready: {', '.join(titles)}")
        self.ready.setVisible(bool(titles))
        self.translate.setVisible(bool(titles))
        if project.settings != self._settings:
            self._settings = project.settings
            self.form.load(project.settings)
        if project.has("corpus"):
            self._state.jobs.start(self, lambda: _left_out(project), self._show_left_out)
        else:
            self._state.jobs.cancel(self)
            self._show_left_out("")

    def _fit_form(self, unfolded: bool) -> None:
        self._cards.setStretch(2, 2 if unfolded else 0)

    def _show_left_out(self, text: str) -> None:
        self.left_out.setText(f"Left out: {text}")
        self.left_out.setVisible(bool(text))


def _scrolling(content: QWidget) -> QScrollArea:
    content.setFixedWidth(WIDTH - 36)
    area = scrolling(column(content, STRETCH, gap=0))
    area.setMinimumHeight(50)
    area.setSizePolicy(
        QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored
    )  # takes what is left
    return area


def _left_out(project: Project) -> str:
    counts = {reason: int(flags.sum()) for reason, flags in project["left_out"].items()}
    return ", ".join(
        f"{count:,} {reason.replace('_', ' ')}" for reason, count in counts.items() if count
    )
