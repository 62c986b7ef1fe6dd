"""The properties of history, for seeded sequences of every command, with snapshots on."""

import inspect
import io
import random
import shlex
from contextlib import closing, redirect_stdout

import pytest
from attrs import asdict, evolve

from cli.render.cells import as_csv
from cli.render.chronicle import chronicle_of
from cli.render.command_lines import command_line
from cli.render.keepsake import Keepsake
from cli.shell import registry
from cli.spreadsheet.columns import COLUMNS
from cli.spreadsheet.exporter import story_rows
from cli.spreadsheet.round_trip import try_import
from cli.terminal.invocation import Console, Invocation
from ledger.campaign import Campaign
from ledger.model.errors import Refusal
from ledger.model.events import Play
from ledger.model.mismatch import Condition
from ledger.model.state import Table
from ledger.replay.history import History
from ledger.rulings.decide.facts import take_back
from ledger.storage.codec import EVENT_TYPES
from ledger.storage.store import Store
from projections import audit
from projections.death_counts import deaths
from projections.log import Filter, Log
from projections.pools import pool
from projections.sheets import sheets
from projections.show import show
from projections.stories.timelines import timelines
from tests.support import chronicles
from tests.support import random_play as moves
from tests.support.helpers import bodies
from tests.support.model import Impossible, Model, story_order, thrown
from tests.support.reached import TIMES, Reached
from tests.support.sealing import naive_seals, on_machine, sides_of
from tests.support.seeded import seed_dice

PARTS = ("moment", "paper-defining", "paper-moment")
EVENINGS = 7
"""In a SOAK, twenty times as many."""
ROUNDS = 2
"""How often an evening takes each step, so that what a run reaches does not hang on luck."""
LEAST = {
    **dict.fromkeys(("roll", "moment", "undo", "redo", "refused"), 25),
    **dict.fromkeys(("challenge", "death", "rebirth", "correct", "late entry"), 12),
    **dict.fromkeys(("join", "edit", "rule", "session", "note", "dispute", "uphold"), 7),
    **dict.fromkeys(("move", "narration", "loose end", "fallen play returns", "round trip"), 6),
    **dict.fromkeys(("opportunity", "rest", "trigger", "keep", "reroll", "a death falls"), 3),
    **dict.fromkeys(("other play falls", "keep ends", "loose end mended", "given to another"), 2),
    **dict.fromkeys(("chapter", "footnote"), 20),
    "retry": 20,
    "thrown again": 6,
    **dict.fromkeys(("seal", "sealed throw", "with a word"), 12),
    **dict.fromkeys(("sealed death", "sealed reroll", "proof kept", "word refused"), 2),
    **dict.fromkeys(("recover", "paper-defining", "paper-moment"), 1),
}
"""Event types as they are stored, and what commands did to the story."""
NEVER_PLAYED = {"init", "gap", "merge", "prefer"}
TO_SIMULATE = (
    "A new kind needs a count in LEAST here, a line from any_play in tests/support/random_play.py, "
    "a method of Model in tests/support/model.py, and its form in ACTIONS in "
    "tests/support/evening/actions.py. The copies simulation takes its play from any_play, and its "
    "rulings from tests/support/copies/lines.py. `make kinds` runs none of these, so then run this "
    "file, test_copies_simulation.py and tests/frontends/test_evening.py."
)
STEPS = []


def step(method):
    STEPS.append(method)
    return method


def goes_back(chance):
    return chance.random() < 0.5


def possible(events):
    try:
        return Model(events)
    except Impossible:
        return None


