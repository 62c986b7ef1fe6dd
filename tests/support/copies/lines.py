"""Random lines of a journal: a campaign to begin with, and rulings on its events."""

from tests.support import random_play
from tests.support.model import Model

RULINGS = (
    *("undo", "undo since", "undo and keep", "redo", "dispute", "uphold", "accept", "narrate"),
    *("correct", "correct and keep", "reroll", "give away", "move", "move to a session"),
)
_FOR_A_THROW = ("narrate", "reroll", "give away")
_KEEPING = ("undo and keep", "correct and keep")
WORDS = ("Ran", "Hid", "Sang")


def opening(chance, model):
    """Lines for as long as they are asked for, given `model()`. Someone dies and is reborn."""
    yield "join Ana --moment Born --skill rope --archetype wizard"
    yield "join Bo --moment Born --skill song --archetype ranger"
    yield "session"
    for _ in range(chance.randint(1, 2)):
        who = chance.choice([2, 3])
        pool = sum(model().sheets[who]["defining"].values())
        yield f"roll @{who} Slipped --target 5 --all --dice [{','.join('1' * pool)}]"
        yield random_play.die(chance, model(), who, model().sheets[who])[0]
        if model().sheets[who]["death"]:
            yield random_play.rebirth(chance, model(), who, model().sheets[who])[0]
        yield from (any_play(chance, model()) for _ in range(chance.randint(1, 4)))
    yield "session"
    yield from (any_play(chance, model()) for _ in range(chance.randint(1, 4)))


def any_play(chance, model):
    if chance.random() < 0.12:
        return chance.choice(["session", "note Rain", "note Snow --about @2"])
    line = random_play.any_play(chance, model)[0]
    if line.startswith("roll") and chance.random() < 0.15:
        return line.partition(" --dice")[0].partition(" --highest")[0]  # The product throws.
    return line


def late_play(chance, copy, number):
    if chance.random() < 0.2:
        return f"note Late --after-session {chance.randint(1, 2)}"
    then = Model(copy.events, stop_before=number)
    return f"{chance.choice([any_play(chance, then), 'note Late'])} --after {number}"


def few_events(chance, model, kind):
    """Those that the copies will quarrel over. The first suits that kind of ruling, if any does."""
    wholes = [n for n in model.order[1:] if model.kinds[n] != "moment" or chance.random() < 0.2]
    first = chance.choice([n for n in wholes if kind in kinds_for(model, n)] or wholes)
    deaths = [n for n in model.order if first in (n, model.facts[n].get("miss"))]
    deaths = [n for n in deaths if model.kinds[n] == "death"]
    if deaths and (kind in _KEEPING or chance.random() < 0.7):
        rebirths = [n for n in model.order if model.facts[n].get("death") == deaths[0]]
        related = [model.facts[deaths[0]]["miss"], deaths[0], *chance.choice([rebirths, []])]
        return [first, *(n for n in related if n not in (None, first))]
    return [first, *chance.sample(wholes, chance.randint(0, 2))]


def groundwork(kind, number):
    """What that kind of ruling needs to have happened."""
    return {
        "redo": [f"undo {number}"],
        "uphold": [f"dispute {number} --reason Why"],
        "accept": ["challenge @2 Miscounted --dice 3 --as-played", "rest @2"],
    }.get(kind, [])


def kinds_for(model, number):
    """The kinds of ruling that could succeed, the rarer ones several times."""
    if number in model.down:
        return ["redo", "redo", "undo"]
    kinds = ["undo", "undo since", "dispute", "uphold", "move to a session"]
    kinds += ["correct", "move"] * 2
    if model.kinds[number] in ("roll", "challenge"):
        kinds += _FOR_A_THROW
    if model.kinds[number] == "death":
        kinds += ["undo and keep", "undo and keep", "correct", "reroll"]
    if model.loose:
        kinds += ["accept"]
    if any(model.facts[n].get("miss") == number for n in model.order):
        kinds += _KEEPING * 2
    return kinds


def ruling(chance, copy, kind, number, others):
    """`others` are the other events that are being ruled on."""
    model = copy.model
    if kind == "correct":
        return f"correct {number} {_correction(chance, copy, number)}"
    if kind == "move":
        at = model.order.index(number)
        near = chance.choice(model.order[max(at - 4, 0) : at + 5])
        return f"move {number} --after {chance.choice([near, chance.choice(others)])}"
    faces = model.facts[number].get("dice")
    sixes = ",".join("6" * len(faces["faces"])) if isinstance(faces, dict) else ""
    return {
        "undo": f"undo {number}",
        "undo since": f"undo --since {max(number, chance.choice(model.order[-3:]))}",
        "undo and keep": f"undo {number} --keep-rebirth",
        "redo": f"redo {number}",
        "dispute": f"dispute {number} --reason {chance.choice(WORDS)}",
        "uphold": f"uphold {number}",
        "accept": "uphold --all",
        "narrate": f"narrate {number} {chance.choice(WORDS)}",
        "correct and keep": f"correct {number} --dice [{sixes}] --keep-rebirth",
        "reroll": f"correct {number} --reroll",
        "give away": f"correct {number} --character @{chance.choice([2, 3])} --all --as-played",
        "move to a session": f"move {number} --after-session {chance.randint(1, 2)}",
    }[kind]


def _correction(chance, copy, number):
    if chance.random() < 0.2:
        fact = chance.choice(["text", "moment", "result"])
        return chance.choice([f"--{fact} {chance.choice(WORDS)}", "--played-on 2026-02-03"])
    then = Model(copy.events, stop_before=number)
    change = random_play.any_correction(chance, then, number)
    if copy.model.kinds[number] == "roll" and chance.random() < 0.3:
        return f"{change} --moment {chance.choice(WORDS)}"
    return change
