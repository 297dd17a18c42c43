"""The simulator in a terminal. A terminal reports no key releases, so each hold has a key of its own."""

import contextlib
import shutil
import time

from host_sim.live.session import Session
from host_sim.live.tty_mode import TtyMode
from host_sim.scenario.steps import DOWN_MS, HOLD_MS
from host_sim.text_art import framed

_PRESSES = {
    **dict.fromkeys((" ", "KEY_ENTER", "g"), ("go", DOWN_MS)),
    **dict.fromkeys(("+", "=", "KEY_RIGHT"), ("plus", DOWN_MS)),
    **dict.fromkeys(("-", "KEY_LEFT"), ("minus", DOWN_MS)),
    **dict.fromkeys(("KEY_BACKSPACE", "b"), ("back", DOWN_MS)),
    "KEY_UP": ("up", DOWN_MS),
    "KEY_DOWN": ("down", DOWN_MS),
    "G": ("go", HOLD_MS),
    "B": ("back", HOLD_MS),
    "]": ("plus", HOLD_MS),
    "[": ("minus", HOLD_MS),
}
_FRAME_S = 0.02
_GAP_MS = 40
_MOST_ALIKE = 4


class Terminal:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._waiting: list[str] = []
        self._last_key = ""
        self._free_at_us = 0
        self._message = ""
        self._shown = ""
        self._ringing = False

    def run(self) -> None:
        with TtyMode() as mode, contextlib.suppress(EOFError):  # the terminal was closed
            then = time.monotonic()
            while not mode.ended_by and self._take_keys():
                if mode.follow_signals():
                    self._shown = ""
                self._draw()
                self._read_keys(mode)
                now = time.monotonic()
                self._session.advance((now - then) * 1000)
                then = now

    def _read_keys(self, mode: TtyMode) -> None:
        key = mode.terminal.inkey(_FRAME_S)
        while key:
            name = key.name if key.name in _PRESSES else str(key)
            # A held key repeats faster than a button can be pressed, and must not go on after it is let go.
            if self._waiting[-_MOST_ALIKE:] != [name] * _MOST_ALIKE:
                self._waiting.append(name)
            key = mode.terminal.inkey(0)

    def _take_keys(self) -> bool:
        """One at a time, as a finger would press them. False once asked to quit."""
        session = self._session
        if session.down or session.board.now_us < self._free_at_us:
            while _PRESSES[self._last_key][1] == HOLD_MS and self._waiting[:1] == [self._last_key]:
                del self._waiting[0]
            return True
        if not self._waiting:
            return True
        key = self._waiting.pop(0)
        self._message = ""
        if key in _PRESSES:
            name, down_ms = _PRESSES[key]
            button = session.button_for(name)
            session.press(button)
            session.release(button, down_ms)
            self._last_key, self._free_at_us = key, session.board.now_us + (down_ms + _GAP_MS) * 1000
        elif key == "f":
            session.next_speed()
        elif key == "p":
            session.power_cut()
        elif key == "s":
            self._message = session.screenshot()
        return key not in ("q", "\x04")

    def _draw(self) -> None:
        session, board = self._session, self._session.board
        columns, rows = shutil.get_terminal_size()
        lines = [
            *framed(board.picture(), compact=columns < 130 or rows < 38).split("\n"),
            "press:  Space GO   + PLUS   - MINUS   b BACK",
            "hold:   G GO       ] PLUS   [ MINUS   B BACK",
            f"f speed (x{session.speed})   p power cut   s screenshot   q quit",
            f"{'♪' if board.buzzer.sounding() else ' '} {self._message or session.problem()}"[: columns - 1],
        ]
        text = "\x1b[H" + "\x1b[K\n".join(lines) + "\x1b[J"
        ringing = board.status()["flashing"] == "yes"
        if text != self._shown:
            print(
                text,
                end="\a" if ringing and not self._ringing and board.buzzer.sounding() else "",
                flush=True,
            )
            self._shown, self._ringing = text, ringing