class Evening:
    def __init__(self, path, reached):
        self.path, self.reached, self.lines = path, reached, []
        seed_dice()
        Campaign.create(self.path, "Test", by="gm").close()
        self.campaign = Campaign(Store.open(self.path), "gm", snapshot_every=8)
        self.seen = {}
        self.look()

    def close(self):
        self.campaign.close()

    def take_steps(self, chance):
        for _ in range(40):
            self.play_once(chance)
        for take in chance.sample(STEPS * ROUNDS, len(STEPS) * ROUNDS):
            take(self, chance)
            self.the_ledger_agrees_with_the_model_and_with_a_plain_replay()
            self.the_audit_accuses_nobody_and_counts_each_sealed_throw()
        self.show_agrees_with_the_audit_about_retries()

    def look(self):
        self.events = bodies(self.path)
        self.model = Model(self.events)

    def sheets(self, history=None):
        table = (history or self.campaign.history()).table
        return {sheet.number: sheet for sheet in sheets(table, table.characters.values())}

    def run(self, line):
        """Property 1: a command stores all of its events or none."""
        name, *arguments = shlex.split(line)
        before, model = self.events, self.model
        self.lines.append(line)
        try:
            with redirect_stdout(io.StringIO()):
                registry.run(Invocation(Console(self.campaign), by="gm", yes=True), name, arguments)
        except Refusal:
            assert bodies(self.path) == before
            self.reached.note("refused")
            return False
        self.look()
        assert self.events[: len(before)] == before
        assert {event["command"] for event in self.events[len(before) :]} == {len(before) + 1}
        self.seen[len(self.events)] = self.sheets()
        self.count(self.events[len(before) :], model)
        return True

    def count(self, stored, was):
        """What one command stored, and what that did to the story."""
        now, first = self.model, stored[0]
        named = {first["facts"].get("target"), *first["facts"].get("targets", ())}
        fallen = {now.kinds[n] for n in now.down - was.down - named}
        proofs = [dice["proof"] for dice in sides_of(first).values() if "proof" in dice]
        effects = {
            "late entry": first.get("after"),
            "a death falls": "death" in fallen,
            "other play falls": fallen - {"death", "rebirth", *PARTS},
            "fallen play returns": was.down - now.down - named,
            "keep": now.kept.keys() - was.kept.keys(),
            "keep ends": was.kept.keys() - now.kept.keys(),
            "loose end": now.loose - was.loose,
            "loose end mended": was.loose - now.loose - now.down,
            "reroll": first["facts"].get("rerolled"),
            "sealed throw": proofs and first["type"] != "correct",
            "with a word": any(proof["word"] for proof in proofs),
            "sealed death": len(proofs) == 2,
            "sealed reroll": proofs and first["facts"].get("rerolled"),
            "proof kept": proofs
            and first["type"] == "correct"
            and "rerolled" not in first["facts"],
        }
        self.reached.note(*(event["type"] for event in stored))
        self.reached.note(*(case for case, met in effects.items() if met))

    def with_event(self, kind, facts, after=None):
        number = len(self.events) + 1
        return [*self.events, {"number": number, "type": kind, "facts": facts, "after": after}]

    def pick(self, chance, standing=False):
        numbers = [n for n in self.model.order if not (standing and n in self.model.down)]
        return chance.choice(numbers[-6:] if chance.random() < 0.3 else numbers)

    def play_once(self, chance):
        line, kind, facts = moves.any_play(chance, self.model)
        number = len(self.events) + 1
        after = possible(self.with_event(kind, facts))
        loose = set(self.campaign.history().table.mismatches)
        assert self.run(line) == (after is not None and number not in after.loose), line
        if len(self.events) >= number:
            assert self.events[number - 1]["facts"] == facts
        # Property 6: plain play makes no loose end.
        assert set(self.campaign.history().table.mismatches) == loose

    @step
    def play(self, chance):
        for _ in range(6):
            self.play_once(chance)

    @step
    def play_as_played(self, chance):
        line, kind, _ = moves.any_play(chance, self.model)
        if kind in ("roll", "death", "challenge"):
            self.run(f"{line} --as-played")

    @step
    def undoing_the_latest_play_restores_every_sheet(self, chance):
        before = self.sheets()
        if self.run(moves.any_play(chance, self.model)[0]):
            assert self.run("undo")
            assert self.sheets() == before

    @step
    def undo(self, chance):
        number = self.pick(chance)
        model, before = self.model, self.sheets()
        allowed = model.kinds[number] not in ("init", *PARTS) and number not in model.undone
        allowed = allowed and possible(self.with_event("undo", {"targets": [number]}))
        assert self.run(f"undo {number}") == bool(allowed)
        if allowed:
            self.others_are_untouched(model, number, before)
        if allowed and goes_back(chance):
            assert self.run(f"redo {number}")
            assert self.sheets() == before

    @step
    def undo_since(self, chance):
        standing = [n for n in self.model.order if n not in self.model.down]
        number = chance.choice(standing[-8:])
        if self.run(f"undo --since {number}"):
            assert self.model.down >= set(standing[standing.index(number) :])
            assert not self.model.down & set(standing[: standing.index(number)])

    @step
    def undo_for(self, chance):
        who = chance.choice(list(self.model.sheets) or [1])
        if self.run(f"undo --for @{who}"):
            (target,) = self.events[-1]["facts"]["targets"]
            facts = self.model.facts[target]
            assert who in (target, facts.get("character"), *facts.get("characters", ()))

    @step
    def redo(self, chance):
        undos = self.campaign.history().table.undos
        if undos:
            undo = chance.choice(list(undos))
            allowed = possible(
                self.with_event(
                    "redo", {"undo": undo, "targets": self.model.facts[undo]["targets"]}
                )
            )
            assert self.run(f"redo {undos[undo][0]}") == bool(allowed)

    @step
    def the_order_of_undos_does_not_matter(self, chance):
        numbers, results = {self.pick(chance) for _ in range(3)}, []
        for order in (sorted(numbers), sorted(numbers, reverse=True)):
            struck = [number for number in order if self.run(f"undo {number}")]
            results.append((set(struck), self.sheets(), self.model.down))
            for number in reversed(struck):
                assert self.run(f"redo {number}")
        if results[0][0] == results[1][0]:
            assert results[0] == results[1]

    @step
    def correct(self, chance):
        number = self.pick(chance, standing=True)
        model, before, head = self.model, self.sheets(), len(self.events)
        flags = moves.any_correction(chance, Model(self.events, stop_before=number), number)
        if self.run(f"correct {number} {flags}"):
            self.others_are_untouched(model, number, before)
            # Naming a recovery's own trigger takes what that now gives, and has no reverse.
            old, new = (each.facts[number].get("trigger") for each in (model, self.model))
            if goes_back(chance) and not ("--trigger" in flags and old == new):
                assert self.run(self.taking_back(head + 1))
                assert self.sheets() == before

    @step
    def keep_a_rebirth(self, chance):
        """Properties 8 and 9."""
        model, before, head = self.model, self.sheets(), len(self.events)
        standing = [n for n in model.order if n not in model.down and n not in model.kept]
        rebirths = [n for n in standing if model.kinds[n] == "rebirth"]
        if not rebirths:
            assert not self.run(f"undo {self.pick(chance)} --keep-rebirth")
            return
        rebirth = chance.choice(rebirths)
        death, who = model.facts[rebirth]["death"], model.facts[rebirth]["character"]
        miss = model.facts[death]["miss"]
        if miss and model.facts[miss]["dice"]["faces"] and chance.random() < 0.4:
            sixes = "6" * thrown(model.facts[miss]["dice"])
            if not self.run(f"correct {miss} --dice {sixes} --keep-rebirth"):
                return
            reverse = self.taking_back(head + 1)
        else:
            target = chance.choice([death, miss or death])
            assert self.run(f"undo {target} --keep-rebirth")
            reverse = f"redo {target}"
        if death not in model.loose:  # Or its miss may be of another life.
            assert self.model.loose <= model.loose
            was = evolve(before[who], deaths=before[who].deaths - 1, loose_ends=[])
            assert evolve(self.sheets()[who], loose_ends=[]) == was
        if goes_back(chance):
            assert self.run(reverse)
            assert self.sheets() == before
            if self.run(f"undo {death}"):
                assert rebirth in self.campaign.history().table.left_out

    @step
    def give_it_to_another(self, chance):
        """Property 10."""
        model, before, head = self.model, self.sheets(), len(self.events)
        able = {
            "roll": [who for who, sheet in model.sheets.items() if sheet["defining"]],
            "challenge": [
                who for who, sheet in model.sheets.items() if sheet["tokens"] is not None
            ],
        }
        gifts = [
            (number, who)
            for number in model.order
            for who in able.get(model.kinds[number], ())
            if number not in model.down and who < number and who != model.facts[number]["character"]
        ]
        for number, who in chance.sample(gifts, min(len(gifts), 4)):
            flags = chance.choice(["", "--as-played", "--as-played", "--as-played --keep-rebirth"])
            if model.kinds[number] == "roll" and chance.random() < 0.7:
                flags += " --all"
            if self.run(f"correct {number} --character @{who} {flags}"):
                break
        else:
            return
        self.reached.note("given to another")
        assert self.model.facts[number]["dice"]["faces"] == model.facts[number]["dice"]["faces"]
        assert self.model.facts[number]["dice"]["source"] == model.facts[number]["dice"]["source"]
        if self.model.down == model.down:
            as_entered = [e | {"facts": self.model.facts[e["number"]]} for e in self.events[:head]]
            at_first = Model([e for e in as_entered if e["type"] != "correct"])
            assert self.model.kept or at_first.sheets == self.model.sheets
        if goes_back(chance):
            assert self.run(self.taking_back(head + 1))
            assert self.sheets() == before

    @step
    def move(self, chance):
        """Property 11."""
        model, before, head = self.model, self.sheets(), len(self.events)
        for _ in range(3):
            number = self.pick(chance, standing=True)
            index = model.order.index(number)
            anchor = chance.choice(model.order[max(index - 8, 0) : index + 8])
            if self.run(f"move {number} --after {anchor}"):
                break
        else:
            return
        moved = [number, *self.events[-1]["facts"].get("parts", ())]
        others = [n for n in model.order if n not in moved]
        at = others.index(self.events[-1]["facts"]["after"]) + 1
        assert self.model.order == [*others[:at], *moved, *others[at:]]
        if goes_back(chance):
            assert self.run(self.taking_back(head + 1))
            assert (self.sheets(), self.model.order) == (before, model.order)

    @step
    def enter_at_the_end_of_a_session(self, chance):
        assert self.run(chance.choice(["session", f"session --after {self.pick(chance)}"]))
        ordinal = chance.randint(1, len(self.campaign.history().table.sessions))
        number = len(self.events) + 1
        assert self.run(f"note Late --after-session {ordinal}")
        standing = [n for n in self.model.order if n not in self.model.down]
        kinds = [self.model.kinds[n] for n in standing]
        index = standing.index(number)
        assert (kinds[:index].count("session"), [*kinds, "session"][index + 1]) == (
            ordinal,
            "session",
        )

    def taking_back(self, number):
        history = self.campaign.history()
        (remedy,) = take_back(history, history.entry(number))
        return command_line(remedy.command).removeprefix("moth ")

    @step
    def reroll(self, chance):
        throws = [n for n in self.model.order if "dice" in self.model.facts[n]]
        number = chance.choice([*throws, self.pick(chance, standing=True)])
        if self.run(f"correct {number} --reroll"):
            assert [e for e in self.events[-2:] if e["facts"].get("rerolled")]

    @step
    def a_thrown_roll_that_is_undone_and_made_again_is_a_retry(self, chance):
        """Property 12."""
        living = [who for who, s in self.model.sheets.items() if s["defining"] and not s["death"]]
        roll, first = f"roll @{chance.choice(living or [1])} --target 5 --all", len(self.events) + 1
        if self.run(f"{roll} Leapt"):
            assert self.run("undo")
            second = len(self.events) + 1
            assert self.run(f"{roll} {chance.choice(['Leapt', 'Jumped'])}")
            assert (first, second) in [(r.first, r.second) for r in audit(self.path).retries]
            self.reached.note("thrown again")

    @step
    def sealing_changes_no_sheet(self, _):
        before = self.sheets()
        assert self.run("seal")
        assert self.sheets() == before
        assert not self.run(f"undo {len(self.events)}")

    @step
    def the_product_throws_with_a_word(self, chance):
        sealed = "seal" in self.model.kinds.values()
        for who in chance.choices(list(self.model.sheets) or [1], k=5):
            line, number = moves.products_throw(chance, who), len(self.events) + 1
            if self.run(f"{line} --word {chance.getrandbits(16)}"):
                assert sealed
                self.run(
                    f"correct {number} {chance.choice(['--text Ran', '--reroll --word pike'])}"
                )
            elif self.run(line):
                assert not any(
                    "proof" in dice for dice in sides_of(self.events[number - 1]).values()
                )
                self.reached.note("word refused")

    def the_audit_accuses_nobody_and_counts_each_sealed_throw(self):
        """Property 13."""
        found = audit(self.path)
        assert found.problems == []
        nothing_listed = {"missing": [], "missing_before": [], "irregular": []}
        expected = [
            seal | {"lost": False, "merged": False} | nothing_listed
            for seal in naive_seals(self.events)
        ]
        assert [asdict(seal) for seal in found.seals] == expected

    def show_agrees_with_the_audit_about_retries(self):
        history, retries = self.campaign.history(), audit(self.path).retries
        for number in {n for retry in retries for n in (retry.first, retry.second)}:
            assert show(history, number).retries == [
                retry for retry in retries if number in (retry.first, retry.second)
            ]
        self.reached.note(*["retry"] * len(retries))

    @step
    def enter_late(self, chance):
        anchor = self.pick(chance)
        order = story_order(self.with_event("note", {}, after=anchor))
        later = [n for n in order[order.index(len(self.events) + 1) + 1 :] if n in self.model.order]
        later = [n for n in later if self.model.kinds[n] not in PARTS]
        line, _, _ = moves.any_play(chance, Model(self.events, stop_before=[*later, None][0]))
        number = len(self.events) + 1
        if self.run(f"{line} --after {anchor}"):
            assert self.model.order.index(number) > self.model.order.index(anchor)
            assert number not in self.model.loose

    @step
    def dispute_and_uphold(self, chance):
        number = self.pick(chance, standing=True)
        assert self.run(f"dispute {number} --reason Why")
        assert number in self.campaign.history().table.open_disputes
        if chance.random() < 0.3 and self.run("uphold --all"):
            assert not self.campaign.history().table.loose_ends
        assert self.run(f"uphold {number}")
        table = self.campaign.history().table
        assert number not in table.open_disputes.keys() | table.loose_ends.keys()

    @step
    def narration_changes_no_sheet(self, chance):
        before = self.sheets()
        throws = [n for n in self.model.order if self.model.kinds[n] in ("roll", "challenge")]
        if throws and self.run(f"narrate {chance.choice(throws)} Loudly"):
            assert self.sheets() == before

    @step
    def the_past_never_changes(self, chance):
        for head in moves.some(chance, self.seen):
            assert self.sheets(self.campaign.history().at(head)) == self.seen[head]

    @step
    def every_projection_agrees_with_the_sheets(self, _):
        history, current = self.campaign.history(), self.sheets()
        assert [count.deaths for count in deaths(history)] == [s.deaths for s in current.values()]
        assert {
            row.number for row in Log(history).rows(Filter()) if not row.stands
        } == self.model.down
        for timeline in timelines(history, current, undone=True):
            sheet, lives = timeline.sheet, timeline.lives
            assert pool(history, sheet.number)[-1].dice == sheet.dice
            assert all(life.death and life.rebirth for life in lives[:-1])
            assert (lives[-1].death is None, lives[-1].rebirth) == (sheet.alive, None)
            assert lives[-1].number == sheet.deaths + sheet.alive

    @step
    def the_chronicle_tells_the_play_that_stands(self, _):
        history = self.campaign.history()
        told = chronicle_of(self.path, history, past=False)
        chronicles.must_tell_what_stands(told.story, self.model)
        chronicles.must_count_the_sheets_deaths(told.story, self.model)
        chronicles.must_footnote_what_is_gone_or_kept(told.story, self.model)
        for chapter in told.story.chapters:
            if chapter.session:
                chronicles.must_be_the_same_by_itself(chapter, history)
                chronicles.must_recap(chapter.session, history, told.footer)
            self.reached.note("chapter", *["footnote"] * len(chapter.footnotes))
        lives = timelines(history, self.model.sheets, undone=True)
        chronicles.must_render(told, Keepsake(lives, told.footer, party=True))

    @step
    def an_export_imports_to_the_same_sheets(self, _):
        """Unless somebody has played a game that they are no longer in."""
        history = self.campaign.history()
        details = {found.detail for each in history.table.mismatches.values() for found in each}
        if not details & {Condition.NO_DEFINING_MOMENT, Condition.NO_PURSE}:
            rows = ([row.get(column) for column in COLUMNS] for row in story_rows(history))
            trial = try_import(history, as_csv(COLUMNS, rows).encode(), "log.csv")
            assert (trial.error, trial.differing) == ("", [])
            self.reached.note("round trip")

    def others_are_untouched(self, model, number, before):
        """Property 7."""
        facts = model.facts[number]
        owner = number if model.kinds[number] == "join" else facts.get("character")
        if owner is None:
            return
        shared = {owner}
        for version in (*model.facts.values(), *self.model.facts.values()):
            cast = {
                version.get("character"),
                *version.get("helpers", version.get("characters", ())),
            }
            shared |= cast if owner in cast else set()
        after = self.sheets()
        assert all(after[other] == before[other] for other in before.keys() - shared)

    def the_ledger_agrees_with_the_model_and_with_a_plain_replay(self):
        """Properties 2 and 5."""
        history, plain = self.campaign.history(), Table()
        History(self.campaign.store, history.head).advance(plain, 0, history.head)
        with closing(Campaign.open(self.path)) as fresh:
            assert history.table == plain == fresh.history().table
        assert (set(plain.left_out), set(plain.mismatches)) == (self.model.down, self.model.loose)
        play = [e.number for e in history.replay(Table()) if e.number in self.model.order]
        assert play == self.model.order == sorted(play, key=history.place)
        assert plain.characters.keys() == self.model.sheets.keys()
        for number, sheet in self.sheets().items():
            naive = self.model.sheets[number]
            assert {held.number: held.dice for held in sheet.defining_moments} == naive["defining"]
            assert {moment.number: moment.outcome for moment in sheet.moments} == naive["moments"]
            assert (sheet.alive, list(sheet.skills)) == (not naive["death"], naive["skills"])
            assert (sheet.dice, sheet.opportunities) == (naive["balance"], naive["open"])
            for key in ("name", "deaths", "retired", "tokens"):
                assert getattr(sheet, key) == naive[key]
            assert min(sheet.tokens or 0, *naive["defining"].values(), 0) == 0


