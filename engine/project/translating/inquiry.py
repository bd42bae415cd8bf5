"""Looking into a translation: what the search was really asked, and its other answers."""

from collections.abc import Sequence

from engine.core.jobs import Job
from engine.decode.translation import Decoder, Source, Translation
from engine.project.project import Project
from engine.project.translating.translator import Translator


class Inquiry(Translator):
    """A translator of ordinary text. Each of `preferred` stands in for the search's own result."""

    def __init__(self, project: Project, decoder: str, preferred: Sequence[Translation] = ()):
        super().__init__(project, decoder, raw=True)
        self._preferred = {tuple(translation.source): translation for translation in preferred}
        self._asked: list[tuple[Decoder, Source]] = []

    def question(self, sentence: str) -> Job[tuple[Decoder, Source] | None]:
        """The decoder and its input, after terms, corrections and rules. None if none was asked."""
        self._asked = []
        yield from self.document(sentence)
        return next(iter(self._asked), None)

    def _search(self, decoder: Decoder, sources: Sequence[Source]) -> Job[list[Translation]]:
        self._asked += [(decoder, source) for source in sources[:1]]
        found = yield from super()._search(decoder, sources)
        return [self._preferred.get(tuple(own.source), own) for own in found]
