"""Where the tests keep their files."""

import os
import tempfile

ON_DISK = tempfile.gettempdir()
MEMORY = "/dev/shm"
ROOM = 2**30


def keep_scratch_files_in_memory():
    """Each command waits for the disk several times, which is a quarter of a simulation's time.

    $TMPDIR chooses another place. A container's /dev/shm is often too small, or runs no programs.
    """
    if "TMPDIR" in os.environ or not os.access(MEMORY, os.W_OK):
        return
    memory = os.statvfs(MEMORY)
    if memory.f_bavail * memory.f_frsize >= ROOM and not memory.f_flag & os.ST_NOEXEC:
        tempfile.tempdir = MEMORY
