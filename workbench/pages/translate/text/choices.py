"""What the user has chosen in place of the decoder's own words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.decode.translation import Offer, Translation
from workbench.pages.translate.bench import Focus
from workbench.pages.translate.drafts import Pick


@dataclass(frozen=True)
class Choices:
    picks: tuple[Pick, ...] = ()
    preferred: Mapping[int, Translation] = field(default_factory=dict)  # by sentence

    def __bool__(self) -> bool:
        return bool(self.picks or self.preferred)

    def with_pick(self, focus: Focus, offer: Offer) -> Choices:
        number = focus.number
        own = [old for at, old in self.picks if at == number]
        if number in self.preferred:  # the rest of that translation stays
            spots = (s for s in focus.draft.spots(number) if s.segment.start < s.segment.end)
            own = [Offer(s.segment.start, s.segment.end, tuple(s.words)) for s in spots]
        own = [old for old in own if old.end <= offer.start or offer.end <= old.start] + [offer]
        rest = self.without([number])
        return Choices((*rest.picks, *((number, each) for each in own)), rest.preferred)

    def with_preferred(self, number: int, translation: Translation) -> Choices:
        return Choices(self.without([number]).picks, {**self.preferred, number: translation})

    def without(self, numbers: Sequence[int]) -> Choices:
        return Choices(
            tuple(pick for pick in self.picks if pick[0] not in numbers),
            {n: own for n, own in self.preferred.items() if n not in numbers},
        )
