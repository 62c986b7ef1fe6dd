"""Whether sealed dice follow from their proofs, and the proofs from their anchors."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ledger.model.dice import Proof
from ledger.proof.stored_throws import StoredThrow
from ledger.sealing.commands import is_word
from ledger.sealing.links import LINKS, earlier_link, faces_of, is_link


def forged_throws(throws: list[StoredThrow]) -> dict[int, str]:
    """The first fault of each event that has one. `throws` are in stored order."""
    forged: dict[int, str] = {}
    for number, fault in (*_by_their_links(throws), *_unpaired_deaths(throws)):
        forged.setdefault(number, f"has forged dice: {fault}.")
    return forged


def _by_their_links(throws: list[StoredThrow]) -> Iterator[tuple[int, str]]:
    by_anchor: dict[str, list[tuple[Proof, StoredThrow]]] = defaultdict(list)
    for throw in throws:
        if proof := throw.dice.proof:
            by_anchor[proof.anchor].append((proof, throw))
    for anchor, under_it in by_anchor.items():
        if is_link(anchor):
            yield from _of_one_chain(bytes.fromhex(anchor), under_it)
        else:
            yield from ((throw.number, "their anchor is no hash") for _, throw in under_it)


def _of_one_chain(
    anchor: bytes, throws: list[tuple[Proof, StoredThrow]]
) -> Iterator[tuple[int, str]]:
    """From the lowest index up, so that each link needs hashing only down to the one before."""
    known_index, known = 0, anchor
    for proof, throw in sorted(throws, key=lambda each: each[0].index):
        if not 1 <= proof.index <= LINKS:
            yield throw.number, f"a seal has no link {proof.index}"
            continue
        link = bytes.fromhex(proof.link) if is_link(proof.link) else None
        if link is None or earlier_link(link, proof.index - known_index) != known:
            yield throw.number, "their link does not lead to its anchor"
            continue
        known_index, known = proof.index, link
        if not is_word(proof.word):
            yield throw.number, "their word is not one that a throw takes"
        elif faces_of(link, proof.word, throw.dice.count) != throw.dice.faces:
            yield throw.number, "their faces do not follow from their link and word"


def _unpaired_deaths(throws: list[StoredThrow]) -> Iterator[tuple[int, str]]:
    for players, gms in pairwise(throws):
        if players.number != gms.number:
            continue
        first, second = players.dice.proof, gms.dice.proof
        if first is None or second is None:
            continue
        is_alike = first.anchor == second.anchor and first.word == second.word
        is_a_pair = is_alike and second.index == first.index + 1
        if not (is_a_pair or gms.may_be_older):
            yield gms.number, "the GM's do not take the link after the player's, with the same word"
