"""Merging a side session into a long campaign: its time, and the bytes that it stores."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.growth import journal
from tests.benchmarks.measuring import DECADE, Figure, against, moth, seconds, working_copy

SIDE = 500


def side_session(path, name):
    """Each roll earns a moment, and so is two events."""
    rolls = [f"roll {name} Leapt{n} --target 4 --dice 5" for n in range(SIDE // 2 - 1)]
    lines = [f"session {name}", f"join {name} --moment Born", *rolls]
    moth(path, "play", journal(path.with_suffix(".moth"), lines))()


def stored_bytes(path):
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE name IN ('events', 'originals')")
        sizes = (f"SELECT sum(length(CAST(body AS BLOB))) FROM {name}" for (name,) in list(tables))
        return sum(db.execute(size).fetchone()[0] for size in sizes)


def bytes_of_merge(ours, theirs):
    before = stored_bytes(ours)
    moth(ours, "merge", theirs, "--yes")()
    return stored_bytes(ours) - before


def figures():
    with TemporaryDirectory() as folder, working_copy(DECADE) as ours:
        theirs, scratch = Path(shutil.copy(ours, Path(folder, "side.db"))), Path(folder, "try.db")
        side_session(theirs, "Quill")
        moth(ours, "note", "Meanwhile")()
        merges, audits = [], []
        for _ in range(3):
            shutil.copy(ours, scratch)
            audits.append(seconds(moth(scratch, "audit")))
            merges.append(seconds(moth(scratch, "merge", theirs, "--yes")))
        first = bytes_of_merge(ours, theirs)
        moth(theirs, "merge", ours, "--yes")()
        side_session(theirs, "Zorya")
        second = bytes_of_merge(ours, theirs)
    merge, audit = min(merges), min(audits)
    measure = f"Merging {SIDE} events into {DECADE:,}, in full audits"
    yield Figure(measure, merge / audit, "at most", 3, against(merge, audit))
    measure = f"Bytes stored by merging {SIDE} more from that copy, against the first merge"
    yield Figure(measure, second / first, "at most", 1.1, f"{second:,} against {first:,} bytes")
