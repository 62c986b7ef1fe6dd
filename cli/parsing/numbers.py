"""Event numbers and counts, as people type them."""

import re

from ledger.model.commands import Number
from ledger.model.errors import Refusal


def read_number(typed: str) -> Number:
    word = typed.strip().lower()
    if word == "last":
        return "last"
    if span := re.fullmatch("@?([0-9]{1,15}) ?(-|–|[.][.]) ?@?[0-9]{1,15}", word):
        step = f"Name one event. To undo all from there on, give `undo --since {span[1]}`."
        raise Refusal(f'"{typed[:40]}" is not one event number.', step)
    if not re.fullmatch("@?[0-9]{1,15}", word):
        raise Refusal(
            f'"{typed[:40]}" is not an event number.', "Write its number, such as 12, or last."
        )
    return int(word.lstrip("@"))


def read_count(typed: str) -> int:
    if not re.fullmatch("-?[0-9]{1,9}", typed.strip()):
        raise Refusal(f'"{typed[:40]}" is not a whole number.', "Write one, in digits.")
    return int(typed)
