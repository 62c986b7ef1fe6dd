"""A button that is pressed, and what is said at the table without being an event."""

from attrs import evolve

from cli.discord.memory import Meaning
from cli.discord.messages import Button, Reply
from cli.discord.table import Check, Visit, button
from cli.parsing.dice import read_dice
from cli.parsing.fields import filled_in
from cli.render.chat import inert
from cli.seats import CallsAndOffers
from cli.seats.remedies import unpacked
from cli.seats.scene import FACE_IT, OFFER_HELP, asks_for_help
from cli.seats.seat import as_player
from cli.seats.stamps import Stale, Subject, changes, subject_of
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal, RequestReused
from ledger.play.moments.commands import Die
from ledger.play.tokens.commands import Challenge
from ledger.play.tokens.rules.challenge import could_help
from ledger.replay.history import History


def press(visit: Visit, key: str, typed: str) -> Reply:
    meaning = visit.table.memory.meaning(key)
    if meaning is None:
        raise Refusal(
            "This button is from long ago, or from another table.", "Use a slash command."
        )
    # Discord gives each of two clicks an id of its own.
    visit = evolve(visit, request=f"discord:{key}:{visit.user}", typed=typed.strip())
    match meaning.kind:
        case "claim":
            return _approve(visit, meaning)
        case "offer":
            return offer(visit, meaning.who, meaning.name or None)
        case "throw":
            death = visit.said.answer(meaning.who, read_dice(typed) if typed else None)
            return visit.execute(death, _fresh(Subject("throw", meaning.who, 0), meaning))
    remedy = unpacked(meaning.remedy)
    command = filled_in(remedy, typed) if remedy.needs else remedy.command
    if meaning.kind == "confirm":
        return visit.execute(command, seen=meaning.stamp)
    check = _fresh(subject_of(visit.history, command), meaning)
    if isinstance(command, Die) and command.dice is None:
        check(visit.history, visit.said)
        return kill(visit, command)
    if isinstance(command, Challenge) and meaning.kind == "helped":
        command = visit.said.helped(visit.history.table, command)
    try:
        return visit.execute(command, check)
    except RequestReused as reused:  # A new button is a new request, and keeps what was typed.
        anew = Remedy("Send it as new", command)
        raise RequestReused(reused.cause, reused.next_step, [anew]) from None


def kill(visit: Visit, death: Die) -> Reply:
    with visit.table.kept_calls.open(visit.history) as said:
        said.kill(visit.history, visit.seat, death)
    return Reply()


def ask_for_help(visit: Visit, challenge: Challenge) -> Reply:
    character = visit.seat.own(visit.history.table, challenge.character)
    helping = Button(OFFER_HELP, Meaning("offer", who=character.number))
    facing = button(Remedy(FACE_IT, challenge), visit.history, visit.said, "helped")
    return Reply([asks_for_help(character, challenge)], [helping, facing], public=True)


def offer(visit: Visit, to: int, helper: str | None) -> Reply:
    table = visit.history.table
    friends = could_help(table, table.characters[to]) if to in table.characters else []
    able = [each for each in friends if visit.seat.plays(each)]
    if helper is None and len(able) != 1:
        which = [
            Button(each.name, Meaning("offer", who=to, name=f"@{each.number}")) for each in able
        ]
        return Reply(["Who helps?" if able else "None of your characters can help."], which)
    with visit.table.kept_calls.open(visit.history) as said:
        was = dict(said.offers)
        told = said.offer(table, visit.seat, helper or able[0].number, to)
    return Reply([told], public=said.offers != was)


def claim(visit: Visit, typed: str) -> Reply:
    if visit.held and visit.held.gm:
        raise Refusal("You are the GM.", "You can play for everyone already.")
    name = as_player(typed, visit.table.campaign.by)
    approve = Button("Approve", Meaning("claim", who=visit.user, name=name))
    asking = f"<@{visit.user}> asks the GM for the seat of {inert(name)}."
    return Reply(buttons=[approve], public=True, formatted=[asking])


def _approve(visit: Visit, claimed: Meaning) -> Reply:
    visit.seat.must_be_gm()
    memory = visit.table.memory
    new = memory.players.get(claimed.who) != claimed.name
    memory.seat(claimed.who, claimed.name)
    return Reply(public=new, formatted=[f"<@{claimed.who}> has the seat of {inert(claimed.name)}."])


def _fresh(subject: Subject, meaning: Meaning) -> Check:
    def check(history: History, said: CallsAndOffers) -> None:
        given = {"stamp": meaning.stamp, "called": "yes" * (meaning.kind == "called")}
        if changed := changes(history, said, subject, given):
            raise Stale(*changed)

    return check
