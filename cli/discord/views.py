"""What can be looked at from Discord."""

from contextlib import suppress

from attrs import evolve

from cli.discord.messages import File, Reply
from cli.discord.suggestions import open_steps
from cli.discord.table import Context
from cli.files import safe_names
from cli.render import recap as recaps
from cli.render.audit import audit_lines
from cli.render.book.png import timelines_png
from cli.render.chat import receipt_line
from cli.render.chronicle import chronicle_of
from cli.render.counts import death_lines
from cli.render.keepsake import keepsake_of
from cli.render.lines import Line, offered
from cli.render.odds import odds_lines, of_character
from cli.render.sheets import party_lines
from cli.render.timeline_text import lives_and_deaths
from ledger.model.errors import Refusal
from ledger.model.state import Character
from ledger.play.moments.commands import Using
from ledger.replay.lookup import find_character
from ledger.replay.sessions import find_session
from projections import death_counts, sheets
from projections.auditing import audits
from projections.rulings.questions import unsettled
from projections.stories.recap import recap as recap_of


def sheet(context: Context, name: str | None) -> Reply:
    table, seat = context.history.table, context.seat_if_any
    own = seat.characters(table) if seat else []
    shown = [find_character(table, name)] if name else (own or table.party)
    steps = [each for character in shown for each in open_steps(table, character)]
    lines = [*party_lines(context.history, sheets.sheets(table, shown)), *offered(steps)]
    return context.reply(lines)._replace(columns=True)


def deaths(context: Context, name: str | None) -> Reply:
    names = [name] if name else []
    counts = death_counts.deaths(context.history, *names)
    return Reply(list(death_lines(counts, in_full=name is not None)), columns=True)


def odds(context: Context, name: str | None, using: Using | None, target: int | None) -> Reply:
    table, character = context.history.table, _named_or_only(context, name)
    found = of_character(table, character, "all" if using is None else using, target)
    lines = [line for each in found for line in odds_lines(each)]
    return Reply([Line(character.name, "title"), *lines])


def timeline(context: Context, name: str | None, kind: str | None) -> Reply:
    """Unless a kind is asked for, the picture, which a chat shows. Failing that, the page."""
    character = _named_or_only(context, name)
    keepsake = keepsake_of(context.table.campaign.path, context.history, False, [character.number])
    (stem,) = safe_names([character.name])
    heading = f"The {lives_and_deaths(keepsake.timelines)} of {character.name}"
    if kind == "png":
        return Reply([heading], file=File(f"{stem}.png", timelines_png(keepsake)))
    if kind is None:
        with suppress(Refusal):  # The extra or a font is lacking.
            picture = File(f"{stem}.png", timelines_png(keepsake))
            return Reply([heading, "For the whole story, choose the kind html."], file=picture)
    kind = kind or "html"
    return Reply([heading], file=File(f"{stem}.{kind}", keepsake.document(kind).encode()))


def audit(context: Context) -> Reply:
    context.seat.must_be_gm()
    report = audits.audit(context.table.campaign.path)
    reply = context.reply(audit_lines(evolve(report, receipt=None)))
    return reply._replace(public=True, footer=receipt_line(report.receipt))


def recap(context: Context, session: str | None) -> Reply:
    context.seat.must_be_gm()
    history = context.history
    ordinal = find_session(history.table, session) if session else len(history.table.sessions)
    story, footer = chronicle_of(context.table.campaign.path, history, past=False, session=ordinal)
    posts = recaps.before_the_receipt(recap_of(history, ordinal), story, footer)
    # As the footer, the receipt is posted even if Discord refuses the text before it.
    receipt = receipt_line(footer.receipt)
    return Reply(formatted=posts, public=True, footer=receipt, subject="the recap")


def settle(context: Context, name: str | None) -> Reply:
    context.seat.must_be_gm()
    questions = unsettled(context.history, name)
    if not questions:
        return Reply(["Nothing is left to settle."])
    first, *rest = questions
    more = [f"After this one, /gm settle has {len(rest)} more."] if rest else []
    return context.reply([first.text, *first.details, *more, *offered(first.remedies)])


def _named_or_only(context: Context, name: str | None) -> Character:
    table = context.history.table
    return find_character(table, name) if name else context.seat.only(table)
