"""The manual's pages, and running their examples.

A page's `console` blocks run in order, in one folder. A block with `title=NAME` is saved there as
a file. In the output that a page shows, `...` stands for anything. Simulations take long, and
run only in the soak.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from tests.support.helpers import EXAMPLES, ROOT, SOAK, environment
from tests.support.processes import Forked

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_RULED_ON = r"(@\d+,? +)\d{4}-\d\d-\d\d"


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page, folder):
    """Each command, with the output that the page shows and the finished process."""
    shutil.copytree(EXAMPLES, folder / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = environment(PATH=path, MOTH_USER="Noor", PYTHONUTF8="1")
    for block in (token for token in tokens(page) if token.type == "fence"):
        if name := block.info.partition("title=")[2]:
            (folder / name).write_text(block.content, encoding="utf-8")
        for step in re.split(r"(?m)^\$ ", block.content)[1:] * (block.info == "console"):
            command, _, shown = step.partition("\n")
            needs_no_shell = re.fullmatch(r"moth [^|<>$&;*]*", command)
            # A fork lacks the threads that typst started in an earlier test, and waits for them.
            typesets = command.endswith((".pdf", ".png"))
            if needs_no_shell and not typesets:  # A fork saves the start-up.
                if SOAK or not command.startswith("moth simulate"):
                    with Forked(shlex.split(command)[1:], folder, env) as forked:
                        said = forked.communicate(600)
                    yield (
                        command,
                        shown,
                        subprocess.CompletedProcess(command, forked.returncode, *said),
                    )
                continue
            arguments = ["bash", "-o", "pipefail", "-c", command]
            options = {"cwd": folder, "env": env, "capture_output": True, "encoding": "utf-8"}
            yield command, shown, subprocess.run(arguments, stdin=subprocess.DEVNULL, **options)


def matches(shown, printed):
    """Receipts differ from run to run, and so does the day of a ruling."""
    shown, printed = (
        re.sub(r"moth:\w{8}:(\d+):\w{32}", r"receipt \1", text) for text in (shown, printed)
    )
    shown, printed = (re.sub(_RULED_ON, r"\1", text) for text in (shown, printed))
    return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
