"""What can be looked at from Discord."""

from cli.discord.messages import File, Reply
from cli.discord.table import Visit
from cli.files import safe_names
from cli.render import recap as recaps
from cli.render import stakes
from cli.render.audit import audit_lines
from cli.render.counts import death_lines
from cli.render.keepsake import Keepsake, foot_of
from cli.render.lines import Line, offered
from cli.render.sheets import party_lines
from cli.seats.scene import open_steps
from ledger.model.state import Character
from ledger.play.moments.commands import Using
from ledger.replay.lookup import find_character
from ledger.replay.sessions import find_session
from projections import death_counts, sheets
from projections.auditing import audits
from projections.rulings.questions import unsettled
from projections.stories.recap import recap as recap_of
from projections.stories.timelines import timelines


def sheet(visit: Visit, name: str | None) -> Reply:
    table, seat = visit.history.table, visit.held
    own = [each for each in table.party if seat and seat.plays(each)]
    shown = [find_character(table, name)] if name else own or table.party
    steps = [each for character in shown for each in open_steps(table, character)]
    lines = [*party_lines(visit.history, sheets.sheets(table, shown)), *offered(steps)]
    return visit.offering(lines)._replace(columns=True)


def deaths(visit: Visit, name: str | None) -> Reply:
    counts = death_counts.deaths(visit.history, *filter(None, [name]))
    return Reply(list(death_lines(counts, in_full=name is not None)), columns=True)


def odds(visit: Visit, name: str | None, using: Using | None, target: int | None) -> Reply:
    table, character = visit.history.table, _meant(visit, name)
    found = stakes.of_character(table, character, "all" if using is None else using, target)
    return Reply(
        [Line(character.name, "title"), *(x for each in found for x in stakes.odds_lines(each))]
    )


def timeline(visit: Visit, name: str | None, kind: str) -> Reply:
    character, history = _meant(visit, name), visit.history
    foot = foot_of(visit.table.campaign.path, history, past=False)
    document = Keepsake(timelines(history, [character.number]), foot).document(kind)
    (stem,) = safe_names([character.name])
    return Reply(
        [f"The lives and deaths of {character.name}"],
        file=File(f"{stem}.{kind}", document.encode()),
    )


def audit(visit: Visit) -> Reply:
    visit.seat.must_be_gm()
    return visit.offering(audit_lines(audits.audit(visit.table.campaign.path)))._replace(
        public=True
    )


def recap(visit: Visit, session: str | None) -> Reply:
    visit.seat.must_be_gm()
    history = visit.history
    ordinal = find_session(history.table, session) if session else len(history.table.sessions)
    foot = foot_of(visit.table.campaign.path, history, past=False)
    return Reply(formatted=recaps.messages(recap_of(history, ordinal), foot.receipt), public=True)


def settle(visit: Visit, name: str | None) -> Reply:
    visit.seat.must_be_gm()
    questions = unsettled(visit.history, name)
    if not questions:
        return Reply(["Nothing is left to settle."])
    first, *rest = questions
    more = [f"After this one, /gm settle has {len(rest)} more."] * bool(rest)
    return visit.offering([first.text, *more, *offered(first.remedies)])


def _meant(visit: Visit, name: str | None) -> Character:
    table = visit.history.table
    return find_character(table, name) if name else visit.seat.only(table)
