"""A board that follows the wall clock. The window and the terminal are two views of it."""

import itertools
import sys
from pathlib import Path

from host_sim.live.recorder import Recorder
from host_sim.live.saved_flash import SavedFlash
from host_sim.scenario.steps import HOLD_MS
from host_sim.virtual.board import Board

SPEEDS = (1, 2, 5, 20)
SHORTEST_PRESS_MS = 40
_SHORTEST_GAP_US = 40_000
_LONGEST_FRAME_MS = 250  # a suspended computer does not fast-forward the game
_SAVED_WITHIN_MS = 3000
_LOOK_EVERY_MS = 100
_SHOWS_A_LIST = (
    "'app' in globals() and app.status() and not getattr(app.shell.activity.choice(), 'repeats', 1)"
)


class Session:
    def __init__(
        self, board: Board, saved: SavedFlash | None = None, recorder: Recorder | None = None
    ) -> None:
        self.board = board
        self.speed = SPEEDS[0]
        self.down: dict[str, int] = {}  # each button that is down, and since when
        self._saved = saved
        self._recorder = recorder
        self._releases: dict[str, int] = {}
        self._released_us: dict[str, int] = {}
        self._owed_ms = 0.0

    def button_for(self, key: str) -> str:
        """Up and Down follow the screen: PLUS raises a number, but it moves down a list."""
        if key not in ("up", "down"):
            return key
        return "plus" if (key == "down") == bool(self.board.evaluate(_SHOWS_A_LIST)) else "minus"

    def press(self, button: str) -> None:
        self._releases.pop(button, None)
        if button not in self.down:
            # The firmware takes a shorter gap for chatter.
            self.board.run_until(self._released_us.get(button, -_SHORTEST_GAP_US) + _SHORTEST_GAP_US)
            self.down[button] = self.board.now_us
            self._set(button, True)

    def release(self, button: str, after_ms: int = SHORTEST_PRESS_MS) -> None:
        """Once it has been down for `after_ms`."""
        if button in self.down:
            self._releases[button] = self.down[button] + after_ms * 1000
            self._release_due()

    def take_away(self, button: str) -> None:
        """As when the window loses the focus. BACK, which acts on release, then does not."""
        if button != "back":
            self.release(button)
        elif self._recorder:  # a scenario has only pins, so it becomes a hold, which undoes nothing
            self.release(button, HOLD_MS)
        else:
            self.board.wait(SHORTEST_PRESS_MS)
            self.board.evaluate("app.status() and app.shell.keypad.mute() if 'app' in globals() else None")
            self.release(button)

    def problem(self) -> str:
        """What must stay on screen."""
        return f"Warning: {self._saved.problem}" if self._saved and self._saved.problem else ""

    def advance(self, wall_ms: float) -> None:
        # At full speed every press would be a hold.
        self._owed_ms += min(wall_ms, _LONGEST_FRAME_MS) * (1 if self.down else self.speed)
        whole_ms = int(self._owed_ms)  # so that a recording replays exactly
        self._owed_ms -= whole_ms
        end_us = self.board.now_us + whole_ms * 1000
        # A press lasts as long as was asked, however long a busy computer takes over a frame.
        for due_us in sorted([*self._releases.values(), end_us]):
            self.board.run_until(min(due_us, end_us))
            self._release_due()
        self._keep()

    def next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def power_cut(self) -> None:
        if self._recorder:
            self._recorder.step("power cut")
        self.board.power_cut()
        if self._recorder:
            self._recorder.skip()

    def screenshot(self) -> str:
        """Into the current folder. Returns what to tell the player."""
        paths = (Path(f"screenshot-{number}.png") for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        try:
            self.board.picture().save(path)
        except OSError as error:
            return f"Can't write {path}: {error.strerror}"
        return f"Saved {path}"

    def finish(self) -> None:
        if self._recorder:
            self._recorder.finish()
        if self._saved:
            for button in list(self.down):
                self.take_away(button)
                self.board.set_button(button, False)
            if self.board.status().get("clock") == "running":  # it would wait for its next checkpoint
                self.board.evaluate("app.saver.note(app.shell.activity.name)")
            for _ in range(_SAVED_WITHIN_MS // _LOOK_EVERY_MS):
                self.board.wait(_LOOK_EVERY_MS)
                if not (
                    self.board.stalled()
                    or self.board.evaluate("'app' in globals() and app.status() and app.saver.unsaved")
                ):
                    break
        self._keep()
        if self._saved:
            self._saved.close()
            if self._saved.problem:
                print(f"tabletimer: {self._saved.problem}", file=sys.stderr)

    def _keep(self) -> None:
        if self._saved and not self.board.stalled():
            self._saved.keep()

    def _release_due(self) -> None:
        for button, due_us in list(self._releases.items()):
            if self.board.now_us >= due_us:
                del self._releases[button], self.down[button]
                self._released_us[button] = self.board.now_us
                self._set(button, False)

    def _set(self, button: str, down: bool) -> None:
        if self._recorder:
            self._recorder.step(f"{'down' if down else 'up'} {button}")
        self.board.set_button(button, down)
