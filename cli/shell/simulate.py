"""`moth simulate`, and its three games."""

import re
from collections.abc import Callable, Iterable
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated

from attrs import evolve

from cli.render.as_json import fields_of
from cli.render.forecasts import career_lines, endurance_lines
from cli.render.lines import Line
from cli.terminal import options
from cli.terminal.completion import Names
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, flag, valued
from cli.terminal.progress import with_progress
from ledger.facade import refusal_of
from ledger.model.errors import Refusal
from ledger.model.house import MOST_TOKENS, HouseRules
from ledger.model.names import pick_word
from ledger.play.moments.rules.fate import outside_the_game
from ledger.replay.lookup import find_character
from ledger.simulation import runs as simulations
from ledger.simulation.careers import Habits
from ledger.simulation.purses import Economy
from ledger.simulation.runs import Outset, Plan
from projections.chance.habits import habits as habits_of

MOST_ROLLS, MOST_RUNS, MOST_PLAY = 1_000_000, 100_000, 5_000_000
Share = float | None


Rolls = Annotated[int, valued("--rolls", "N", "Rolls or challenges in a run. Default: 100.")]
Runs = Annotated[int | None, valued("--runs", "N", "Default: 500, or fewer if long.")]
Seed = Annotated[int, valued("--seed", "N", "The same seed gives the same play. Default: 1.")]
Save = Annotated[Path | None, valued("--save", "PATH", "Keep the first run as a ledger.")]
Whose = Annotated[
    str | None,
    argument("[NAME]", "Forecast this character, by the table's habits.", Names.CHARACTERS),
]
Observed = Annotated[bool, flag("--habits", "Take habits and house rules from the ledger.")]
Lethality = Annotated[
    Share, valued("--lethality", "P", "The share of misses that kill. Default: 0.5.")
]
Targets = Annotated[
    str | None, valued("--targets", "LIST", "Drawn evenly, such as 4,4,5. Default: 4,5,6.")
]
_DRAW = "Always one die, all dice, or each Defining Moment with this chance. Default: 0.5."
Draw = Annotated[str | None, valued("--draw", "one|all|P", _DRAW)]
_PROMOTE = "How often a rebirth makes a Defining Moment if it can. Default: 0.5."
Promoting = Annotated[Share, valued("--promote", "P", _PROMOTE)]


def moments(
    call: Invocation,
    name: Whose = None,
    rolls: Rolls = 100,
    runs: Runs = None,
    seed: Seed = 1,
    save: Save = None,
    habits: Observed = False,
    lethality: Lethality = None,
    targets: Targets = None,
    draw: Draw = None,
    promote: Promoting = None,
) -> None:
    """Follow a character's dice and deaths through many careers of Defining Moments."""
    plan = _plan(rolls, runs, seed, save, cases=1)
    start = _overridden(_start(call, name, habits), lethality, targets, draw, promote)
    careers = simulations.careers(plan, start, _progress)
    answer = plan.as_json() | {"habits": start.habits} | fields_of(careers)
    call.show(answer, career_lines(plan, start, careers))


def tokens(
    call: Invocation,
    rolls: Rolls = 100,
    runs: Runs = None,
    seed: Seed = 1,
    save: Save = None,
    tokens: Annotated[
        list[int] | None, valued("--tokens", "N", "A purse to try. Repeatable. Default: 3 to 8.")
    ] = None,
    party: Annotated[int, valued("--party", "N", "Characters. Default: 4.")] = 4,
    skill_rate: Annotated[
        float, valued("--skill-rate", "P", "A skill applies. Default: 0.4.")
    ] = 0.4,
    no_gear_rate: Annotated[
        float, valued("--no-gear-rate", "P", "Gear is missing. Default: 0.15.")
    ] = 0.15,
    help_rate: Annotated[
        float, valued("--help-rate", "P", "A friend helps who can. Default: 1.")
    ] = 1.0,
    take_token: Annotated[
        float, valued("--take-token", "P", "An opportunity is taken as a token. Default: 0.5.")
    ] = 0.5,
    recover: Annotated[
        int, valued("--recover", "N", "Tokens each gets by a trigger. Default: 1.")
    ] = 1,
    recover_every: Annotated[
        int, valued("--recover-every", "N", "Challenges between triggers.")
    ] = 0,
    rest_every: Annotated[int, valued("--rest-every", "N", "Challenges between rests.")] = 0,
) -> None:
    """Find how long a party lasts in D6 Tokens, for each size of purse."""
    purses = tokens or list(range(3, 9))
    plan = _plan(rolls, runs, seed, save, cases=len(purses))
    economy = Economy(
        party=party,
        skill_rate=skill_rate,
        no_gear_rate=no_gear_rate,
        help_rate=help_rate,
        take_token=take_token,
        recover=recover,
        recover_every=recover_every,
        rest_every=rest_every,
    )
    _check_economy(economy, purses)
    results = simulations.expeditions(plan, purses, economy, _progress)
    answer = plan.as_json() | {"economy": economy, "purses": results}
    call.show(answer, endurance_lines(plan, economy, results))


