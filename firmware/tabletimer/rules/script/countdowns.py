"""The countdowns of a script's `Timer` that is `hidden`, that `runs_on`, or that lasts `until_go`."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.countdown import FLASH_MS, OVER, OVER_MS, Countdown, is_bright, until_next
from tabletimer.rules.script.steps import Timer

# Without a press for this long, a clock pauses, so that the box can sleep.
_CHAIN_FORGOTTEN_MS = const(6 * 3_600_000)
_OVERTIME_FORGOTTEN_MS = const(3_600_000)


class HiddenCountdown(Countdown):
    """It ticks once a second from start to end, with no warning."""

    def cue_in_ms(self) -> int:
        return super().cue_in_ms() if self.ringing() else self.due_ms

    def advance(self, elapsed_ms: int) -> str:
        event = super().advance(elapsed_ms)
        return events.TICK if event and self.left_ms > 0 else event


class _RingsAsItRuns(Countdown):
    """Buttons act during its alarm."""

    rings = False

    def enter(self, state: str) -> None:
        super().enter(state)
        self.rings, self.untouched_ms = False, 0

    def ringing(self) -> bool:
        return self.rings or self.state == OVER


class ChainedCountdown(_RingsAsItRuns):
    """One of a chain. The alarm of the one before sounds over its start."""

    def __init__(self, length_s: int, runs_on: bool) -> None:
        super().__init__(length_s)
        self._runs_on = runs_on

    def inverted(self) -> bool:
        return is_bright(self.left_ms - self.length_ms) if self.rings else super().inverted()

    def advance(self, elapsed_ms: int) -> str:
        self.untouched_ms += elapsed_ms
        event = super().advance(elapsed_ms)
        if self.left_ms <= 0:
            self.rings = False
            return events.ROLL_OVER if event == events.ALARM and self._runs_on else event
        if not event:
            return event
        self.rings = self.rings and self.length_ms - self.left_ms < OVER_MS
        if self.rings:
            self.due_ms = until_next(self.left_ms, FLASH_MS)
        elif self.untouched_ms >= _CHAIN_FORGOTTEN_MS:
            return self.pause()
        return events.FLASH if self.left_ms % 1000 else event


class OvertimeCountdown(_RingsAsItRuns):
    """At zero it rings, and runs on."""

    def seconds(self) -> int:
        return -(-self.left_ms // 1000)

    def cue_in_ms(self) -> int:
        return super().cue_in_ms() if self.left_ms > 0 or self.rings else _OVERTIME_FORGOTTEN_MS

    def advance(self, elapsed_ms: int) -> str:
        if self.left_ms > elapsed_ms:
            return super().advance(elapsed_ms)
        self.untouched_ms += min(elapsed_ms, elapsed_ms - self.left_ms)
        self.left_ms -= elapsed_ms
        self.due_ms -= elapsed_ms
        if self.due_ms > 0:
            return events.NOTHING
        self.rings = not self.left_ms or (self.rings and self.left_ms > -OVER_MS)
        self.due_ms = until_next(self.left_ms, FLASH_MS if self.rings else 1000)
        if self.untouched_ms >= _OVERTIME_FORGOTTEN_MS:
            return self.pause()
        return events.FLASH if self.left_ms else events.ALARM


def countdown_for(timer: Timer, length_s: int) -> Countdown:
    if timer.runs_on:
        return ChainedCountdown(length_s, True)
    return HiddenCountdown(length_s) if timer.hidden else OvertimeCountdown(length_s)


def following(before: Countdown, timer: Timer, ready: Countdown) -> Countdown:
    """The countdown of a timer that comes after one that runs on. It has started."""
    if timer.hidden or timer.until_go:
        ready.toggle()
        return ready
    countdown = ChainedCountdown(ready.length_ms // 1000, timer.runs_on)
    countdown.toggle()
    if before.left_ms <= 0:
        countdown.rings, countdown.due_ms, countdown.untouched_ms = True, FLASH_MS, before.untouched_ms
    return countdown
