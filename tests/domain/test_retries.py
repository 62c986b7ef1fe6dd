"""The audit lists each throw that got a second chance, and `show` links the two."""

import pytest

from ledger.campaign import Campaign
from ledger.storage.store import Store
from projections.show import show

START = """
    init Test
    join Ana --player Pat --moment "Rang the bell" --tokens 5 --archetype ranger
    join Bo --moment "Left home"
    session
"""


def roll(words, face=1, who="Ana"):
    return f"roll {who} {words} --target 4 --all --dice {face}"


def die(words, face=6):
    return f"die Ana {words} --highest {face} --gm-highest 3"


def play(moth, *lines):
    """A line may start with a label, by which later lines and the expected pairs name its event."""
    moth.play(START)
    numbers = {}
    for line in lines:
        label, _, command = line.rpartition(": ")
        numbers[label] = moth.json("log --last 1")[0]["number"] + 1
        moth(command.format(**numbers), "--yes")
    return numbers


A, B = f"a: {roll('Leapt')}", f"b: {roll('Leapt', 6)}"
REWORDED = f"b: {roll('Jumped', 6)}"
REJOIN = "join Ana --moment Back"
CASES = {
    "made again": ([A, "undo", B], "ab"),
    "reworded": ([A, "undo", REWORDED], "ab"),
    "after another's roll": ([A, "undo", roll("Leapt", who="Bo"), REWORDED], "ab"),
    "only the next roll": ([A, "undo", REWORDED, roll("Swam")], "ab"),
    "by wording, past another roll": ([A, roll("Swam"), "undo {a}", B], "ab"),
    "as the next session opens": ([A, "undo", "session", B], "ab"),
    "a challenge": (
        ["a: challenge Ana Hid --dice 1,1", "undo", "b: challenge Ana Ran --dice 6,6"],
        "ab",
    ),
    "a death": ([roll("Leapt"), f"a: {die('Fell')}", "undo", f"b: {die('Sank', 1)}"], "ab"),
    "a death that fell with its miss": (
        [A, f"c: {die('Fell')}", "undo {a}", f"b: {roll('Leapt')}", f"d: {die('Sank', 1)}"],
        "ab cd",
    ),
    "a late entry at its place": (
        [A, roll("Swam"), *["session"] * 3, "undo {a}", roll("Ran"), REWORDED + " --after {a}"],
        "ab",
    ),
    "a late entry just before its place": (
        [A, "session", "undo {a}", REWORDED + " --after 4"],
        "ab",
    ),
    "the better one brought back": ([A, "undo", B, "undo", "redo {a}", roll("Swam")], "ab"),
    "the second made first": ([A, B, "undo {a}", roll("Swam")], "ab"),
    "a chain": ([A, "undo", REWORDED, "undo", f"c: {roll('Leapt')}"], "ab bc"),
    "a chain that began with the second": (
        [A, B, "undo {a}", "undo {b}", f"c: {roll('Leapt')}"],
        "ab bc",
    ),
    "re-rolls": ([A, "b: correct {a} --reroll", "c: correct {a} --reroll"], "ab ac"),
    "since, in order": (
        [A, f"c: {roll('Swam')}", "undo --since {a}", REWORDED, f"d: {roll('Dived')}"],
        "ab cd",
    ),
    "since, by wording first": (
        [A, f"c: {roll('Swam')}", "undo --since {a}", f"d: {roll('swam')}", REWORDED],
        "cd ab",
    ),
    "since, over a session": (
        [A, "session", f"c: {roll('Swam')}", "undo --since {a}", B, "session", f"d: {roll('Hid')}"],
        "ab cd",
    ),
    "fallen with its owner, who joined again": ([A, "undo 2", REJOIN, B], "ab"),
    "a death that fell with its owner": (
        [A, f"c: {die('Fell')}", "undo 2", REJOIN, f"b: {roll('Leapt')}", f"d: {die('Sank', 1)}"],
        "ab cd",
    ),
    "since its owner joined": ([A, "undo --since 2", REJOIN, "session", REWORDED], "ab"),
    "a chain through two joinings": (
        [A, "undo", REWORDED, "undo 2", REJOIN, f"c: {roll('Jumped')}"],
        "ab bc",
    ),
    "joined again, and renamed since": ([A, "undo 2", REJOIN, B, "edit Ana --rename Anna"], "ab"),
    "joined again under a later name": (
        [
            A,
            "edit Ana --rename Cy",
            "undo 2",
            "join Cy --moment New",
            f"b: {roll('Leapt', who='Cy')}",
        ],
        "ab",
    ),
    "fallen with its owner, and another joined": (
        [A, "undo 2", "join Cy --moment New", roll("Leapt", who="Cy")],
        "",
    ),
    "never made again": ([A, "undo", roll("Leapt", who="Bo"), "challenge Ana Leapt"], ""),
    "three sessions ago": ([A, *["session"] * 3, "undo {a}", REWORDED, B], ""),
    "reworded, after playing on": ([A, roll("Swam"), "undo {a}", REWORDED], ""),
    "reworded, and made first": ([A, REWORDED, "undo {a}"], ""),
    "an undo taken back at once": ([A, B, "undo {a}", "redo", B], ""),
    "two that were undone together": ([A, B, "undo --since {a}"], ""),
    "a later death": ([A, die("Fell"), "undo", roll("Swam"), die("Sank")], ""),
    "a slip of the pen": ([A, "correct {a} --dice 6"], ""),
}


