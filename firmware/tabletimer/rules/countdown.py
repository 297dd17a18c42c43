"""The countdown that most games use, with its cues, its alarm and its flashes."""

from tabletimer.rules import events
from tabletimer.rules.clock import OVER, PAUSED, READY, RUNNING, Clock

__all__ = ["OVER", "PAUSED", "READY", "RUNNING", "Countdown"]

WARNING_S = 10
FIRST_TICK_S = 5
OVER_MS = 3000
FLASH_MS = 250


def until_next(left_ms: int, period_ms: int) -> int:
    """Until a time that counts down is next a whole number of periods."""
    return (left_ms - 1) % period_ms + 1


def is_bright(left_ms: int) -> bool:
    """Whether the panel is inverted, at a time below zero."""
    return -left_ms // FLASH_MS % 2 == 0


def cue_at(seconds: int) -> str:
    """The event for reaching a whole second above zero."""
    if seconds == WARNING_S:
        return events.WARNING
    return events.TICK if seconds <= FIRST_TICK_S else events.SECOND


def until_cue(left_ms: int) -> int:
    """From a time above zero to its next cue, or to the alarm."""
    for cue_s in (WARNING_S, FIRST_TICK_S):
        if left_ms > cue_s * 1000:
            return left_ms - cue_s * 1000
    return until_next(left_ms, 1000)


class Countdown(Clock):
    def __init__(self, length_s: int) -> None:
        self.length_ms = length_s * 1000
        self.reset()

    def reset(self) -> None:
        self.enter(READY)
        self.left_ms = self.length_ms  # goes on below zero while the clock is over
        self.due_ms = 1000  # until the next second or flash

    def seconds(self) -> int:
        """Rounded up, so that 0 shows only with the alarm."""
        return max(0, (self.left_ms + 999) // 1000)

    def cue_in_ms(self) -> int:
        # The panel has to invert only at every other flash.
        return self.due_ms + FLASH_MS if self.ringing() else until_cue(self.left_ms)

    def ringing(self) -> bool:
        return self.state == OVER

    def inverted(self) -> bool:
        return self.ringing() and is_bright(self.left_ms)

    def toggle(self) -> str:
        """GO: start, pause or resume."""
        if self.ticking:
            return self.pause()
        event = events.RESUME if self.started() else events.START
        self.enter(RUNNING)
        return event

    def pause_at(self, left_ms: int) -> None:
        self.enter(PAUSED)
        self.set_left(left_ms)

    def set_left(self, left_ms: int) -> None:
        self.left_ms = left_ms
        self.due_ms = until_next(left_ms, 1000)

    def advance(self, elapsed_ms: int) -> str:
        self.left_ms -= elapsed_ms
        self.due_ms -= elapsed_ms
        if self.due_ms > 0:
            return events.NOTHING
        if self.left_ms > 0:
            self.due_ms = until_next(self.left_ms, 1000)
            return cue_at(self.seconds())
        self.due_ms = until_next(self.left_ms, FLASH_MS)
        if self.state == RUNNING:
            self.state = OVER
            return events.ALARM
        return events.FLASH if self.left_ms > -OVER_MS else events.TIME_UP
