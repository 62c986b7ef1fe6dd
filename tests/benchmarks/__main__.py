"""`make bench`, or `make bench ONLY="peer files"` for some parts. Prints a Markdown table."""

import os
import platform
import sqlite3
import sys
from importlib import import_module

PARTS = ("peer", "commands", "files", "table")

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
)
print("| Measure | Ratio | Target | | Times |\n|---|--:|---|---|---|")
for part in sys.argv[1:] or PARTS:
    for figure in import_module(f"tests.benchmarks.{part}").figures():
        print(figure, flush=True)
