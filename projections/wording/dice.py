"""Dice in a sentence. Their faces stay values, so that a page can draw them."""

from ledger.model.dice import Dice, DiceSource
from ledger.model.text import dice_count

Faces = tuple[int, ...]
Pieces = list[str | Faces]


def dice_pieces(dice: Dice, with_its_word: bool = True) -> Pieces:
    if not dice.count:
        return ["no dice"]
    if dice.source is DiceSource.HIGHEST:
        return ["entered ", dice.faces, f" as the highest of {dice_count(dice.count)}"]
    if dice.proof is None:
        return [f"{dice.source} ", dice.faces]
    word = f' with the word "{dice.proof.word}"' if dice.proof.word and with_its_word else ""
    return [f"{dice.source} ", dice.faces, f", sealed{word}"]


def as_text(pieces: Pieces) -> str:
    return "".join([p if isinstance(p, str) else " ".join(map(str, p)) for p in pieces])
