"""Programs that some tests need, and that a developer's machine may lack."""

import os
import shutil

import pytest


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("MOTH_NEED_PROGRAMS") else pytest.skip)(f"no {names[0]}")
    return found
