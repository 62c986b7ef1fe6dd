"""What a player's browser needs to witness its sealed throws: each as shown, and as stored."""

from attrs import Factory, asdict, frozen
from starlette.responses import JSONResponse

from cli.seats.calls import DeathCall
from cli.web.forms import number_in, request_id
from cli.web.page_request import PageRequest
from ledger.model.dice import Dice
from ledger.model.events import Entry, Throw
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.state import Character
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.moments.rules.fate import dice_due
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.rules.challenge import cost
from ledger.replay.history import History
from ledger.storage.requests import request_digest

MOST_EVENTS = 1_000
"""In one answer. A browser that is further behind asks again."""
MOST_FACES = 12


@frozen(kw_only=True)
class ShownThrow:
    """It lets a browser count a form's dice as it is sent, with no further word from the server."""

    kind: str
    dice: int
    """With nothing chosen."""
    adds: dict[str, dict[str, int]] = Factory(dict)
    """What each choice adds, by its input's name and value."""
    least: int = 0
    gm_dice: int = 0
    gm_entered: bool = False


def shown_throws(
    history: History, character: Character, killing: DeathCall | None
) -> dict[str, dict[str, object]]:
    """By the tag of the event that each form would store."""
    plain = cost(False, False)
    throws = [
        ShownThrow(
            kind=FateTempted.TAG,
            dice=0,
            adds={"using": {f"@{n}": held.dice for n, held in character.defining.items()}},
            least=dice_due(history.table, character, ()),
        ),
        ShownThrow(
            kind=ChallengeFaced.TAG,
            dice=plain,
            adds={
                "skill": dict.fromkeys(character.skills, cost(True, False) - plain),
                "no-gear": {"on": cost(False, True) - plain},
            },
        ),
    ]
    if killing:
        own, gm = killing.due
        entered = killing.gm_dice is not None
        throws.append(ShownThrow(kind=CharacterDied.TAG, dice=own, gm_dice=gm, gm_entered=entered))
    about = {"character": character.number, "name": character.name, "head": history.head}
    return {each.kind: asdict(each) | about for each in throws}


def stored_throws(request: PageRequest) -> JSONResponse:
    """The throws after an event, as first stored. Each names the form `sent` that stored it."""
    history = request.view.history
    after = min(number_in(request.query, "after"), history.head)
    through = min(after + MOST_EVENTS, history.head)
    forms = {}
    for sent in request.query.getlist("sent"):
        form, _, once = sent.partition(" ")
        forms[request_digest(request_id(request.seat, form, once))] = sent
    throws = [
        _as_stored(entry, entry.event, forms)
        for entry in history.store.entries(after, through)
        if isinstance(entry.event, Throw)
    ]
    return JSONResponse({"throws": throws, "through": through, "more": through < history.head})


def _as_stored(entry: Entry, throw: Throw, forms: dict[str, str]) -> dict[str, object]:
    request = entry.request or ""
    return {
        "number": entry.number,
        "sent": next((sent for digest, sent in forms.items() if request.startswith(digest)), None),
        "kind": throw.TAG,
        "character": throw.character,
        "target": throw.target if isinstance(throw, FateTempted) else None,
        "merged": entry.merged is not None,
        "outcome": OUTCOME_WORDS[str(outcome_of(throw))].one,
        "faces": " against ".join(map(_faces, throw.sides.values())),
        "sides": [
            {"dice": dice.count, "proof": dice.proof and asdict(dice.proof)}
            for dice in throw.sides.values()
        ],
    }


def _faces(dice: Dice) -> str:
    if len(dice.faces) > MOST_FACES:
        return f"highest {dice.highest}"
    return " ".join(map(str, dice.faces)) or "no dice"
