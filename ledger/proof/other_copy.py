"""Opening another copy, which is only read, and must pass the audit."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.merging.comparison import Copy
from ledger.model.errors import Damage, NoLedger, Refusal
from ledger.proof.verification import replay_all
from ledger.storage.backup import is_backup, read_lines, restore
from ledger.storage.inspection import Inspection


@contextmanager
def other_copy(other: str | PathLike[str], ours: Path) -> Iterator[Copy]:
    path = file = Path(other).expanduser()
    if file.exists() and file.samefile(ours):
        raise Refusal(f"{file} is this ledger itself.", "Name another copy, or a backup of one.")
    with ExitStack() as opened:
        try:
            if is_backup(file):
                path = Path(opened.enter_context(TemporaryDirectory()), file.name)
                restore(read_lines(file), path)
            store = opened.enter_context(closing(Inspection(path, untouched=True)))
            head = store.head()
            store.check_file()
            verified = replay_all(store, head)
            verified.must_pass()
        except NoLedger:
            cause = f"{file} is neither a Deathshead ledger nor a backup."
            raise Refusal(cause, "Name another copy of this campaign.") from None
        except Damage as damage:
            cause = f"{file} does not pass the audit: {damage}"
            raise Refusal(
                cause, "Nothing was stored. Audit that copy, and mend it first."
            ) from None
        yield Copy(file.name, store, verified.history)
