"""Two clocks, of which one runs. The sides are 0 (left) and 1 (right)."""

from tabletimer.rules import events
from tabletimer.rules.clock import OVER, READY, Clock
from tabletimer.rules.countdown import FLASH_MS, OVER_MS, cue_at, is_bright, until_cue, until_next

from .control import BYOYOMI, DELAY, HOURGLASS, INCREMENT, answers_in_use

NEXT_PERIOD = "next_period"
TENTHS_UNDER_MS = 20_000


def _last_digit_ms(left_ms: int) -> int:
    return 100 if left_ms <= TENTHS_UNDER_MS else 1000


class ChessClock(Clock):
    """Only `move_ms` grows while it runs. What each side has left is worked out from that."""

    def __init__(self, answers: dict[str, int]) -> None:
        answers = answers_in_use(answers)
        self._mode = answers["mode"]
        self._bonus_ms = answers["bonus"] * 1000
        self._delay_ms = self._bonus_ms if self._mode == DELAY else 0
        self._added_ms, self.added_after_move = answers["added"] * 1000, answers["moves"]
        self._period_ms, self.periods = answers["period"] * 1000, answers["periods"]
        times_s = (answers["time"], answers["right_time"] or answers["time"])
        self._start_ms = [time_s * 1000 + self._bonus_ms - self._delay_ms for time_s in times_s]
        self.reset()

    def reset(self) -> None:
        self.before_ms = list(self._start_ms)  # what each side had as this move began
        self.spare_periods = [self.periods] * 2  # those that had not begun by then
        self.move_ms = 0
        self.moves = [0, 0]
        self.side = 0
        self.enter(READY)

    def delay_left_ms(self) -> int:
        return max(0, self._delay_ms - self.move_ms)

    def left_ms(self, side: int) -> int:
        """Of the side's time, or else of its byo-yomi period."""
        return self.before_ms[side] - self._spent_ms(side) + self._periods_begun(side) * self._period_ms

    def in_period(self, side: int) -> bool:
        return self.spare_periods[side] - self._periods_begun(side) < self.periods

    def periods_of(self, side: int) -> int:
        """The running one included."""
        running = self.in_period(side) and self.left_ms(side) > 0
        return self.spare_periods[side] - self._periods_begun(side) + running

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

    def cost_ms(self, move_ms: int) -> int:
        """What a move of this length costs, less its bonus."""
        cost_ms = move_ms - self._bonus_ms
        return cost_ms if self._mode == INCREMENT else max(0, cost_ms)

    def move(self) -> list[int]:
        """Returns the three numbers that `take_back` needs."""
        side, cost_ms = self.side, self.cost_ms(self.move_ms)
        if self.in_period(side):
            cost_ms = self.before_ms[side] - self._period_ms  # which leaves a full period
        if self.moves[side] + 1 == self.added_after_move:
            cost_ms -= self._added_ms
        made = [self.move_ms, cost_ms, self._periods_begun(side)]
        self._book(1, *made)
        self.side, self.move_ms = 1 - side, 0
        return made

    def take_back(self, move_ms: int, cost_ms: int, periods_begun: int) -> None:
        self.side, self.move_ms = 1 - self.side, move_ms
        self._book(-1, move_ms, cost_ms, periods_begun)
        if self.in_period(self.side):  # a whole period, to think again
            used_ms = max(0, self._period_ms - self.left_ms(self.side))
            self.before_ms[self.side] += max(0, used_ms - move_ms)  # if a correction had shortened it
            self.move_ms = max(0, move_ms - used_ms)

    def add_time(self, side: int, added_ms: int) -> None:
        """To the time that shows. It leaves at least a second, and as many periods as before."""
        added_ms, begun = max(added_ms, 1000 - self.left_ms(side)), self._periods_begun(side)
        self.spare_periods[side] -= begun
        self.before_ms[side] += begun * self._period_ms + added_ms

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
        if left_ms == self._period_ms and self._periods_begun(self.side):
            return NEXT_PERIOD
        counted_down = self.move_ms > self._delay_ms
        return cue_at(left_ms // 1000) if counted_down and left_ms % 1000 == 0 else events.SECOND

    def _spent_ms(self, side: int) -> int:
        """During this move."""
        if side == self.side:
            return max(0, self.move_ms - self._delay_ms)
        return -self.move_ms if self._mode == HOURGLASS else 0

    def _periods_begun(self, side: int) -> int:
        """During this move."""
        if self._mode != BYOYOMI:
            return 0
        overrun_ms = self._spent_ms(side) - self.before_ms[side]
        return max(0, min(overrun_ms // self._period_ms + 1, self.spare_periods[side]))

    def _book(self, times: int, move_ms: int, cost_ms: int, periods_begun: int) -> None:
        """Book a move of the present side, or with -1 undo that."""
        side = self.side
        self.before_ms[side] -= times * cost_ms
        if self._mode == HOURGLASS:
            self.before_ms[1 - side] += times * move_ms
        self.spare_periods[side] -= times * periods_begun
        self.moves[side] += times

    def _plan(self) -> None:
        left_ms = self.left_ms(self.side)
        if self.state == OVER:
            self.due_ms = until_next(-self._over_ms, FLASH_MS)
        elif self.delay_left_ms():
            self.due_ms = until_next(self.delay_left_ms(), 1000)
        else:
            self.due_ms = until_next(left_ms, _last_digit_ms(left_ms))
            if self._mode == HOURGLASS:  # the other side's digits change too
                other_ms = self.left_ms(1 - self.side)
                self.due_ms = min(self.due_ms, until_next(1 - other_ms, _last_digit_ms(other_ms)))
