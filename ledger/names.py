"""Finding a thing by what a person typed, without ever guessing."""

import re
from collections.abc import Mapping

from ledger.commands.base import Name
from ledger.errors import Refusal
from ledger.text import comparable, series


def event_number(typed: Name) -> int | None:
    if isinstance(typed, int):
        return typed
    found = re.fullmatch(r"\s*@([0-9]{1,15})\s*", typed)
    return int(found[1]) if found else None


def pick(typed: Name, texts: Mapping[int, str], what: str, numbered: bool = True) -> int:
    """The key of the one text that fits: a whole match first, then a part."""
    number = event_number(typed) if numbered else None
    if number is not None:
        fits = [number] if number in texts else []
    else:
        wanted = comparable(str(typed))
        fits = [key for key, text in texts.items() if comparable(text) == wanted]
        if wanted and not fits:
            fits = [key for key, text in texts.items() if wanted in comparable(text)]
    if len(fits) == 1:
        return fits[0]

    listed = series(
        (f'"{texts[key]}" (@{key})' if numbered else f'"{texts[key]}"' for key in fits or texts),
        "or",
        most=30,
    )
    if fits:
        how = "Type more of it, or its event number." if numbered else "Type more of it."
        raise Refusal(f'"{typed}" fits more than one {what}: {listed}.', how)
    next_step = f"Choose from {listed}." if texts else "There is none to choose from."
    shown = f"@{typed}" if isinstance(typed, int) else typed
    raise Refusal(f'No {what} fits "{shown}".', next_step)


def pick_word(typed: str, words: tuple[str, ...], what: str) -> str:
    """The same, for things that have no event of their own, such as skills."""
    return words[pick(typed, dict(enumerate(words)), what, numbered=False)]
