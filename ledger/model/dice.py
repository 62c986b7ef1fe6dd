"""Six-sided dice, and where they came from."""

import random
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple, cast

from attrs import field, frozen

from ledger.model.errors import Refusal
from ledger.model.facts import Amount, Since
from ledger.model.whole_numbers import is_whole_number

SIDES = 6
FACES = range(1, SIDES + 1)
MOST_DICE = 10_000


class DiceSource(StrEnum):
    ROLLED = "rolled"
    ENTERED = "entered"
    HIGHEST = "highest"


@frozen
class Proof:
    """What the faces of a sealed throw follow from."""

    SINCE_FORMAT: ClassVar = 3
    anchor: str
    index: Amount
    link: str
    word: str


@frozen
class Dice:
    faces: tuple[Amount, ...]
    source: DiceSource
    unseen: Amount = 0
    """Dice that were thrown but not written down, beside the highest."""
    proof: Annotated[Proof | None, Since(3)] = field(default=None, repr=False)
    highest: int = field(init=False, eq=False, repr=False)
    count: int = field(init=False, eq=False, repr=False)

    @highest.default
    def _highest(self) -> int:
        return max(self.faces, default=0)

    @count.default
    def _count(self) -> int:
        return len(self.faces) + self.unseen

    def __attrs_post_init__(self) -> None:
        if self.count > MOST_DICE:
            raise Refusal(f"That is {self.count:,} dice.", f"A throw has at most {MOST_DICE:,}.")
        for face in self.faces:
            if face not in FACES:
                raise Refusal(f"A die cannot show {face}.", "Enter each die as a number, 1 to 6.")
        only_highest = self.source is DiceSource.HIGHEST
        if self.unseen < 0 or (len(self.faces) != 1 if only_highest else self.unseen):
            raise Refusal("These dice are neither all known nor one highest.", "Enter them again.")
        if self.proof and not (self.source is DiceSource.ROLLED and self.faces):
            raise Refusal("Only dice that the product threw have a proof.", "Enter them again.")


class Pool(NamedTuple):
    """Dice for the product to throw."""

    size: int
    for_the_gm: bool = False
    word: str = ""


Roller = Callable[[Pool], Dice]
"""It is passed in, so that rules and replay never touch chance."""


def rolled(faces: Iterable[int], proof: Proof | None = None) -> Dice:
    return Dice(tuple(faces), DiceSource.ROLLED, proof=proof)


def entered(faces: Iterable[int]) -> Dice:
    return Dice(tuple(faces), DiceSource.ENTERED)


def highest_only(face: int) -> Dice:
    return Dice((face,), DiceSource.HIGHEST)


def as_thrown(given: Dice, due: int) -> Dice:
    """The table's dice. If it gave only the highest, the others are taken to have been thrown."""
    if given.source is DiceSource.HIGHEST:
        return Dice(given.faces, DiceSource.HIGHEST, unseen=max(due - 1, 0))
    # A proof holds only for the throw that it was made for.
    return rolled(given.faces) if given.proof else given


def fair_roller(chance: random.Random | None = None) -> Roller:
    """Fair dice, from the operating system's randomness unless a generator is given."""
    source = chance or random.SystemRandom()
    return lambda pool: rolled(source.randrange(SIDES) + 1 for _ in range(pool.size))


def as_dice(dice: Dice | Iterable[int] | None) -> Dice | None:
    """What is no list of faces is left to be refused on execution, with its field's name."""
    if not isinstance(dice, Iterable):
        return dice
    faces = tuple(dice)
    if all(map(is_whole_number, faces)):
        return entered(map(int, faces))
    return cast(Dice, dice if isinstance(dice, str) else faces)
