"""Programs that some tests need, and that a developer's machine may lack."""

import os
import shutil

import pytest


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        needed = names[0] in os.environ.get("MOTH_NEED_PROGRAMS", "").split()
        (pytest.fail if needed else pytest.skip)(f"{names[0]} is not installed")
    return found
