"""Properties 12 to 15: copies that play, rule and merge in any direction."""

import shutil
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from ledger import Merge, Refusal
from ledger.merging.obstacles import CannotMerge
from ledger.receipts import read_receipts
from ledger.verification import checked_receipt, verifying
from ledger.vouching import vouching
from projections import compare
from tests.domain.test_state_machine import Evening, seeds
from tests.support import random_play
from tests.support.helpers import SOAK
from tests.support.model import Model


def a_ruling(chance, copy, number):
    model, other = copy.model, copy.pick(chance)
    lines = [f"undo {number}", f"undo {number} --keep-rebirth", f"undo --since {other}", "redo"]
    lines += [
        f"redo {number}",
        f"dispute {number} --reason Why",
        f"uphold {number}",
        "uphold --all",
    ]
    lines += [f"move {number} --after {max(1, number + chance.randint(-6, 6))}"] * 2
    lines += [f"session --after {other}", f"note Late --after {other}", f"narrate {number} So"]
    if number not in model.down:
        then = Model(copy.events, stop_before=number)
        change = random_play.any_correction(chance, then, number)
        lines += [f"correct {number} {change} {flag}" for flag in ("", "", "", "--keep-rebirth")]
        lines += [f"{random_play.any_play(chance, then)[0]} --after {number - 1 or 1}"] * 2
        lines += [f"correct {number} --character @{who} --all --as-played" for who in model.sheets][
            :2
        ]
    return chance.choice(lines)


def fresh_copy(source):
    copy = Evening()
    shutil.copyfile(source.path, copy.path)
    copy.look()
    return copy


def rulings_of(copy):
    """What must agree once two copies hold the same events, whatever their order."""
    model = copy.model
    facts = (model.facts[number] for number in model.order)
    dice = Counter(str((each.get("dice"), each.get("target"))) for each in facts)
    return len(model.order), len(model.undone), len(model.kept), dice


def unnumbered(copy):
    return {
        sheet.name: (
            *(sheet.alive, sheet.retired, sheet.deaths, sheet.tokens, sheet.skills),
            [(each.text, each.dice) for each in sheet.defining_moments],
            [(each.text, each.outcome) for each in sheet.moments],
            len(sheet.opportunities),
            len(sheet.loose_ends),
        )
        for sheet in copy.sheets().values()
    }


class Copies(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.copies = [Evening()]
        self.receipts = {}

    def teardown(self):
        for copy in self.copies:
            copy.teardown()

    @initialize(chance=seeds, more=st.integers(1, 2))
    def begin(self, chance, more):
        self.copies[0].begin(chance)
        self.shared = len(self.copies[0].events)
        self.copies += [fresh_copy(self.copies[0]) for _ in range(more)]
        self.receipts = {copy: set() for copy in self.copies}

    @rule(chance=seeds)
    def play(self, chance):
        copy = chance.choice(self.copies)
        for _ in range(3):
            copy.play_once(chance)

    @rule(chance=seeds)
    def rule_in_one(self, chance):
        copy = chance.choice(self.copies)
        for _ in range(2):
            copy.run(a_ruling(chance, copy, copy.pick(chance)))

    @rule(chance=seeds, alike=st.booleans())
    def rule_on_one_event_in_two(self, chance, alike):
        one, two = chance.sample(self.copies, 2)
        shared = [n for n in one.model.order if n <= self.shared]
        throws = [n for n in shared if one.model.kinds[n] in ("roll", "death", "moment")]
        number = chance.choice(chance.choice([shared, throws or shared]))
        for copy in (one, two):
            for line in (a_ruling(chance, copy, number) for _ in range(10)):
                if f" {number} " in f"{line} " and copy.run(line):
                    break
            if alike and copy is one:
                two.run(line)
        self.merged(one, two, chance.choice(["ours", "theirs"]))

    @rule(chance=seeds, back=st.booleans())
    def merge(self, chance, back):
        ours, theirs = chance.sample(self.copies, 2)
        self.merged(ours, theirs, chance.choice(["ours", "theirs"]))
        if back:
            self.merged(
                theirs, ours, None if not compare(theirs.path, ours.path).only_ours else "ours"
            )

    @rule(chance=seeds)
    def different_characters_give_the_same_sheets_either_way(self, chance):
        """Property 14."""
        source = chance.choice(self.copies)
        sides = [fresh_copy(source) for _ in range(4)]
        try:
            for parity, side in enumerate(sides[:2]):
                own = list(side.model.sheets)[parity::2]
                for _ in range(12):
                    line, kind, facts = random_play.any_play(chance, side.model)
                    cast = {facts.get("character"), *facts.get("helpers", ())}
                    shared = kind in ("join", "rule", "trigger") or "name" in facts
                    if not shared and cast.issubset(own):
                        side.run(line)
                shutil.copyfile(side.path, sides[parity + 2].path)
            for ours, theirs in ((sides[0], sides[3]), (sides[1], sides[2])):
                result = ours.campaign.execute(Merge(theirs.path), confirmed=True)
                assert result.change.loosened == []
            assert unnumbered(sides[0]) == unnumbered(sides[1])
        finally:
            for side in sides:
                side.teardown()

    def merged(self, ours, theirs, prefer):
        for copy in (ours, theirs):
            self.receipts[copy].add(str(checked_receipt(copy.path, len(copy.events))))
        for _ in range(4):
            before, untouched = ours.events, theirs.path.read_bytes()
            try:
                result = ours.campaign.execute(Merge(theirs.path, prefer), confirmed=True)
                break
            except CannotMerge as refusal:
                if not self.follow(refusal, ours, theirs):
                    return
                prefer = prefer or "ours"
        else:
            return
        ours.look()
        assert (ours.events[: len(before)], theirs.path.read_bytes()) == (before, untouched)
        ours.the_ledger_agrees_with_the_model_and_with_a_plain_replay()
        # Property 12.
        taken = Counter(event["merged"]["hash"] for event in ours.events if "merged" in event)
        assert set(taken.values()) <= {1}
        assert not ours.campaign.execute(Merge(theirs.path), confirmed=True).entries
        if compare(ours.path, theirs.path).relation == "same":
            assert rulings_of(ours) == rulings_of(theirs)
        self.receipts[ours] |= self.receipts[theirs] if result.entries else set()
        with verifying(ours.path) as verified:
            verified.must_pass()  # Property 15.
            for receipt in self.receipts[ours]:  # Property 13.
                (given,) = read_receipts([receipt]).receipts
                assert vouching(verified, given).verdict in ("matches", "merged")

    def follow(self, refusal, ours, theirs):
        """Make a ruling that the refusal advises."""
        for copy, remedies in ((theirs, refusal.there), (ours, refusal.remedies)):
            for remedy in (each for each in remedies if not each.needs):
                try:
                    copy.campaign.execute(remedy.command, confirmed=True)
                except Refusal:
                    continue
                copy.look()
                return True
        return False


TestEverySequenceOfMerges = Copies.TestCase
TestEverySequenceOfMerges.settings = settings(
    max_examples=100 if SOAK else 4, stateful_step_count=20
)
