"""Rulings in bulk: ten times the size may take twelve times the time and memory."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import MOTH, Figure, against, fastest, moth
from tests.benchmarks.peer import replay

# A child's peak memory starts at its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def cost(path, *arguments):
    """Seconds and peak megabytes, on a copy of the ledger."""
    copy = shutil.copy(path, path.with_suffix(".copy"))
    command = [sys.executable, "-c", MEASURE, MOTH, "--ledger", copy, *arguments]
    taken, peak = subprocess.check_output(command, text=True).split()
    return float(taken), int(peak) / PER_MEGABYTE


def journal(path, lines):
    path.write_text("\n".join(lines))
    return path


def with_rolls(folder, rolls):
    """Each roll earns a moment, so the rolls are @3, @5 and so on."""
    path = folder / f"{rolls}.db"
    if path.exists():
        return path
    lines = [f"roll Ana Leapt{n} --target 4 --dice 5" for n in range(rolls)]
    start = ["init Long", "join Ana --moment Born"]
    moth(path, "play", journal(folder / "rolls.moth", start + lines))()
    return path


def after_an_undo(folder, rolls):
    path = shutil.copy(with_rolls(folder, rolls), folder / "undone.db")
    moth(path, "undo", "--since", 3, "--yes")()
    return cost(path, "log"), cost(path, "timeline", "Ana", "--undone")


def entering_late(folder, rolls):
    """One late line for every four rolls, all at one place in the middle of the story."""
    line = f"roll Ana Forgotten --target 4 --dice 5 --after {rolls + 1}"
    late = journal(folder / "late.moth", [line] * (rolls // 4))
    return cost(with_rolls(folder, rolls), "play", late, "--yes")


def one_ruling(folder):
    """What each further ruling adds to a journal. The oldest rolls are the dearest to rule on."""
    path = with_rolls(folder, 9_000)
    few, many = (
        cost(path, "play", journal(folder / "fixes.moth", corrections(count)), "--yes")[0]
        for count in (2, 22)
    )
    each, (once,) = (many - few) / 20, fastest(5, lambda: replay(path))
    measure = "One ruling in a journal, in full replays"
    return Figure(measure, each / once, "at most", 2, against(each, once))


def corrections(count):
    return [f"correct {3 + 2 * n} --dice 6" for n in range(count)]


def compared(measure, small, large):
    yield Figure(measure, large[0] / small[0], "at most", 12, against(large[0], small[0]))
    peaks = f"{large[1]:,.0f} MB against {small[1]:,.0f} MB"
    yield Figure(f"{measure}: peak memory", large[1] / small[1], "at most", 12, peaks)


def figures():
    with TemporaryDirectory() as name:
        folder = Path(name)
        few, many = after_an_undo(folder, 900), after_an_undo(folder, 9_000)
        for command, small, large in zip(("log", "timeline --undone"), few, many, strict=True):
            yield from compared(f"`{command}` after undoing 9,000 rolls, against 900", small, large)
        few, many = entering_late(folder, 240), entering_late(folder, 2_400)
        yield from compared("600 late journal lines in 2,400 rolls, against 60 in 240", few, many)
        yield one_ruling(folder)
