"""The same simulation with sealed dice: the audit lists only what has its honest cause."""

import shutil

from tests.support import random_play
from tests.support.copies.simulation import Simulation
from tests.support.sealing import proofs, sides_of
from tests.support.seeded import seed_dice

MACHINES = ("one machine", "several machines", "a synced home", "sealed after the fork")


class SealedSimulation(Simulation):
    def __init__(self, seed, folder, reached):
        seed_dice()
        super().__init__(seed, folder, reached, home=folder / "home")
        self.machines = MACHINES[seed % len(MACHINES)]

    def _fork(self):
        (first,) = self.copies
        self.reached.note(self.machines)
        if self.machines == "sealed after the fork":
            super()._fork()
            first.seal()
            return
        first.seal()
        self._throw(first)
        super()._fork()
        if self.machines == "one machine":
            return
        for copy in self.copies[1:]:
            copy.home = first.home.with_name(f"home-{copy.name}")
            self.transcript.command(f"# {copy.name} is elsewhere, with {self.machines}")
            if self.machines == "a synced home":
                shutil.copytree(first.home, copy.home)

    def _diverge(self):
        for copy in self.copies:
            if self.chance.random() < 0.1:
                copy.seal()
            if copy in self.players:
                self._throw(copy)
            self._roll_again(copy)
        super()._diverge()
        for copy in self.copies:
            self._audit(copy)

    def _throw(self, copy):
        for _ in range(3):
            line = random_play.products_throw(self.chance, self.chance.choice([2, 3]))
            self._with_a_word(copy, line)

    def _roll_again(self, copy):
        """One of the latest throws, which the other copies may roll again or reword too."""
        throws = [n for n in copy.model.order if sides_of(copy.events[n - 1])]
        number = self.chance.choice(throws[-2:])
        self._with_a_word(copy, f"correct {number} --reroll")
        if self.chance.random() < 0.3:
            copy.run(f"correct {number} --text Ran")

    def _with_a_word(self, copy, line):
        head, word = len(copy.events), self.chance.choice(["", "pike", "42"])
        result = copy.run(f"{line} --word '{word}'") or copy.run(line)
        if result is None:
            return
        event = copy.events[result.number - 1]
        thrown = [dice["proof"] for dice in sides_of(event).values() if "proof" in dice]
        cases = {
            "sealed again on another machine": result.number > head + 1,
            "with a word": any(proof["word"] for proof in thrown),
            "sealed reroll": thrown and event["type"] == "correct",
            "sealed death": len(thrown) == 2,
        }
        self.reached.note(*(case for case, met in cases.items() if met))

    def _audit(self, copy):
        seals = super()._audit(copy)
        honest = {"merged"}
        if self.machines == "a synced home":
            honest.add("reused")
        for seal in seals:
            for each in seal.irregular:
                # A copy that had no seal of its own yet may have thrown without one.
                is_anothers = each.why == "unsealed" and "merged" in copy.events[each.number - 1]
                is_unsealed_here = seal.merged and each.why == "unsealed"
                assert each.why in honest or is_anothers or is_unsealed_here, each
            self.reached.note(*{str(each.why) for each in seal.irregular})
            if seal.missing:
                self.reached.note("missing")
            if "merged" in copy.events[seal.number - 1]:
                self.reached.note("a merged seal")
        return seals

    def _agree(self, one, other):
        super()._agree(one, other)
        assert [seal.missing for seal in self._audit(one) if seal.missing] == []
        assert _links(one) == _links(other)
        self.reached.note("nothing missing at rest")


def _links(copy):
    return {proof["link"] for proof in proofs(copy.path)}
