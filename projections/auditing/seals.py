"""What the audit says of sealed dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.model.text import count, numbers
from ledger.proof.seals import Irregularity, SealReport
from projections.wording.seals import WHY_MISSING, not_in_this_ledger

SHOWS_LATER = "A discarded throw shows as missing only once the next sealed throw is made."
NOT_SEALED_HERE = (
    "The dice of this copy are not sealed: a seal that was merged or lost does not hold here. "
    "Seal them again."
)


class Cause(NamedTuple):
    brief: str
    """It follows a count."""
    in_full: str


CAUSES = {
    Irregularity.MERGED: Cause(
        "from another copy",
        "Thrown in another copy and merged in, so what else was thrown there cannot be seen",
    ),
    Irregularity.OUT_OF_TURN: Cause(
        "out of turn", "Thrown out of turn, which Deathshead never does"
    ),
    Irregularity.REUSED: Cause(
        "with the same link as another",
        "Thrown with the same link as another, as when two machines share a seal's secret",
    ),
    Irregularity.UNSEALED: Cause(
        "with no proof", "Thrown with no proof, as by a program or in a copy that was not sealed"
    ),
    Irregularity.UNPROVEN: Cause(
        "under a lost seal", "Thrown under a seal that was lost to damage"
    ),
}


def missing_throws(seals: Sequence[SealReport]) -> int:
    return sum(len(seal.missing) for seal in seals)


def seals_verdict(seals: Sequence[SealReport]) -> str:
    """Such as: One seal: 24 throws, 19 with a word, none missing. 6 more were typed."""
    counts = [
        count(sum(seal.throws for seal in seals), "throw"),
        f"{sum(seal.with_word for seal in seals) or 'none'} with a word",
        f"{missing_throws(seals) or 'none'} missing",
    ]
    listed = Counter(each.why for each in {each for seal in seals for each in seal.irregular})
    counts += [f"{listed[why]:,} {cause.brief}" for why, cause in CAUSES.items() if listed[why]]
    how_many = "One seal" if len(seals) == 1 else f"{len(seals):,} seals"
    verdict = f"{how_many}: {', '.join(counts)}."
    if typed := sum(seal.entered for seal in seals):
        verdict += f" {typed:,} more {'was' if typed == 1 else 'were'} typed."
    return verdict


def seal_remarks(seals: Sequence[SealReport]) -> Iterator[str]:
    """What a doubter should ask about. Nearly all of it can have an honest cause."""
    if seals and all(seal.merged or seal.lost for seal in seals):
        yield NOT_SEALED_HERE
    if len(seals) > 1:
        yield (
            f"The seals are {numbers(seal.number for seal in seals)}. "
            "A throw that was discarded just before a new seal cannot be seen."
        )
    for seal in seals:
        if seal.missing:
            missing = not_in_this_ledger(len(seal.missing), "throw")
            yield f"{missing}, just before {numbers(seal.missing_before, most=6)}. {WHY_MISSING}"
        by_why: dict[Irregularity, list[int]] = defaultdict(list)
        for each in seal.irregular:
            by_why[each.why].append(each.number)
        for why, events in by_why.items():
            yield f"{CAUSES[why].in_full}: {numbers(events, most=6)}."
