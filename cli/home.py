"""The user's own folder, for what must never travel with a ledger, such as links and history."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

import typer


def private_file(name: str) -> Path:
    """A file that only this user can read. It is created empty if it is not there."""
    folder = Path(os.environ.get("MOTH_HOME") or typer.get_app_dir("deathshead")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / name
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    return path


def replace_private(path: Path, text: str) -> None:
    """Whole or not at all, since another process may be reading it."""
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as scratch:
        scratch.write(text)
    Path(scratch.name).replace(path)
