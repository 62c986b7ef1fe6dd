"""The user's own folder, for what must never travel with a ledger, such as a seal's secret."""

import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp

import click

from ledger.storage.flushing import flush_file, flush_folder

HOME_VARIABLE = "MOTH_HOME"
WAITS = (0.01, 0.05, 0.2, 0.5)


def home() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or click.get_app_dir("deathshead")).expanduser()


def private_file(name: str) -> Path:
    """A file that only this user can read. It is created empty if it is not there."""
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / name
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    return path


def campaign_file(kind: str, identity: str, suffix: str) -> Path:
    """The identity is hashed, because a ledger from elsewhere must not get to choose a path."""
    return private_file(f"{kind}-{sha256(identity.encode()).hexdigest()[:24]}{suffix}")


def replace_private(path: Path, text: str) -> None:
    """Write a file whole and durably, or not at all. Another process may be reading it."""
    descriptor, name = mkstemp(dir=path.parent)
    new = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as scratch:
            scratch.write(text.encode())
            flush_file(scratch)
        _replace(new, path)
    finally:
        new.unlink(missing_ok=True)
    flush_folder(path.parent)


def _replace(new: Path, path: Path) -> None:
    for seconds in WAITS:
        with suppress(PermissionError):  # Windows refuses for as long as a reader takes.
            new.replace(path)
            return
        time.sleep(seconds)
    new.replace(path)