def campaign(
    call: Invocation,
    name: Whose = None,
    rolls: Rolls = 100,
    seed: Seed = 1,
    save: Save = None,
    habits: Observed = False,
    lethality: Lethality = None,
    targets: Targets = None,
    draw: Draw = None,
    promote: Promoting = None,
) -> None:
    """Play both games week after week, with rulings and retirements, into a new ledger."""
    plan = _plan(rolls, None, seed, save, cases=0)
    start = _overridden(_start(call, name, habits), lethality, targets, draw, promote)
    if save is None:
        raise Refusal("A simulated campaign is made to be kept.", "Give --save PATH.")
    events = simulations.campaign(save, plan, start.habits, _progress)
    call.show(plan.as_json() | {"events": events}, [f"Saved {events:,} events in {save}."])


_GAMES: dict[str, Callable[..., None]] = {
    "moments": moments,
    "tokens": tokens,
    "campaign": campaign,
}


def simulate(
    call: Invocation,
    game: Annotated[str, argument("[moments|tokens|campaign]", "Default: moments.")] = "moments",
    **given: object,
) -> None:
    """Play a game many times through the real rules, and sum up what happens.

    Each of the three has its own flags, which `moth simulate tokens --help` and so on list.
    """
    game = pick_word(game, tuple(_GAMES), "game")
    given = {key: value for key, value in given.items() if value is not None and value is not False}
    for key in [key for key in given if key not in signature(_GAMES[game]).parameters]:
        spelled = "NAME" if key == "name" else f"--{key.replace('_', '-')}"
        notice = f"{spelled} has no bearing on `simulate {game}`, and is ignored."
        call.console.say([Line(notice, "warn")], error=True)
        del given[key]
    _GAMES[game](call, **given)


# Flags may come before the subcommand, so `simulate` parses those of all three and passes them on.
_OWN = list(signature(simulate).parameters.values())[:2]
_PASSED_ON = {
    name: parameter.replace(default=False if parameter.default is False else None)
    for game in _GAMES.values()
    for name, parameter in list(signature(game).parameters.items())[1:]
}
simulate.__dict__["__signature__"] = Signature([*_OWN, *_PASSED_ON.values()])


def _plan(rolls: int, runs: int | None, seed: int, save: Path | None, cases: int) -> Plan:
    options.within("rolls", rolls, 1, MOST_ROLLS)
    plan = Plan(rolls, max(1, min(500, 200_000 // rolls)) if runs is None else runs, seed, save)
    options.within("runs", plan.runs, 1, MOST_RUNS)
    if rolls * plan.runs * cases > MOST_PLAY:
        raise Refusal(f"That is over {MOST_PLAY:,} rolls in all.", "Give fewer --rolls or --runs.")
    return plan


def _progress(steps: range) -> Iterable[int]:
    return with_progress(steps, "Simulating")


def _start(call: Invocation, name: str | None, observed: bool) -> Outset:
    if not (observed or name):
        return Outset(Habits(), HouseRules())
    history = call.history()
    habits, rolls = habits_of(history)
    character = None if name is None else find_character(history.table, name)
    if character and not character.defining:
        raise refusal_of(history.table, outside_the_game(character))
    death = None
    if character and character.death:
        death = history.current(history.entry(character.death.number))
    return Outset(habits, history.table.rules, rolls, character, death)


def _overridden(
    start: Outset, lethality: Share, targets: str | None, draw: str | None, promote: Share
) -> Outset:
    habits, rules = start.habits, start.rules
    if lethality is not None:
        options.within("lethality", lethality, 0, 1)
        habits = evolve(habits, lethality=lethality)
    if promote is not None:
        options.within("promote", promote, 0, 1)
        habits = evolve(habits, promote=promote)
    if targets is not None:
        if span := re.fullmatch(r"([1-6])-([1-6])", targets):
            targets = ",".join(map(str, range(int(span[1]), int(span[2]) + 1)))
        if not re.fullmatch(r"[1-6](?:[, ]+[1-6]){0,99}", targets.strip()):
            raise Refusal(
                "--targets cannot be read.", "Give targets from 1 to 6, as in 4,5,6 or 4-6."
            )
        habits = evolve(habits, targets=tuple(map(int, re.findall("[1-6]", targets))), weights=None)
    if draw == "one":
        habits, rules = evolve(habits, relevance=0), rules._replace(empty_pool="one-die")
    elif draw is not None:
        if not re.fullmatch(r"all|1(\.0*)?|0|0?\.[0-9]+", draw):
            raise Refusal(f"--draw cannot be {draw}.", "Give one, all, or a chance from 0 to 1.")
        habits = evolve(habits, relevance=1 if draw == "all" else float(draw))
    return start._replace(habits=habits, rules=rules)


def _check_economy(economy: Economy, purses: list[int]) -> None:
    for rate in ("skill_rate", "no_gear_rate", "help_rate", "take_token"):
        options.within(rate.replace("_", "-"), getattr(economy, rate), 0, 1)
    for gap in ("recover_every", "rest_every"):
        options.within(gap.replace("_", "-"), getattr(economy, gap), 0, MOST_ROLLS)
    options.within("party", economy.party, 1, 20)
    options.within("recover", economy.recover, 1, MOST_TOKENS)
    for purse in purses:
        options.within("tokens", purse, 1, MOST_TOKENS)
