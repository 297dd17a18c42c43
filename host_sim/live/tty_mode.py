"""Takes the terminal over, and gives it back as it was: at the end, on any signal, and for a suspend."""

import contextlib
import os
import signal
import sys
import termios
import tty
from typing import Any, Self

_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"
_ENDING = (
    *(signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT),
    *(signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM, signal.SIGVTALRM, signal.SIGXCPU, signal.SIGABRT),
)


class TtyMode:
    """A handler only notes its signal, since it may break into the firmware. The view's loop then acts."""

    def __init__(self) -> None:
        self.ended_by = 0
        self._keyboard = sys.stdin.fileno()
        self._before = termios.tcgetattr(self._keyboard)
        self._noted: set[int] = set()
        self._handlers: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for number in (*_ENDING, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH):
            self._handlers[number] = signal.signal(number, self._note)
        self._take()
        return self

    def __exit__(self, *error: object) -> None:
        self._give_back()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        if self.ended_by:
            raise SystemExit(128 + self.ended_by)

    def follow_signals(self) -> bool:
        """Returns whether the screen must be drawn again."""
        noted, self._noted = self._noted, set()
        if signal.SIGTSTP in noted:
            self._give_back()
            os.kill(os.getpid(), signal.SIGSTOP)
        if noted & {signal.SIGTSTP, signal.SIGCONT}:
            self._take()
        return bool(noted)

    def _note(self, number: int, frame: object) -> None:
        self._noted.add(number)
        if number in _ENDING:
            self.ended_by = number

    def _take(self) -> None:
        tty.setcbreak(self._keyboard, termios.TCSANOW)
        print(_ENTER, end="", flush=True)

    def _give_back(self) -> None:
        with contextlib.suppress(OSError, termios.error):  # after a hang-up, there is no terminal
            termios.tcsetattr(self._keyboard, termios.TCSANOW, self._before)
            print(_LEAVE, end="", flush=True)
