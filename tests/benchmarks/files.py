"""Long journals and imports, and the odds beside icepool's."""

import subprocess

from icepool import Die, d6

from ledger.play.moments.odds import _highest, death_odds, roll_odds
from tests.benchmarks.measuring import FOLDER, MOTH, Figure, against, fastest, moth
from tests.benchmarks.peer import fresh

CYCLE = {
    "csv": (
        "Ana,roll,Leapt,4,6,,",
        "Ana,roll,Ran,5,5,,",
        "Ana,roll,Slid,6,1,,",
        "Ana,death,Fell,,3,33,",
        "Ana,rebirth,,,,,pass",
    ),
    "moth": (
        "roll Ana Leapt --target 4 --dice 6",
        "roll Ana Ran --target 5 --dice 5",
        "roll Ana Slid --target 6 --dice 1",
        "die Ana Fell --dice 3 --gm-dice 33",
        "rebirth Ana --pass",
    ),
}
HEADS = {
    "csv": "Character,Kind,What,Target,Dice,GM dice,Choice\nAna,join,Born,,,,\n",
    "moth": "join Ana --moment Born\n",
}


def taking(kind, lines):
    file = FOLDER / f"long-{lines}.{kind}"
    file.write_text(HEADS[kind] + "".join(f"{line}\n" for line in CYCLE[kind]) * (lines // 5))

    def take():
        path = fresh("taken.db")
        subprocess.run([MOTH, "--ledger", path, "init", "Long"], check=True, capture_output=True)
        moth(path, "import" if kind == "csv" else "play", file)()

    return take


def closed_formulas():
    _highest.cache_clear()
    for pool in range(13):
        for other in range(13):
            death_odds(pool, other)
        for target in (4, 5, 6):
            roll_odds(pool, target)


def with_icepool():
    """Given its best: each pool's highest die is found once and used for every case."""
    highest = [d6.highest(pool) if pool else Die([0]) for pool in range(13)]
    for mine in highest:
        for theirs in highest:
            margin = mine - theirs
            [margin.probability(sign, 0) for sign in ("<", "==", ">")]
        for target in (4, 5, 6):
            [mine.probability(sign, target) for sign in ("<", "==", ">")]


def figures():
    FOLDER.mkdir(exist_ok=True)
    ours, theirs = fastest(49, closed_formulas, with_icepool)
    yield Figure(
        "Odds for pools of 0 to 12, times as fast as icepool",
        theirs / ours,
        "at least",
        10,
        against(ours, theirs),
    )
    for kind, name in (
        ("csv", "Importing 100,000 rows"),
        ("moth", "Playing 100,000 journal lines"),
    ):
        short, long = fastest(1, taking(kind, 10_000), taking(kind, 100_000))
        yield Figure(f"{name}, against 10,000", long / short, "at most", 12, against(long, short))
    played, imported = fastest(3, taking("moth", 50_000), taking("csv", 50_000))
    measure = "Playing 50,000 journal lines, against importing the same play"
    yield Figure(measure, played / imported, "at most", 1.5, against(played, imported))
    fresh("taken.db")
    fresh("long-")