@pytest.mark.parametrize(("lines", "pairs"), CASES.values(), ids=CASES)
def test_what_counts_as_a_retry(moth, lines, pairs):
    numbers = play(moth, *lines)
    listed = moth.json("audit")["retries"]
    assert [(retry["first"], retry["second"]) for retry in listed] == [
        (numbers[first], numbers[second]) for first, second in pairs.split()
    ]
    for number in numbers.values():
        assert moth.json("show", number)["retries"] == [
            retry for retry in listed if number in (retry["first"], retry["second"])
        ]


def test_a_retry_says_whose_it_was_what_it_showed_who_ruled_and_what_came(moth):
    play(moth, A, "undo --by Noor", REWORDED)
    text = (
        'Ana\'s roll "Leapt" was a miss (entered 1). Noor undid it (@7). '
        'In its place came @8, Ana\'s roll "Jumped": a success (entered 6).'
    )
    assert moth.json("audit")["retries"] == [
        {"first": 5, "second": 8, "before": "miss", "after": "success", "text": text}
    ]
    assert f"Retries: 1\n  @5 {text}\n" in moth("audit")
    assert "  1 re-rolled or thrown again" in moth("audit")
    assert text in moth("show 5")
    assert f"@5 {text}" in moth("show 8")


def test_a_retry_names_the_joining_that_it_fell_with(moth):
    play(moth, A, "undo 2 --by Noor", REJOIN, B)
    assert "Noor undid the character's joining (@7)." in moth.json("audit")["retries"][0]["text"]


def test_a_whole_career_that_is_played_again_after_its_joining_was_undone(moth):
    career = [roll(f"Swam{n}") for n in range(14)]
    moth.play("\n".join([START, *career, "undo 2 --yes", REJOIN, *career]))
    assert len(moth.json("audit")["retries"]) == len(career)


def test_each_step_of_a_chain_has_the_outcomes_of_its_time(moth):
    play(moth, A, "undo", B, "correct {b} --reroll", "undo {b}", roll("Leapt", 4))
    thrown = moth.json("show 8")["outcome"]
    steps = [(retry["before"], retry["after"]) for retry in moth.json("audit")["retries"]]
    assert steps == [("miss", "success"), ("success", thrown), (thrown, "mixed")]


def test_retries_are_narrowed_by_character_and_session(moth):
    bos = roll("Hid", who="Bo")
    numbers = play(moth, A, "undo", B, "session", f"c: {bos}", "undo", bos)
    for flags, labels in {
        "Ana": "a",
        "Bo": "c",
        "--session 1": "a",
        "--session 2": "c",
        "Ana --session 2": "",
    }.items():
        found = moth.json(f"audit {flags}")
        assert [retry["first"] for retry in found["retries"]] == [numbers[n] for n in labels]
        assert found["dice"]["remade"] == len(labels)


def test_showing_a_recent_retry_reads_only_the_end_of_the_ledger(ana, monkeypatch):
    ana.play("\n".join([roll("Hid"), "undo", *["note Rain"] * 1200]))
    ana.play("\n".join([roll("Leapt"), "undo", roll("Leapt")]))
    starts, entries = [], Store.entries

    def watched(store, start, end):
        starts.append(start)
        return entries(store, start, end)

    with Campaign.open(ana.path) as campaign:
        history = campaign.history()
        monkeypatch.setattr(Store, "entries", watched)
        assert len(show(history, history.head - 1).retries) == 1
    assert min(starts) > 500
