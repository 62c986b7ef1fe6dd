"""What each kind of button does, and the replies that ask for help or for a seat."""

from collections.abc import Callable

from attrs import evolve

from cli.discord.memory import ButtonAction, ButtonKind
from cli.discord.messages import Button, Reply
from cli.discord.sealing import without_word
from cli.discord.table import Context, is_a_killing
from cli.parsing.dice import read_dice
from cli.parsing.fields import filled_in
from cli.render.chat import inert
from cli.seats.remedies import unpacked
from cli.seats.seat import as_player
from cli.seats.staleness import THROW, Basis, Subject, subject_of
from ledger.model.commands import Command, Remedy
from ledger.model.errors import Refusal, RequestReused
from ledger.model.facts import with_facts
from ledger.model.text import required
from ledger.play.tokens.commands import Challenge
from ledger.play.tokens.rules.challenge import could_help


def press(context: Context, key: str, typed: str, word: str) -> Reply:
    action = context.table.memory.action(key)
    if action is None:
        raise Refusal(
            "This button is from long ago, or from another table.", "Use a slash command."
        )
    # Discord gives each of two clicks an id of its own, so the button is the request.
    request = f"discord:{key}:{context.user}"
    context = evolve(context, request=request, typed=typed, word=word.strip())
    return HANDLERS[action.kind](context, action)


def ask_for_help(context: Context, challenge: Challenge) -> Reply:
    character = context.seat.own(context.history.table, challenge.character)
    offer = Button("Offer help", ButtonAction(ButtonKind.OFFER, who=character.number))
    remedy = Remedy("Face it, with the help offered", challenge)
    face = context.table.button(remedy, context.history, context.pending, ButtonKind.HELPED)
    what = required(challenge.action, "action")
    asking = f"{character.name} asks for help, and each friend may pay 1 token: {what}"
    return Reply([asking], [offer, face], public=True)


def ask_for_seat(context: Context, typed: str) -> Reply:
    if context.seat_if_any and context.seat_if_any.gm:
        raise Refusal("You are the GM.", "You can play for everyone already.")
    name = as_player(typed, context.table.campaign.by)
    approve = Button("Approve", ButtonAction(ButtonKind.CLAIM, who=context.user, name=name))
    asking = f"<@{context.user}> asks the GM for the seat of {inert(name)}."
    return Reply(buttons=[approve], public=True, formatted=[asking])


def _use_remedy(context: Context, action: ButtonAction) -> Reply:
    command = _command(context, action)
    subject = subject_of(context.history, command)
    basis = Basis(subject, action.stamp, called=action.kind is ButtonKind.CALLED)
    if is_a_killing(command):
        context.table.service.kill(context.seat, command, basis)
        return Reply()
    if isinstance(command, Challenge) and action.kind is ButtonKind.HELPED:
        command = context.pending.with_helpers(context.history.table, command)
    try:
        return context.submit(command, basis)
    except RequestReused as reused:  # A new button is a new request, and keeps what was typed.
        anew = Remedy("Send it as new", command)
        raise RequestReused(reused.cause, reused.next_step, [anew]) from None


def _confirm(context: Context, action: ButtonAction) -> Reply:
    return context.submit(_command(context, action), seen=action.stamp)


def _command(context: Context, action: ButtonAction) -> Command:
    remedy = unpacked(action.remedy)
    command = filled_in(remedy, context.typed) if remedy.needs else remedy.command
    # A button from an earlier release may still hold a word.
    return with_facts(command, word=context.word) if context.word else without_word(command)


def _throw(context: Context, action: ButtonAction) -> Reply:
    dice = read_dice(context.typed) if context.typed else None
    death = context.pending.answer_to_killing(action.who, dice, context.word)
    return context.submit(death, Basis(Subject(THROW, action.who), action.stamp))


def _offer(context: Context, action: ButtonAction) -> Reply:
    table, service = context.history.table, context.table.service
    helped = table.characters.get(action.who)
    friends = could_help(table, helped) if helped else []
    able = [each for each in friends if context.seat.plays(each)]
    if not action.name and len(able) != 1:
        choices = [Button(each.name, evolve(action, name=f"@{each.number}")) for each in able]
        return Reply(["Who helps?" if able else "None of your characters can help."], choices)
    told = service.offer(context.seat, action.name or able[0].number, action.who)
    _, afterwards = service.now()
    return Reply([told], public=afterwards.offers != context.pending.offers)


def _approve_seat(context: Context, claim: ButtonAction) -> Reply:
    context.seat.must_be_gm()
    memory = context.table.memory
    is_news = memory.players.get(claim.who) != claim.name
    memory.seat(claim.who, claim.name)
    return Reply(public=is_news, formatted=[f"<@{claim.who}> has the seat of {inert(claim.name)}."])


HANDLERS: dict[ButtonKind, Callable[[Context, ButtonAction], Reply]] = {
    ButtonKind.REMEDY: _use_remedy,
    ButtonKind.CALLED: _use_remedy,
    ButtonKind.HELPED: _use_remedy,
    ButtonKind.CONFIRM: _confirm,
    ButtonKind.THROW: _throw,
    ButtonKind.OFFER: _offer,
    ButtonKind.CLAIM: _approve_seat,
}
