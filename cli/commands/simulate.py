import re
from pathlib import Path
from typing import Annotated

from attrs import evolve

from cli import simulations
from cli.commands import options
from cli.commands.options import argument, flag, valued
from cli.desk import Desk
from cli.output import fields_of
from cli.render.simulations import career_lines, endurance_lines
from cli.simulations import Plan, Start
from ledger.commands.turn import find_character
from ledger.errors import Refusal
from ledger.house import MOST_TOKENS, HouseRules
from ledger.names import pick_word
from ledger.rules.fate import outside_the_game
from ledger.simulation.careers import Habits
from ledger.simulation.purses import Economy
from projections.habits import habits as habits_of

MOST_ROLLS, MOST_RUNS, MOST_PLAY = 1_000_000, 100_000, 5_000_000
Share = float | None


def simulate(
    desk: Desk,
    game: Annotated[
        str, argument("[moments|tokens|campaign]", "A game, or a whole campaign to --save.")
    ] = "moments",
    name: Annotated[
        str | None, argument("[NAME]", "Forecast this character, by the table's habits.", "name")
    ] = None,
    rolls: Annotated[
        int, valued("--rolls", "N", "Rolls or challenges in a run. Default: 100.")
    ] = 100,
    runs: Annotated[int | None, valued("--runs", "N", "Default: 500, or fewer if long.")] = None,
    seed: Annotated[
        int, valued("--seed", "N", "The same seed gives the same play. Default: 1.")
    ] = 1,
    save: Annotated[
        Path | None, valued("--save", "PATH", "Keep the first run as a ledger.")
    ] = None,
    habits: Annotated[
        bool, flag("--habits", "Take habits and house rules from the ledger.")
    ] = False,
    lethality: Annotated[
        Share, valued("--lethality", "P", "The share of misses that kill. Default: 0.5.")
    ] = None,
    targets: Annotated[
        str | None, valued("--targets", "LIST", "Drawn evenly, such as 4,4,5. Default: 4,5,6.")
    ] = None,
    draw: Annotated[
        str | None,
        valued(
            "--draw",
            "one|all|P",
            "Always one die, all dice, or each Defining Moment with this chance. Default: 0.5.",
        ),
    ] = None,
    promote: Annotated[
        Share,
        valued(
            "--promote", "P", "How often a rebirth makes a Defining Moment if it can. Default: 0.5."
        ),
    ] = None,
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
    ] = 1,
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
    """Play a game many times through the real rules, and sum up what happens.

    `moments` follows a character's dice and deaths. `tokens` finds how long a party lasts.
    """
    game = pick_word(game, ("moments", "tokens", "campaign"), "game")
    options.within("rolls", rolls, 1, MOST_ROLLS)
    plan = Plan(rolls, max(1, min(500, 200_000 // rolls)) if runs is None else runs, seed, save)
    purses = tokens or list(range(3, 9))
    options.within("runs", plan.runs, 1, MOST_RUNS)
    if (
        game != "campaign"
        and rolls * plan.runs * (len(purses) if game == "tokens" else 1) > MOST_PLAY
    ):
        raise Refusal(f"That is over {MOST_PLAY:,} rolls in all.", "Give fewer --rolls or --runs.")

    if game == "tokens":
        rates = (skill_rate, no_gear_rate, help_rate, take_token)
        economy = Economy(party, *rates, recover, recover_every, rest_every)
        _check_economy(economy, purses)
        results = simulations.expeditions(plan, purses, economy)
        answer = plan.as_json() | {"economy": economy, "purses": results}
        desk.show(answer, endurance_lines(plan, economy, results))
        return
    start = _start(desk, name) if habits or name else Start(Habits(), HouseRules())
    start = _overridden(start, lethality, targets, draw, promote)
    if game == "campaign":
        events = simulations.campaign(plan, start.habits)
        desk.show(plan.as_json() | {"events": events}, [f"Saved {events:,} events in {save}."])
        return
    careers = simulations.careers(plan, start)
    answer = plan.as_json() | {"habits": start.habits} | fields_of(careers)
    desk.show(answer, career_lines(plan, start, careers))


def _start(desk: Desk, name: str | None) -> Start:
    history = desk.history()
    habits, rolls = habits_of(history)
    character = None if name is None else find_character(history.table, name)
    if character and not character.defining:
        raise outside_the_game(character).refusal()
    death = (
        history.current(history.entry(character.death.number))
        if character and character.death
        else None
    )
    return Start(habits, history.table.rules, rolls, character, death)


def _overridden(
    start: Start, lethality: Share, targets: str | None, draw: str | None, promote: Share
) -> Start:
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
