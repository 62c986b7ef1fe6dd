"""Real processes that run commands. They are forked, so that a thousand start in a minute.

Windows has no fork, so there a writer takes only what can be pickled.
"""

import gc
import io
import logging
import multiprocessing
import os
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout

from cli.main import run
from tests.support.seeded import seed_dice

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
        gc.freeze()  # Collecting would copy every page of the parent's memory.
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


class Forked:
    """`moth` as a real process that needs no start-up, with as much of Popen as the tests use."""

    def __init__(self, arguments, cwd=None, env=None):
        (out, to_out), (err, to_err) = os.pipe(), os.pipe()
        self._process = STARTING.Process(
            target=self._run, args=(arguments, cwd, env, to_out, to_err)
        )
        self._process.start()
        os.close(to_out)
        os.close(to_err)
        self.stdout, self._stderr = (os.fdopen(each, encoding="utf-8") for each in (out, err))

    @staticmethod
    def _run(arguments, cwd, env, out, err):
        gc.freeze()
        os.chdir(cwd or ".")
        os.environ.update(env or {})
        sys.stdin = io.StringIO()
        sys.stdout, sys.stderr = (os.fdopen(each, "w", encoding="utf-8") for each in (out, err))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        logging.root.handlers.clear()
        seed_dice()
        sys.exit(run(arguments))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.join()
        self.stdout.close()
        self._stderr.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, how):
        if self.returncode is None:
            os.kill(self._process.pid, how)

    def kill(self):
        self._process.kill()

    def communicate(self, timeout):
        said = self.stdout.read(), self._stderr.read()
        self._process.join(timeout)
        return said
