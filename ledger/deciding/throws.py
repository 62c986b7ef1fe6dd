"""The product's throws in one draft."""

from collections.abc import Callable

from attrs import Factory, define

from ledger.model.commands import Command, Remedy
from ledger.model.dice import Dice, Pool, Roller
from ledger.model.errors import Refusal
from ledger.model.facts import with_facts
from ledger.sealing.commands import word_of


@define
class Throws:
    roller: Roller
    sealed: bool = False
    must_allow: Callable[[int], None] | None = None
    """Refuses unless the seal can make so many throws."""
    step: str = ""
    """Where in a batch the draft is, such as "line 4"."""
    steps: int = 0
    made: list[str] = Factory(list)
    """The step of each."""
    dice: list[Dice] = Factory(list)

    def begin(self, step: str) -> None:
        self.step = step
        self.steps += 1

    def make(self, pool: Pool) -> Dice:
        if self.must_allow:
            self.must_allow(len(self.made) + 1)
        dice = self.roller(pool)
        self.made.append(self.step)
        self.dice.append(dice)
        return dice

    def must_have_used_its_word(self, command: Command, made_before: int) -> None:
        """Whoever gave a word must not be left to think that it counted."""
        if not word_of(command) or (self.sealed and len(self.made) > made_before):
            return
        why = "the product throws no dice here" if self.sealed else "these dice are not sealed"
        raise Refusal(
            f"No sealed throw would use the word, since {why}.",
            "Leave the word out." if self.sealed else "Seal the dice first, or leave the word out.",
            [Remedy("Go on without a word", with_facts(command, word=""))],
            "word",
        )
