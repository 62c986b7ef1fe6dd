"""What the story needs to know about any play, whatever its game."""

from typing import ClassVar


class PlayBase:
    __slots__ = ()

    TAG: ClassVar[str]
    """The stored name of the type. It never changes, even if the class is renamed."""

    @property
    def cause(self) -> int | None:
        """The event that this one falls with."""
        return None

    @property
    def owners(self) -> tuple[int, ...]:
        """The characters whose play this is. It falls when all of their joinings are down."""
        return ()

    @property
    def cast(self) -> tuple[int, ...]:
        """Every character that it concerns."""
        return self.owners


class CharacterPlayBase(PlayBase):
    """Play that belongs to one character."""

    __slots__ = ()

    character: int

    @property
    def owners(self) -> tuple[int, ...]:
        return (self.character,)
