"""The GM's name, which the prompt asks for once on each machine."""

import os
from pathlib import Path

from ledger.storage.home import home, private_file, replace_private

_FILE = "gm-name.txt"


def named_user() -> str:
    return os.environ.get("MOTH_USER", "").strip()


def remembered_gm() -> str | None:
    """None if it was never asked for, and empty if the GM gave none."""
    try:
        return " ".join((home() / _FILE).read_text(encoding="utf-8-sig").split())
    except (OSError, UnicodeError):
        return None


def remember_gm(name: str) -> Path:
    path = private_file(_FILE)
    replace_private(path, f"{name}\n")
    return path
