"""Two or three copies diverge, rule on the same few events, and merge in every direction."""

from itertools import combinations, permutations
from random import Random

from cli.render.command_lines import command_line
from cli.render.results import answer_to
from ledger import Merge
from ledger.merging.obstacles import CannotMerge
from ledger.model.errors import ChoiceNeeded
from ledger.proof.receipts import read_receipts, receipt_for
from ledger.proof.verdicts import judge_receipt
from ledger.proof.verification import verifying
from projections import compare
from tests.support.copies import lines
from tests.support.copies.copy import first_copy
from tests.support.copies.repairs import damage_and_repair

MOST_ROUNDS_TO_REST = 4


class Simulation:
    def __init__(self, seed, folder, reached, home=None):
        self.seed, self.chance, self.reached = seed, Random(seed), reached
        self.featured = lines.RULINGS[seed % len(lines.RULINGS)]
        """The kind of ruling that every copy tries first."""
        self.copies = [first_copy(folder, home)]
        self.transcript = self.copies[0].transcript
        self.players = []
        """The copies in which there is new play. With two, the order may rightly differ."""

    def run(self):
        try:
            self._open()
            for _ in range(self.chance.randint(1, 2)):
                self._diverge()
                self._meet()
            self._come_to_rest()
        except BaseException as failure:
            failure.add_note(f"Seed {self.seed}. To repeat it by hand:\n{self.transcript}")
            raise
        finally:
            for copy in self.copies:
                copy.campaign.close()

    def _open(self):
        chance, (first,) = self.chance, self.copies
        for line in lines.opening(chance, lambda: first.model):
            first.run(line)
        numbers = lines.few_events(chance, first.model, self.featured)
        self.disputed = [first.label(number) for number in numbers]
        for line in lines.groundwork(self.featured, numbers[0]):
            first.run(line)
        if chance.random() < 0.25:
            self._rule(first, chance)
        self._fork()

    def _fork(self):
        chance, (first,) = self.chance, self.copies
        self.copies += map(first.forked, chance.choice([["b.db"], ["b.db"], ["b.db", "c.db"]]))
        self.players = chance.sample(self.copies, chance.choice([0, 1, 1, 2]))

    def _diverge(self):
        """Every copy does something that the others have not seen."""
        chance, done = self.chance, []
        alike = chance.choice([None, None, chance.getrandbits(32)])
        for copy in self.copies:
            own = [self._rule(copy, Random(alike) if alike else chance, self.featured)]
            own += (self._rule(copy, chance) for _ in range(chance.randint(0, 2)))
            if copy in self.players:
                self._play(copy)
            copy.receipts.add(_receipt(copy))
            done.append(set(own))
        both = {kind for one, other in combinations(done, 2) for kind in one & other if kind}
        self.reached.note(*(f"{kind} on both sides" for kind in both))
        if chance.random() < 0.25:
            pair = chance.sample(self.copies, 2)
            receipts = [_receipt(copy) for copy in pair]
            damage_and_repair(*pair, receipts, Random(chance.getrandbits(32)), self.reached)

    def _rule(self, copy, chance, wanted=None):
        """Try until a ruling is stored, and give its kind."""
        numbers = [copy.number(label) for label in self.disputed]
        for attempt in range(10):
            number = chance.choice(numbers)
            kinds = lines.kinds_for(copy.model, number)
            if attempt < 6 and wanted and wanted not in kinds:
                continue
            kind = wanted if wanted and attempt < 6 else chance.choice(kinds)
            if copy.run(lines.ruling(chance, copy, kind, number, numbers)):
                return kind
        return None

    def _play(self, copy):
        chance = self.chance
        for _ in range(chance.randint(1, 4)):
            number = copy.number(chance.choice(self.disputed))
            late = chance.random() < 0.4 and number not in copy.model.down
            line = lines.late_play(chance, copy, number) if late else None
            if result := copy.run(line or lines.any_play(chance, copy.model)):
                self.reached.note("late entry" if late else result.entries[0].event.TAG)

    def _meet(self):
        one, other = self.chance.sample(self.copies, 2)
        if self.chance.random() < 0.25:
            # Their letters cross: each merges what the other sent before either had merged.
            sent = one.forked("sent.db")
            self._merge(one, other)
            self._merge(other, sent)
            sent.campaign.close()
            self.reached.note("merges that crossed")
        elif (foreseen := self._merge(one, other)) and self.chance.random() < 0.7:
            self._merge_back(other, one, foreseen)

    def _merge_back(self, ours, theirs, foreseen):
        """What the first merge said of the way back must come true."""
        try:
            self._stored(ours, theirs, None)
        except CannotMerge:
            assert foreseen["cannot_merge_back"]
            self.reached.note("merge back refused, as foreseen")
        else:
            assert not foreseen["cannot_merge_back"]
            assert set(foreseen["differing_sheets"]) == _differing(theirs, ours)

    def _merge(self, ours, theirs):
        """Merge as a GM would, who follows the advice. Gives the JSON, unless none helped."""
        prefer = None
        for _ in range(6):
            obstacle = compare(ours.path, theirs.path).obstacle
            try:
                answer = self._stored(ours, theirs, prefer)
            except ChoiceNeeded:
                prefer = self.chance.choice(["ours", "theirs"])
            except CannotMerge as refusal:
                self.reached.note("impossible story")
                assert obstacle or prefer
                if not _follow(refusal, ours, theirs):
                    break
            else:
                assert not obstacle
                return answer
        return None

    def _stored(self, ours, theirs, prefer):
        before, untouched = ours.events, theirs.path.read_bytes()
        command = Merge(theirs.path, prefer)
        winner = ours if prefer == "ours" else theirs
        wanted = winner.corrected() if prefer else {}
        result = ours.campaign.execute(command, confirmed=True)
        self.transcript.command(
            f"moth merge {theirs.name} --yes --ledger {ours.name}"
            + (f" --prefer {prefer}" if prefer else "")
        )
        ours.look()
        answer = answer_to(result).json
        assert (ours.events[: len(before)], theirs.path.read_bytes()) == (before, untouched)
        assert set(result.history.table.left_out) == ours.model.down
        for label in map(ours.label, answer["conflicts"]):
            if label in wanted:  # The preferred copy's version is the one that holds.
                assert ours.corrected()[label] == wanted[label]
        self._count(answer, result)
        ours.receipts |= theirs.receipts
        if result.entries:
            self._audit(ours)
        return answer

    def _count(self, answer, result):
        self.reached.note(f"{answer['relation']} merge", *("twin" for _ in answer["twins"]))
        if answer["conflicts"]:
            self.reached.note("conflict")
        if result.entries and answer["relation"] in ("same", "ahead"):
            self.reached.note("merge for the originals alone")
        if answer["narrations"]:
            self.reached.note("two narrations")

    def _come_to_rest(self):
        for _ in range(MOST_ROUNDS_TO_REST):
            answers = [self._merge(*pair) for pair in permutations(self.copies, 2)]
            if None in answers:
                self.reached.note("no way through")
                return
            if not any(answer["events"] for answer in answers):
                break
        else:
            raise AssertionError("Merging to and fro does not come to rest.")
        for copy in self.copies:
            self._audit(copy)
        for one, other in combinations(self.copies, 2):
            self._agree(one, other)

    def _audit(self, copy):
        """Gives what it says of the seals."""
        taken = [event["merged"]["hash"] for event in copy.events if "merged" in event]
        assert len(taken) == len(set(taken))
        with verifying(copy.path) as verified:
            verified.must_pass()
            for receipt in read_receipts(copy.receipts).receipts:
                assert judge_receipt(verified, receipt).verdict in ("matches", "merged"), receipt
            return verified.seals.reports

    def _agree(self, one, other):
        """Copies that hold the same events agree, or else `compare` says how they do not."""
        found, differing = compare(one.path, other.path), _differing(one, other)
        assert found.relation == "same"
        named = {found.go_on_with, compare(other.path, one.path).go_on_with}
        assert named == ({None} if found.one_chain else {"ours", "theirs"})
        assert one.facts() == other.facts()
        if len(self.players) < 2:
            assert one.story() == other.story()
            assert not differing
        assert set(found.differing_sheets) == differing
        open_in_one_only = one.disputes() ^ other.disputes()
        assert set(map(one.label, found.differing_disputes)) == open_in_one_only
        assert found.same_story == (one.story() == other.story())
        self.reached.note("sheets that rightly differ" if differing else "the same sheets")
        if open_in_one_only:
            self.reached.note("disputes that differ")


def _differing(one, other):
    ours, theirs = one.sheets(), other.sheets()
    return {sheet.name for label, sheet in ours.items() if sheet != theirs.get(label)}


def _receipt(copy):
    """Given after play or a ruling. One from a copy's own merge is not owed a match elsewhere."""
    own = (e for e in copy.events if e["type"] != "merge" and "merged" not in e)
    number = max(event["number"] for event in own)
    identity = copy.events[0]["facts"]["identity"]
    return str(receipt_for(copy.campaign.store, identity, number))


def _follow(refusal, ours, theirs):
    """Make a ruling that the refusal advises."""
    for copy, remedies in ((theirs, refusal.there), (ours, refusal.remedies)):
        for remedy in remedies:
            if not remedy.needs and copy.run(command_line(remedy.command).removeprefix("moth ")):
                return True
    return False
