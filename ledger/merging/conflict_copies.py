"""The copies that a sync tool leaves beside a ledger which was changed in two places."""

import re
from contextlib import suppress
from pathlib import Path

from ledger.merging.comparison import Copy, difference
from ledger.model.errors import Damage, Refusal
from ledger.replay.history import History
from ledger.storage.connection import glance
from ledger.storage.originals import originals_of
from ledger.storage.store import Store

# What each tool puts between the file's stem and its suffix.
_MARKS = (
    r" ?\(.+\)",  # Dropbox and Nextcloud: "(conflicted copy …)", in any language. Drive: "(1)".
    r"\.sync-conflict-.+",  # Syncthing
    r"-.+",  # OneDrive: the computer's name
    r" \d+",  # iCloud
)


def conflict_copies(ledger: Path) -> list[Path]:
    """Those of this campaign that hold events which it lacks. None is audited or changed."""
    found = []
    with suppress(OSError):
        ledger = ledger.resolve() if ledger.is_symlink() else ledger
        name = re.compile(f"{re.escape(ledger.stem)}({'|'.join(_MARKS)}){re.escape(ledger.suffix)}")
        for other in sorted(ledger.parent.iterdir()):
            if name.fullmatch(other.name) and not re.search(r"\.damaged\d*$", other.stem):
                # A file that cannot be compared is no reason to keep a table from playing.
                with suppress(OSError, Refusal, Damage):
                    if other.is_file() and _holds_more(other, ledger):
                        found.append(other)
    return found


def _holds_more(other: Path, ledger: Path) -> bool:
    with glance(ledger, in_use=True) as our_db, glance(other) as their_db:
        ours, theirs = Store(our_db, ledger), Store(their_db, other)
        if ours.hash_of(1) != theirs.hash_of(1):
            return False
        tip = theirs.hash_of(theirs.head())
        if any(each.hash == tip for each in originals_of(ours, ours.head())):
            return False
        copies = (Copy(each.path.name, each, History(each, each.head())) for each in (ours, theirs))
        return bool(difference(*copies).we_lack)
