"""Muster in a real 80 × 24 pseudo-terminal, with the screen as a player would see it."""

import os
import time

import pexpect
import pyte

from tests.support import COMMAND

ESCAPE, LEFT, DOWN, CTRL_C, CTRL_D, CTRL_Y, CTRL_Z = (
    "\x1b",
    "\x1b[D",
    "\x1b[B",
    "\x03",
    "\x04",
    "\x19",
    "\x1a",
)
CTRL_R, CTRL_S = "\x12", "\x13"
_PATIENCE = 40


class Terminal:
    def __init__(self, *arguments, env=None, size=(24, 80)):
        self.screen = pyte.Screen(size[1], size[0])
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.answers = 0
        variables = os.environ | {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"} | (env or {})
        variables |= {"LINES": "", "COLUMNS": ""}  # They would overrule the window's size.
        self.child = pexpect.spawn(
            COMMAND[0], [*COMMAND[1:], *map(str, arguments)], env=variables, dimensions=size
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self, timeout=0.05):
        try:
            data = self.child.read_nonblocking(65536, timeout)
        except pexpect.TIMEOUT:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def see(self, *texts, without=None):
        deadline = time.monotonic() + _PATIENCE
        while not all(text in self.text for text in texts) or (without and without in self.text):
            assert time.monotonic() < deadline, f"{texts} never showed:\n{self.text}"
            try:
                self.read()
            except pexpect.EOF:
                raise AssertionError(f"Muster ended before {texts}:\n{self.text}") from None
        return self

    def press(self, keys):
        self.child.send(keys.encode())
        return self

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def answer(self, *answers):
        self.answers += len(answers)
        return self.press("".join(f"{answer}\r" for answer in answers))

    def end(self):
        self.child.expect(pexpect.EOF, timeout=_PATIENCE)
        self.raw += self.child.before
        self.child.close()
        assert b"Traceback" not in self.raw
        return self.child.exitstatus
