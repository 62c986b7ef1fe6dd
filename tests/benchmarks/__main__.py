"""`make bench`, or `make bench ONLY="peer files"` for some parts. Prints a Markdown table.

MOTH_BENCH_QUICK=1 leaves out the ledger of 1,000,000 events.
"""

import compileall
import os
import platform
import sqlite3
import sys
from importlib import import_module

from tests.support.helpers import ROOT

PARTS = ("peer", "commands", "files", "growth", "merging", "sealed", "table", "book")

# An installed package has its bytecode cached, even where PYTHONDONTWRITEBYTECODE is set.
for package in ("ledger", "projections", "cli"):
    compileall.compile_dir(ROOT / package, quiet=1)

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
)
print("| Measure | Ratio | Target | | Times |\n|---|--:|---|---|---|")
for part in sys.argv[1:] or PARTS:
    for figure in import_module(f"tests.benchmarks.{part}").figures():
        print(figure, flush=True)
