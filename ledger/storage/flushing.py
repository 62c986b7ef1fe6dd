"""Making a file, and its name, outlast a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


def flush_file(file: BinaryIO) -> None:
    """Put what was written on the disk. Renamed before that, a file can come back empty."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # Network drives do not offer it.
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def flush_folder(folder: Path) -> None:
    """Put the names in a folder on the disk."""
    # Windows and some drives cannot. The file is in place by now, so the command has not failed.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
