"""The lines of a paper sheet, written as TEXT=VALUE."""

import re

from ledger.model.errors import Refusal


def read_defining(typed: str) -> tuple[str, int]:
    text, equals, dice = typed.rpartition("=")
    if not equals or not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", dice):
        raise Refusal(
            f'"{typed[:80]}" does not say how many dice it holds.',
            'Write it as TEXT=DICE, such as "Rang the bell=2".',
        )
    return text, int(dice)


def read_gathered(typed: str) -> tuple[str, str]:
    text, equals, outcome = typed.rpartition("=")
    if not equals:
        raise Refusal(
            f'"{typed[:80]}" does not say how it went.', "Write it as TEXT=success or TEXT=miss."
        )
    return text, outcome