@pytest.mark.long
def test_every_sequence_of_commands_keeps_the_properties_of_history(tmp_path):
    reached = Reached()
    for seed in range(EVENINGS * TIMES):
        home = tmp_path / f"home-{seed}"
        with on_machine(home), closing(Evening(tmp_path / f"{seed}.db", reached)) as evening:
            try:
                evening.take_steps(random.Random(seed))
            except Exception as error:
                error.add_note("\n".join([f"Seed {seed}, after these commands:", *evening.lines]))
                raise
    reached.must_include(LEAST)


@pytest.mark.kinds
def test_every_kind_of_event_that_one_copy_can_store_is_counted():
    lacking = sorted(EVENT_TYPES.keys() - LEAST.keys() - NEVER_PLAYED)
    assert not lacking, f"LEAST lacks {lacking}. {TO_SIMULATE}"


def is_modelled(tag):
    """The name alone proves nothing, since a helper of the model may have it."""
    method = getattr(Model, tag.replace("-", "_"), None)
    return method is not None and "facts" in inspect.signature(method).parameters


@pytest.mark.kinds
def test_the_model_knows_every_kind_of_play():
    played = {tag for tag, kind in EVENT_TYPES.items() if issubclass(kind, Play)} - NEVER_PLAYED
    lacking = sorted(tag for tag in played if not is_modelled(tag))
    assert not lacking, f"Model lacks {lacking}. {TO_SIMULATE}"
