"""Takes the terminal over, and gives it back as it was: at the end, on any signal, and for a suspend."""

import contextlib
import os
import signal
import termios
from typing import Any, Self

# blessed first asks the terminal what it can do, and would wait 5 s at a time for one that never answers.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.1")
import blessed

_ENDING = (
    *(signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT),
    *(signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM, signal.SIGVTALRM, signal.SIGXCPU, signal.SIGABRT),
)


class TtyMode:
    """A handler only notes its signal, since it may break into the firmware. The view's loop then acts."""

    def __init__(self) -> None:
        self.ended_by = 0
        self.terminal = blessed.Terminal()
        self._modes = contextlib.ExitStack()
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
        for mode in (self.terminal.fullscreen, self.terminal.hidden_cursor, self.terminal.cbreak):
            self._modes.enter_context(mode())

    def _give_back(self) -> None:
        with contextlib.suppress(OSError, termios.error):  # after a hang-up, there is no terminal
            self._modes.close()
