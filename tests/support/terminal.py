"""`moth` on a pseudo-terminal, with an emulator that shows what a person would see."""

import time

import pexpect
import pyte

from tests.support.helpers import COMMAND, environment

ROWS, COLUMNS = 120, 110
UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"


class Terminal:
    def __init__(self, *arguments):
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *arguments],
            env=environment(TERM="xterm", PYTHONUTF8="1"),
            dimensions=(ROWS, COLUMNS),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._screen.write_process_input = self.child.send
        self._stream = pyte.Stream(self._screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display)

    @property
    def line(self):
        """The line with the cursor on it."""
        return self._screen.display[self._screen.cursor.y].rstrip()

    def until(self, happened):
        deadline = time.monotonic() + 30
        while not happened():
            assert time.monotonic() < deadline, self.text
            try:
                self._stream.feed(self.child.read_nonblocking(65536, 0.05))
            except pexpect.TIMEOUT:
                pass
            except pexpect.EOF:
                assert happened(), self.text

    def sees(self, text):
        self.until(lambda: text in self.text)

    def press(self, keys):
        self.child.send(keys)

    def type(self, keys, then="moth>", enter="\r"):
        """Wait until the cursor is on a later line, at the question `then`."""
        row = self._screen.cursor.y
        self.press(keys + enter)
        self.until(lambda: self._screen.cursor.y > row and self.line.endswith(then))

    def exit_code(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus
