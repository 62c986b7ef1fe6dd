"""Real processes that run commands. They are forked, so that a thousand start in a minute.

Windows has no fork, so there a writer takes only what can be pickled.
"""

import io
import multiprocessing
import os
from contextlib import redirect_stderr, redirect_stdout

from cli.main import run

STARTING = multiprocessing.get_context("fork" if os.name == "posix" else "spawn")


class Writer:
    """Runs commands one after another, and acknowledges each as soon as it has ended."""

    def __init__(self, commands, prepare=None):
        self._reading, writing = STARTING.Pipe(duplex=False)
        self.process = STARTING.Process(target=self._work, args=(commands, prepare, writing))
        self.process.start()
        writing.close()

    @staticmethod
    def _work(commands, prepare, pipe):
        os.environ.pop("MOTH_DEBUG", None)
        if prepare:
            prepare()
        for arguments in commands:
            said = io.StringIO()
            with redirect_stdout(said), redirect_stderr(said):
                code = run(arguments)
            pipe.send((code, said.getvalue()[:1000]))

    def await_acknowledgement(self):
        """Wait for the first command to end. `results` still gives it."""
        assert self._reading.poll(120), "the writer acknowledged nothing"

    def results(self):
        """Each acknowledged command's exit code and output."""
        acknowledged = []
        with self._reading:
            try:
                while self._reading.poll(120):
                    acknowledged.append(self._reading.recv())
            except (EOFError, OSError):
                pass
        self.process.join(10)
        return acknowledged
