"""Two clocks, of which one runs. The sides are 0 (left) and 1 (right)."""

from tabletimer.rules import events
from tabletimer.rules.clock import OVER, READY, Clock
from tabletimer.rules.countdown import FLASH_MS, OVER_MS, cue_at, is_bright, until_cue, until_next

MODES = ("increment", "delay", "bronstein", "hourglass")
INCREMENT, DELAY, BRONSTEIN, HOURGLASS = range(4)
TENTHS_UNDER_MS = 20_000


def _period_ms(left_ms: int) -> int:
    return 100 if left_ms <= TENTHS_UNDER_MS else 1000


class ChessClock(Clock):
    def __init__(self, times_s: list[int], mode: int, bonus_s: int) -> None:
        self._mode = mode
        self._bonus_ms = 0 if mode == HOURGLASS else bonus_s * 1000
        self._start_ms = [time_s * 1000 + (0 if mode == DELAY else self._bonus_ms) for time_s in times_s]
        self.reset()

    def reset(self) -> None:
        self.before_ms = list(self._start_ms)  # what each side had as this move began
        self.move_ms = 0
        self.moves = [0, 0]
        self.side = 0
        self.enter(READY)

    def delay_left_ms(self) -> int:
        return max(0, self._bonus_ms - self.move_ms) if self._mode == DELAY else 0

    def left_ms(self, side: int) -> int:
        if side != self.side:
            return self.before_ms[side] + (self.move_ms if self._mode == HOURGLASS else 0)
        return self.before_ms[side] - max(0, self.move_ms - (self._bonus_ms if self._mode == DELAY else 0))

    def seconds_of(self, side: int) -> int:
        return (self.left_ms(side) + 999) // 1000

    def seconds(self) -> int:
        return self.seconds_of(self.side)

    def ringing(self) -> bool:
        return self.state == OVER

    def inverted(self) -> bool:
        return self.ringing() and is_bright(-self._over_ms)

    def cue_in_ms(self) -> int:
        if self.ringing():
            return self.due_ms + FLASH_MS
        return self.delay_left_ms() + until_cue(self.left_ms(self.side))

    def enter(self, state: str) -> None:
        """After any change."""
        super().enter(state)
        self._over_ms = 0
        self._plan()

    def move(self) -> None:
        self._settle(1)
        self.side, self.move_ms = 1 - self.side, 0

    def take_back(self, move_ms: int) -> None:
        """The last move, which had taken `move_ms`."""
        self.side, self.move_ms = 1 - self.side, move_ms
        self._settle(-1)

    def advance(self, elapsed_ms: int) -> str:
        self.due_ms -= elapsed_ms
        if self.state == OVER:
            self._over_ms += elapsed_ms
        else:
            self.move_ms += elapsed_ms
        if self.due_ms > 0:
            return events.NOTHING
        self._plan()
        if self.state == OVER:
            return events.FLASH if self._over_ms < OVER_MS else events.TIME_UP
        left_ms = self.left_ms(self.side)
        if left_ms <= 0:
            self.enter(OVER)
            return events.ALARM
        counted_down = left_ms < self.before_ms[self.side]
        return cue_at(left_ms // 1000) if counted_down and left_ms % 1000 == 0 else events.SECOND

    def _settle(self, times: int) -> None:
        """Book this move's cost and gain, or with -1 undo that."""
        changes_ms = [self.left_ms(side) - self.before_ms[side] for side in (0, 1)]
        if self._mode != DELAY:
            changes_ms[self.side] += (
                min(self.move_ms, self._bonus_ms) if self._mode == BRONSTEIN else self._bonus_ms
            )
        for side in (0, 1):
            self.before_ms[side] += times * changes_ms[side]
        self.moves[self.side] += times

    def _plan(self) -> None:
        left_ms, other_ms = self.left_ms(self.side), self.left_ms(1 - self.side)
        if self.state == OVER:
            self.due_ms = until_next(-self._over_ms, FLASH_MS)
        elif self.delay_left_ms():
            self.due_ms = until_next(self.delay_left_ms(), 1000)
        else:
            self.due_ms = until_next(left_ms, _period_ms(left_ms))
            if self._mode == HOURGLASS:  # the other side's digits change too
                self.due_ms = min(self.due_ms, until_next(1 - other_ms, _period_ms(other_ms)))
