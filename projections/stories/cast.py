"""Everyone in a chronicle, and their lives on one axis. A step is one passage of the story."""

from attrs import Factory, define, frozen

from ledger.model.state import Character


@frozen
class LifeSpan:
    life: int
    """Counted from the first, those on a paper sheet included. A retirement splits one in two."""
    start: int
    end: int
    ending: str
    """`death`, `retirement`, or `none` if it goes on."""
    how: str = ""
    outcome: str | None = None


@frozen
class CastMember:
    number: int
    name: str
    player: str
    archetype: str
    first_moment: str
    """The Defining Moment that they began with."""
    lives: list[LifeSpan]


@define
class LivesSoFar:
    """Follows one character's sheet."""

    spans: list[LifeSpan] = Factory(list)
    began: int | None = None
    """The step at which the present span began. There is none while they are dead or retired."""

    def follow(self, character: Character, step: int) -> None:
        """After any change but a death."""
        if character.alive and not character.retired:
            if self.began is None:
                self.began = step
        elif self.began is not None:
            self.spans.append(LifeSpan(character.deaths + 1, self.began, step, "retirement"))
            self.began = None

    def end(self, character: Character, step: int, how: str, outcome: str | None) -> None:
        """A ruling can leave a death standing in retirement. Its span then has no length."""
        start = step if self.began is None else self.began
        self.spans.append(LifeSpan(character.deaths, start, step, "death", how, outcome))
        self.began = None

    def member(self, character: Character, last_step: int) -> CastMember:
        spans = list(self.spans)
        if self.began is not None:
            spans.append(LifeSpan(character.deaths + 1, self.began, last_step, "none"))
        return CastMember(
            number=character.number,
            name=character.name,
            player=character.player,
            archetype=character.archetype,
            first_moment=next((each.text for each in character.defining.values()), ""),
            lives=spans,
        )
