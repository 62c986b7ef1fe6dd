"""A preview is a promise, and no remedy leads in a circle, for seeded rulings on seeded play."""

import random
import re
import shlex
from contextlib import closing

import pytest

from cli.journal.script import read_line
from cli.render.lines import plain
from cli.render.preview import brief_lines, consequences_json, hidden_lines
from ledger import Batch, Refusal, Uphold
from ledger.model.events import Throw
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import MomentNoted
from ledger.rulings.events import PlayCorrected
from projections import consequences, unsettled
from projections.rulings.hidden_throws import hidden_preview
from projections.wording.facts import corrections_made
from tests.domain.test_state_machine import PARTS, Evening
from tests.support import random_play as moves
from tests.support.model import Model
from tests.support.reached import TIMES, Reached

CAMPAIGNS, PLAYS, RULINGS = 6, 70, 70
LEAST = {
    **dict.fromkeys(("shown", "loose end", "refused"), 30),
    **dict.fromkeys(("hidden", "a remedy followed", "settled", "returns"), 12),
    **dict.fromkeys(("another choice", "closes a dispute", "hidden, with other facts"), 4),
    **dict.fromkeys(("outcomes differ", "moved together", "a dispute outlasts settling"), 2),
}


def effects_of(result):
    return consequences_json(consequences(result)) | {"choices": []}


def facts_of(result):
    return [(each.number, each.event, each.after, each.on) for each in result.entries]


