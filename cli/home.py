"""The user's own folder, for what must never travel with a ledger, such as links and history."""

import os
from pathlib import Path

import typer


def private_file(name: str) -> Path:
    """A file that only this user can read. It is created empty if it is not there."""
    folder = Path(os.environ.get("MOTH_HOME") or typer.get_app_dir("deathshead")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / name
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    return path
