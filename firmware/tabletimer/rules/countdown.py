"""The countdown that every activity uses. It is told how much time passed, and never reads a clock."""

from tabletimer.rules import events

READY = "ready"
RUNNING = "running"
PAUSED = "paused"
OVER = "over"

WARNING_S = 10
FIRST_TICK_S = 5
OVER_MS = 3000
FLASH_MS = 250


class Countdown:
    def __init__(self, length_s: int) -> None:
        self.length_ms = length_s * 1000
        self.reset()

    def reset(self) -> None:
        self.state = READY
        self.ticking = False
        self.left_ms = self.length_ms  # goes on below zero while the clock is over
        self.due_ms = 1000  # until the next second or flash

    def seconds(self) -> int:
        """Rounded up, so that 0 shows only with the alarm."""
        return max(0, (self.left_ms + 999) // 1000)

    def started(self) -> bool:
        return self.state != READY

    def inverted(self) -> bool:
        """Whether the panel is in the bright half of a flash."""
        return self.state == OVER and -self.left_ms // FLASH_MS % 2 == 0

    def toggle(self) -> str:
        """GO: start, pause or resume."""
        if self.ticking:
            return self.pause()
        event = events.RESUME if self.started() else events.START
        self.state = RUNNING
        self.ticking = True
        return event

    def pause(self) -> str:
        if self.state != RUNNING:
            return events.NOTHING
        self.pause_at(self.left_ms)
        return events.PAUSE

    def pause_at(self, left_ms: int) -> None:
        self.state = PAUSED
        self.ticking = False
        self.left_ms = left_ms
        self.due_ms = (left_ms - 1) % 1000 + 1

    def advance(self, elapsed_ms: int) -> str:
        """Let time pass on a ticking countdown."""
        self.left_ms -= elapsed_ms
        self.due_ms -= elapsed_ms
        if self.due_ms > 0:
            return events.NOTHING
        return self._next_second() if self.left_ms > 0 else self._next_flash()

    def _next_second(self) -> str:
        self.due_ms = (self.left_ms - 1) % 1000 + 1
        seconds = self.seconds()
        if seconds == WARNING_S:
            return events.WARNING
        return events.TICK if seconds <= FIRST_TICK_S else events.SECOND

    def _next_flash(self) -> str:
        self.due_ms = (self.left_ms - 1) % FLASH_MS + 1
        if self.state == RUNNING:
            self.state = OVER
            return events.ALARM
        return events.FLASH if self.left_ms > -OVER_MS else events.TIME_UP
