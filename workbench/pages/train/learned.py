"""What training has produced so far, as the views show it."""

from dataclasses import dataclass, field

from engine.align.em import FinishedPass
from engine.align.model import AlignmentModel
from engine.core.jobs import Progress
from engine.decode.registry import DECODERS
from engine.decode.tuning.loop import TuningRound
from engine.project.project import Project
from engine.project.training.pipeline import STAGES
from workbench.pages.alignments import MODEL_STAGES, model_of


def tuning_stages() -> dict[str, str]:
    """Each with the title of its decoder."""
    titles = {f"{name}_weights": decoder.title for name, decoder in DECODERS.items()}
    return {stage: title for stage, title in titles.items() if stage in STAGES}


@dataclass
class Learned:
    """By stage: its result if it is done, or its latest milestone while it runs."""

    models: dict[str, AlignmentModel] = field(default_factory=dict)
    bleu: dict[str, list[float]] = field(default_factory=dict)  # by round of tuning, from 0

    @classmethod
    def stored_in(cls, project: Project) -> Learned:
        """On a worker."""
        return cls(
            {stage: model_of(project, stage) for stage in MODEL_STAGES if project.has(stage)},
            {stage: [*project[stage].curve] for stage in tuning_stages() if project.has(stage)},
        )

    def __or__(self, later: Learned) -> Learned:
        return Learned(self.models | later.models, self.bleu | later.bleu)

    def valid_for(self, project: Project) -> Learned:
        return Learned(
            {stage: model for stage, model in self.models.items() if project.has(stage)},
            {stage: curve for stage, curve in self.bleu.items() if project.has(stage)},
        )

    def note(self, progress: Progress) -> bool:
        """Take in a record of training, and say whether it held anything new."""
        stage, milestone = progress.stage or "", progress.milestone
        if isinstance(milestone, FinishedPass) and stage in MODEL_STAGES:
            self.models[stage] = milestone.model
        elif isinstance(milestone, TuningRound):
            self.bleu[stage] = [*self.bleu.get(stage, [])[: milestone.number], milestone.bleu]
        else:
            return False
        return True
