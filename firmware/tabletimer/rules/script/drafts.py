"""The answer that is being given on the step on screen. It becomes an entry when it is confirmed."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.rules.countdown import OVER, Countdown
from tabletimer.rules.script.journal import Journal
from tabletimer.rules.script.run import Run
from tabletimer.rules.script.steps import MINUS_TOKEN, Counter, Step, Timer
from tabletimer.saving.record import is_among

_MOST_PRESSES = const(60)


class Draft:
    """For a message, a number or a list."""

    countdown: Countdown | None = None
    marked = 0  # the player of a counter, from 0
    revived = False  # it is a timer that BACK brought back with its time
    keeps_later = True  # whether another answer leaves the remembered entries after it as they are

    def __init__(self, run: Run, step: Step) -> None:
        self.step, self.head, self.count = step, run.head, run.count
        self.choice: Choice | None = step.choice(step.values, step.default)

    def adjust(self, direction: int) -> str:
        return self.choice.step(direction) if self.choice else events.NOTHING

    def back(self, gives_way: bool) -> str:
        """LEAVE if there is nothing left to take back here."""
        return events.UNDO if self.choice and self.choice.previous_place() else events.LEAVE

    def depth(self) -> int:
        """How many times BACK would stay on this step."""
        choice = self.choice
        return len(str(choice.first_place_value)) - len(str(choice.place_value)) if choice else 0

    def entry(self) -> list[int]:
        return [self.head, self.choice.value if self.choice else 0, self.marked]

    def show_entry(self, value: int, extra: int) -> None:
        """As BACK finds it."""
        step = self.step
        for values in (step.fixes, step.values):
            if is_among(value, values):
                self.choice, self.count = step.choice(values, value), value

    def is_fix_of(self, earlier: list[int]) -> bool:
        """Whether it only mends that earlier entry or state of its step, and is no new go."""
        return True

    def state(self) -> list[int]:
        """Its entry, and whatever else `load` needs."""
        return self.entry() + [self.choice.place_value if self.choice else 0, self.count]

    def load(self, state: list[int]) -> None:
        self.show_entry(state[1], state[2])
        self.count = state[4]
        if self.choice and 0 < state[3] <= self.choice.first_place_value:
            self.choice.place_value = state[3]


class TimerDraft(Draft):
    keeps_later = False
    step: Timer
    countdown: Countdown

    def __init__(self, run: Run, step: Timer) -> None:
        self.step, self.head, self.count = step, run.head, 0
        self.choice = Choice(step.lengths, step.seconds) if step.lengths else None
        self._presses: list[int] = []  # if BACK can't tell the last one from the count
        self._make_ready()

    def adjust(self, direction: int) -> str:
        step = self.step
        if not self.countdown.started():
            event = super().adjust(direction)
            self._make_ready()
            return event
        if step.until_go:
            return self.countdown.pause()
        if step.spends:
            self._press(1 if direction > 0 else MINUS_TOKEN)
            return events.BELL if direction > 0 else events.ERROR
        if not is_among(self.count + direction, step.values):
            return events.REFUSE if len(step.values) > 1 else events.NOTHING
        if step.values[0] < 0:
            self._press(direction)
            return events.WORD if direction > 0 else events.ERROR
        self.count += direction
        return events.WORD if direction > 0 else events.UNDO

    def is_counted_out(self) -> bool:
        return self.step.last_ends and self.count == self.step.values[-1] and self.countdown.state != OVER

    def back(self, gives_way: bool) -> str:
        """A timer that started by itself `gives_way` to the step before."""
        if self._presses or self.count:
            self.count -= self._presses.pop() if self._presses else 1 if self.count > 0 else -1
        elif gives_way or not self.countdown.started():
            return events.LEAVE
        elif self.countdown.ticking:
            return events.NOTHING
        else:
            self.revived = False
            self._make_ready()
        return events.UNDO

    def depth(self) -> int:
        return self.countdown.started() + (len(self._presses) or abs(self.count))

    def entry(self) -> list[int]:
        left_ms = self.countdown.left_ms
        value = self.choice.value if self.choice else self.count
        return [self.head, value, left_ms if self.step.until_go else max(0, left_ms)]

    def show_entry(self, value: int, extra: int) -> None:
        self.load([self.head, value if self.choice else 0, extra, self.step.until_go, self.step.until_go])

    def is_fix_of(self, earlier: list[int]) -> bool:
        if len(earlier) > 3:
            return self.countdown.started() or not earlier[3]
        return self.revived or self.choice is not None or not earlier[1]

    def state(self) -> list[int]:
        return self.entry() + [self.countdown.started(), self.revived] + self._presses

    def load(self, state: list[int]) -> None:
        """A started timer comes back paused."""
        step, (_, value, left_ms, started, revived) = self.step, state[:5]
        if self.choice and value in self.choice.values:
            self.choice.value = value
        elif step.spends or is_among(value, step.values):
            self.count, self._presses = value, state[5:]
        elif not self.choice:
            self.count = max(step.values[0], min(value, step.values[-1]))
        self.revived = bool(revived)
        self._make_ready()
        if started:
            self.countdown.pause_at(
                min(left_ms if step.until_go else max(1, left_ms), self.countdown.length_ms)
            )

    def _press(self, worth: int) -> None:
        self.count += worth
        self._presses = self._presses[-_MOST_PRESSES:] + [worth]

    def _make_ready(self) -> None:
        step = self.step
        length_s = self.choice.value if self.choice else step.seconds
        if step.hidden or step.runs_on or step.until_go:
            from tabletimer.rules.script.countdowns import countdown_for  # few scripts need these

            self.countdown = countdown_for(step, length_s)
        else:
            self.countdown = Countdown(length_s)
        if step.used_ms:
            self.countdown.set_left(self.countdown.length_ms - step.used_ms)


def draft_for(journal: Journal) -> Draft | None:
    run, step = journal.run, journal.run.step
    if isinstance(step, Timer):
        return TimerDraft(run, step)
    if isinstance(step, Counter):
        from tabletimer.rules.script.counter import CounterDraft

        return CounterDraft(run, step, journal.last_answer())
    return Draft(run, step) if step else None