class Rulings(Evening):
    def any_ruling(self, chance):
        model = self.model
        standing = [n for n in model.order if n not in model.down and model.kinds[n] not in PARTS]
        throws = [n for n in standing if model.kinds[n] in ("roll", "death", "challenge")]
        fatal = [model.facts[n]["miss"] or n for n in standing if model.kinds[n] == "death"]
        number = chance.choice(chance.choice([standing, throws, fatal]) or standing)
        if chance.random() < 0.2:
            self.run(f"dispute {number} --reason Why")
        then = Model(self.events, stop_before=number)
        late = moves.any_play(chance, then)[0]
        return chance.choice(
            [
                f"undo {number}",
                f"undo {number}",
                "redo",
                "redo",
                f"correct {number} {moves.any_correction(chance, then, number)}",
                f"correct {number} --reroll",
                f"correct {number} --reroll --text Again",
                f"move {number} --after {chance.choice(standing)}",
                f"{late} --after {model.order[max(model.order.index(number) - 1, 0)]}",
                f"{late.partition(' --dice')[0]} --after {number}",
            ]
        )

    def give(self, command, chance):
        before = self.model
        try:
            preview = self.campaign.preview(command)
        except Refusal as refusal:
            self.reached.note("refused")
            self.follow(command, refusal, [command])
            return
        if preview.hides_dice:
            self.keeps_a_hidden_promise(preview)
        else:
            if others := [each for each in consequences(preview).remedies if not each.previewed]:
                choice = chance.choice(others)
                preview = self.campaign.preview(choice.command)
                assert preview.change.after.table == choice.change.after.table
                assert [e.by for e in preview.entries] == [e.by for e in choice.change.entries]
                self.reached.note("another choice")
            self.keeps_its_promise(preview, before)

    def keeps_its_promise(self, preview, before):
        promised, said = effects_of(preview), self.in_brief(preview)
        disputed = set(self.campaign.history().table.open_disputes)
        stored = self.campaign.confirm(preview)
        self.look()
        assert (facts_of(stored), effects_of(stored)) == (facts_of(preview), promised)
        assert promised["falls"] == sorted(self.model.down - before.down)
        assert promised["returns"] == sorted(before.down - self.model.down)
        newly_loose = self.model.loose - before.loose - stored.history.table.accepted.keys()
        assert newly_loose <= set(promised["loose_ends"])
        closed = disputed - set(self.campaign.history().table.open_disputes)
        assert promised["closed_disputes"] == sorted(closed)
        assert not closed or f"closes the dispute about @{min(closed)} " in said
        met = {"loose end": promised["loose_ends"], "returns": promised["returns"]}
        self.reached.note("shown", *(case for case, found in met.items() if found))
        self.reached.note(*["closes a dispute"] if closed else [])

    def in_brief(self, preview):
        return " ".join(map(plain, brief_lines(consequences(preview))))

    def keeps_a_hidden_promise(self, preview):
        assert not preview.entries
        hidden = hidden_preview(preview.hidden)
        said = " ".join(map(plain, hidden_lines(hidden)))
        outcomes = {name: consequences_json(each) for name, each in hidden.effects}
        stored = self.campaign.confirm(preview)
        self.look()
        first = stored.entries[0]
        throw = first.event.play if isinstance(first.event, PlayCorrected) else first.event
        assert isinstance(throw, Throw)
        assert effects_of(stored) == outcomes[outcome_of(throw)]
        for changed in corrections_made(stored.history, first):
            if changed.fact not in ("dice", "gm dice", "outcome"):
                assert changed.text in said
                self.reached.note("hidden, with other facts")
        for number in effects_of(stored)["falls"][:1]:
            assert re.search(r"Falls: @\d", said), number
        for entry in stored.entries:
            if isinstance(entry.event, MomentNoted):
                assert f'noted the moment "{entry.event.text}"' in said
        without_old_dice = re.sub(r"rolled [\d ]+→", "", said)
        assert not re.search(r"rolled \d", without_old_dice)
        self.reached.note("hidden")
        if len({str(each) for each in outcomes.values()}) > 1:
            self.reached.note("outcomes differ")

    def follow(self, refused, refusal, path):
        """Each remedy is taken, or refused for another cause, and never comes round again."""
        for remedy in refusal.remedies:
            if remedy.needs:
                continue
            assert remedy.command not in path, [*path, remedy.command]
            self.reached.note("a remedy followed")
            if again := self.refusal_of(remedy.command):
                assert len(path) < 6, path
                self.follow(remedy.command, again, [*path, remedy.command])
            elif not isinstance(remedy.command, type(refused) | Uphold):  # It should clear the way.
                self.is_cleared(remedy.command, refused, refusal)
            elif getattr(remedy.command, "with_effects", False):
                self.reached.note("moved together")

    def is_cleared(self, first, then, refusal):
        again = self.refusal_of(Batch([first, then]))
        assert again is None or again.cause != refusal.cause, (first, then)

    def refusal_of(self, command):
        try:
            self.campaign.preview(command)
        except Refusal as refusal:
            return refusal
        return None

    def settle_one(self, chance):
        history = self.campaign.history()
        questions = [each for each in unsettled(history) if each.kind == "loose_ends"]
        if not questions:
            return
        question = chance.choice(questions)
        if chance.random() < 0.3:
            self.run(f"dispute {question.events[0]} --reason Why")
            self.reached.note("a dispute outlasts settling")
        disputed = set(self.campaign.history().table.open_disputes)
        table = self.campaign.execute(question.remedies[0].command).history.table
        assert set(table.open_disputes) == disputed
        assert table.loose_ends.keys().isdisjoint(question.events)
        self.look()
        self.reached.note("settled")


@pytest.mark.long
def test_what_is_stored_is_what_was_previewed(tmp_path):
    reached = Reached()
    for seed in range(CAMPAIGNS * TIMES):
        chance = random.Random(seed)
        with closing(Rulings(tmp_path / f"{seed}.db", Reached())) as table:
            try:
                for _ in range(PLAYS):
                    table.play_once(chance)
                table.reached = reached
                for _ in range(RULINGS):
                    line = table.any_ruling(chance)
                    table.lines.append(line)
                    table.give(read_line(shlex.split(line))[0], chance)
                    if chance.random() < 0.1:
                        table.settle_one(chance)
            except Exception as error:
                error.add_note("\n".join([f"Seed {seed}, after these commands:", *table.lines]))
                raise
    reached.must_include(LEAST)
