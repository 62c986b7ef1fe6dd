"""Finding a thing by what a person typed, without ever guessing."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from ledger.model.commands import Name
from ledger.model.errors import Refusal
from ledger.model.text import LONGEST_NAME, comparable, series

ALIKE = 0.7


class Misspelt(Refusal):
    """Nothing fits, but one thing nearly does. Only a person can say that it was meant."""

    def __init__(self, cause: str, next_step: str, typed: str, meant: str) -> None:
        super().__init__(cause, next_step)
        self.typed = typed
        self.meant = meant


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
    near = texts.values() if number is None else ()
    raise no_fit(f'No {what} fits "{shown}".', next_step, str(typed), near)


def pick_word(typed: str, words: tuple[str, ...], what: str) -> str:
    """The same, for things that have no event of their own, such as skills."""
    return words[pick(typed, dict(enumerate(words)), what, numbered=False)]


def no_fit(cause: str, next_step: str, typed: str, texts: Iterable[str]) -> Refusal:
    """The refusal of a name, with a suggestion if it looks like a slip."""
    near = nearest(typed, texts)
    if not near:
        return Refusal(cause, next_step)
    quoted = (f'"{text}"' for text in near)
    question = f"Did you mean {series(quoted, 'or')}?"
    if len(near) > 1:
        return Refusal(cause, question)
    return Misspelt(cause, question, typed, near[0])


def nearest(typed: str, texts: Iterable[str]) -> list[str]:
    """The texts that are most like what was typed, whole or in one word, if any is like it."""
    from difflib import SequenceMatcher

    wanted = comparable(typed)[:LONGEST_NAME]
    matcher, letters = SequenceMatcher(b=wanted), sorted(wanted)

    @cache
    def likeness(text: str) -> float:
        matcher.set_seq1(text)
        if matcher.real_quick_ratio() < ALIKE:
            return 0
        # Two swapped letters are much of a short name.
        return max(matcher.ratio(), ALIKE if sorted(text) == letters else 0)

    scores = {
        text: max(map(likeness, (comparable(text), *comparable(text).split()))) for text in texts
    }
    best = max([ALIKE, *scores.values()])
    return [text for text, score in scores.items() if score == best]
