"""One copy of a simulated campaign, and the transcript by which a run can be repeated."""

import re
import shlex
import shutil
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from attrs import evolve

from cli.journal.script import read_line
from ledger import Campaign, Refusal, Seal
from ledger.merging.renumbering import renumbered
from ledger.model.errors import SealUnusable
from ledger.storage.store import Store
from projections import party
from projections.wording.events import describe
from tests.support.helpers import bodies
from tests.support.model import RULINGS, Model
from tests.support.sealing import on_machine


class Transcript:
    """What was done, as journals and the shell commands that play them."""

    def __init__(self):
        self.commands, self.journals = [], {}
        self._playing = None

    def command(self, line):
        self.commands.append(line)
        self._playing = None

    def line(self, ledger, line):
        if self._playing != ledger:
            name = f"{len(self.journals) + 1}.moth"
            self.command(f"moth play {name} --yes --again --ledger {ledger}")
            self.journals[name], self._playing = "", ledger
        self.journals[f"{len(self.journals)}.moth"] += f"{line}\n"

    def __str__(self):
        files = (f"cat > {name} <<'END'\n{text}END" for name, text in self.journals.items())
        return "\n".join([*files, *self.commands])


def _ticking_clock():
    """Each reading is a second later, so that an event's time names it in every copy."""
    start, seconds = datetime(2026, 1, 1, tzinfo=UTC), count()
    return lambda: start + timedelta(seconds=next(seconds))


def first_copy(folder, home=None):
    transcript = Transcript()
    transcript.command("moth init Test --ledger a.db")
    Campaign.create(folder / "a.db", "Test", by="gm").close()
    return Copy(folder / "a.db", transcript, _ticking_clock(), home)


class Copy:
    def __init__(self, path, transcript, clock, home):
        """`home` is its machine's MOTH_HOME. Without one, it has its own dice and never seals."""
        self.path, self.name, self.home = path, path.name, home
        self.transcript, self.clock = transcript, clock
        chance = None if home else Random(0)
        self.campaign = Campaign(Store.open(path), path.stem, chance, clock, snapshot_every=16)
        self.receipts = set()
        """All that an honest player could hold, and that this copy must match."""
        self.look()

    def look(self):
        self.events = bodies(self.path)
        self.model = Model(self.events)

    def forked(self, name):
        shutil.copyfile(self.path, self.path.with_name(name))
        self.transcript.command(f"cp {self.name} {name}")
        fork = Copy(self.path.with_name(name), self.transcript, self.clock, self.home)
        fork.receipts |= self.receipts
        return fork

    def run(self, line):
        """The stored result, or None if the line was refused."""
        try:
            command, _ = read_line(shlex.split(line))
            result = self._execute(command)
        except SealUnusable:  # It was sealed on another machine.
            self.seal()
            return self.run(line)
        except Refusal:
            return None
        self.transcript.line(self.name, line)
        self.look()
        return result

    def seal(self):
        self._execute(Seal())
        self.transcript.command(f"moth seal --ledger {self.name}")
        self.look()

    def _execute(self, command):
        with on_machine(self.home) if self.home else nullcontext():
            return self.campaign.execute(command, confirmed=True)

    def label(self, number):
        """What an event is called in every copy. Twin rulings have two times, so need one name."""
        event = self.events[number - 1]
        if event["type"] in RULINGS:
            return "a ruling"
        if event["type"] == "moment":
            return f"the moment of {self.label(event['facts']['roll'])}"
        if number == 1:
            return "the start"
        return f"{event['type']} {event['recorded'][11:19]}+{number - event['command']}"

    def number(self, label):
        return next((n for n in self.model.order if self.label(n) == label), None)

    def play(self):
        history = self.campaign.history()
        return [history.current(history.entry(number)) for number in self.model.order]

    def corrected(self):
        """Each play as corrections have left it, and whether it is undone."""
        history = self.campaign.history()
        return {
            self.label(number): (
                renumbered(history.versions(history.entry(number))[-1].event, self.label),
                number in self.model.undone,
            )
            for number in self.model.order
        }

    def facts(self):
        """What the rulings have made of each play, which no order of play may change."""
        table = self.campaign.history().table
        keeps = {number: (keep.outcome, keep.moment) for number, keep in table.kept.items()}
        return {
            self.label(entry.number): (
                renumbered(entry.event, self.label),
                entry.number in table.left_out,
                keeps.get(entry.number),
            )
            for entry in self.play()
        }

    def story(self):
        """The words of all that stands, in order."""
        history = self.campaign.history()
        standing = (entry for entry in self.play() if entry.number not in history.table.left_out)
        return [
            (self.label(entry.number), self._unnumbered(describe(history, entry)))
            for entry in standing
        ]

    def disputes(self):
        """The play whose dispute is open."""
        return set(map(self.label, self.campaign.history().table.open_disputes))

    def sheets(self):
        found = party(self.campaign.history(), retired=True)
        return {self.label(sheet.number): self._labelled(sheet) for sheet in found}

    def _unnumbered(self, text):
        return re.sub(r"@(\d+)", lambda found: self.label(int(found[1])), text)

    def _labelled(self, sheet):
        def lines(held):
            return [evolve(each, number=self.label(each.number)) for each in held]

        return evolve(
            sheet,
            number=0,
            defining_moments=lines(sheet.defining_moments),
            moments=lines(sheet.moments),
            killing_miss=sheet.killing_miss and self.label(sheet.killing_miss),
            opportunities=[self.label(number) for number in sheet.opportunities],
            loose_ends=sorted(self.label(number) for number in sheet.loose_ends),
        )
