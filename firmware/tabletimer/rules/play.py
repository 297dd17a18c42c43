"""A play is a sequence of steps, which BACK walks backwards. Each is a countdown, a choice or a message."""

from tabletimer.rules import events
from tabletimer.rules.countdown import RUNNING, Countdown
from tabletimer.rules.question import defaults
from tabletimer.saving.record import require, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tabletimer.rules.choice import Choice
    from tabletimer.rules.clock import Clock
    from tabletimer.rules.question import Question
    from tabletimer.saving.record import Reader

    # A line of the sheet: the step's position, the round, the player or team (0 is none), and the value.
    # One that was chosen from a list is given as STEP.LABEL.
    Entry = tuple[int, int, int, int | str]

RESULT = events.RESULT
NO_FLOOR = -1


class Play:
    """A game fills in the methods under "For each game"; it may override those of the buttons too."""

    longest_timer_s = 1_000_000  # a save with more is damaged
    hold_text = "hold.finish"  # the key of what is shown while GO is held on `hold_target`
    # Whether a timer's count decides anything later. If not, it need not be kept for putting the timer back.
    scores_from_count = True
    who = "player"  # or "team": what the sheet calls them
    corrects_result = False  # whether `counters` are offered once the play is finished
    can_end_now = False  # whether the players may end it at any step

    def __init__(self) -> None:
        self.step = ""
        self.choice: Choice | None = None
        self.countdown: Countdown | None = None
        self.position = 0  # steps behind this one
        self.floor = NO_FLOOR  # BACK stops at this position
        self.counted: list[int] = []  # the words or tokens of the latest timer, oldest first
        self.counted_on_last_timer: list[int] = []  # what `counted` held when the last timer ended
        self._ended_early_ms = 0  # what the timer before this step had left, while BACK can revive it

    def clock(self) -> "Clock | None":
        return self.countdown

    def timing(self) -> bool:
        clock = self.clock()
        return clock is not None and clock.started()

    def hold_target(self) -> object:
        """What holding GO would finish with `end_early`, if anything."""
        return self.clock() if self.timing() else None

    def open_choice(self) -> "Choice | None":
        """A timer's length can be chosen only until it starts."""
        return None if self.timing() else self.choice

    def go(self) -> str:
        self._ended_early_ms = 0
        if self.countdown:
            return self.countdown.toggle()
        self.counted = []
        self.position += 1
        return self._confirm(self.choice.value if self.choice else 0)

    def go_released(self) -> str:
        """GO came up before it counted as held."""
        return events.NOTHING

    def adjust(self, direction: int) -> str:
        if self.timing():
            return self._count(direction)
        if not self.choice:
            return events.NOTHING
        event = self.choice.step(direction)
        if self.countdown:
            self.countdown = Countdown(self.choice.value)
        return event

    def time_up(self) -> None:
        counted, self.counted_on_last_timer = self.counted, list(self.counted)
        self._ended_early_ms = 0
        self.position += 1
        self._confirm(self.choice.value if self.choice else 0)
        if self.countdown and self.counted is counted:
            self.counted = []  # the next timer counts from nothing

    def end_early(self) -> str:
        assert self.countdown
        left_ms = self.countdown.left_ms
        self.time_up()
        self._ended_early_ms = left_ms
        return events.CONFIRM

    def back(self) -> str:
        # A timer that started by itself, because the one before was ended early, gives way to that one.
        if self.countdown and self.countdown.started() and (self.counted or not self._ended_early_ms):
            return self._back_on_timer(self.countdown)
        if self.position == self.floor:
            return events.REFUSE
        if self.position == 0:
            return events.LEAVE
        counted, self.counted = self.counted_on_last_timer if self.countdown else self.counted, []
        self.position -= 1
        self._unconfirm()
        if self.countdown and self._ended_early_ms:
            self.countdown.pause_at(min(self._ended_early_ms, self.countdown.length_ms))
            self._revive_count(counted)
        self._ended_early_ms = 0
        return events.UNDO

    def can_undo(self) -> bool:
        """Whether BACK leads to an earlier step."""
        return self.position > max(0, self.floor)

    def take_count(self, counted: list[int]) -> None:
        """Sets `counted`, and nothing that `_count` would change beside it."""
        if self._could_have_counted(counted):
            self.counted = counted

    def count_again(self, items: list[int]) -> None:
        """Counts what BACK took."""
        for item in items:
            if not (self._counts_as(1, item) or (item != 1 and self._counts_as(-1, item))):
                self.take_count(self.counted + [item])

    def pause_for_home(self) -> str:
        """The players went home; coming back takes a GO, which ends the chance to revive a timer."""
        self._ended_early_ms = 0
        clock = self.clock()
        return clock.pause() if clock else events.NOTHING

    def correct(self, answers: dict[str, int]) -> None:
        """Earlier steps can no longer be undone, unless nothing was changed."""
        if answers != defaults(self.counters()):
            self.floor = self.position
            self._set_counters(answers)

    def snapshot(self) -> list[int]:
        numbers = self._write() + [self.floor, self._ended_early_ms] + row(self.counted)
        if self.choice:
            numbers.append(self.choice.value)
            if self.choice.place_value:
                numbers.append(self.choice.place_value)
        if self.countdown:
            numbers.append(max(1, self.countdown.left_ms) if self.countdown.started() else 0)
        return numbers

    def restore(self, reader: "Reader") -> None:
        """Onto a new play. A started timer comes back paused."""
        self._read(reader)
        self.floor = reader.between(self.floor, self.position)
        self._ended_early_ms = reader.number()
        self.counted = reader.any_row()
        require(
            0 <= self._ended_early_ms <= self.longest_timer_s * 1000
            and self._could_have_counted(self.counted)
        )
        if self.choice:
            self.choice.value = reader.one_of(self.choice.values)
            if self.choice.place_value:
                self.choice.place_value = reader.one_of((1, 10, 100, self.choice.first_place_value))
            if self.countdown:
                self.countdown = Countdown(self.choice.value)
        if self.countdown:
            left_ms = reader.between(0, self.countdown.length_ms)
            if left_ms:
                self.countdown.pause_at(left_ms)

    def _counts_as(self, direction: int, item: int) -> bool:
        """Presses PLUS or MINUS, since only `_count` knows what else that changes. Undoes a wrong guess."""
        length = len(self.counted)
        self._count(direction)
        if len(self.counted) > length and self.counted[-1] != item:
            self._take_back(self.counted.pop())
        return len(self.counted) > length

    def _revive_count(self, counted: list[int]) -> None:
        self.counted = counted

    def _back_on_timer(self, countdown: Countdown) -> str:
        if self.counted:
            self._take_back(self.counted.pop())
        elif countdown.state == RUNNING:
            return events.NOTHING
        else:
            countdown.reset()
        return events.UNDO

    def _show(self, step: str, choice: "Choice | None" = None, length_s: int = 0) -> None:
        self.step = step
        self.choice = choice
        self.countdown = Countdown(length_s) if length_s else None

    # For each game

    def status(self) -> dict[str, object]:
        """The values that scenarios can expect."""
        return {}

    def summary(self) -> "tuple[int, Sequence[object]]":
        """For the list of earlier games: the round, or 0, and everybody's total."""
        return 0, [question.default for question in self.counters() if not question.is_amount]

    def counters(self) -> "list[Question]":
        """What a correction asks, each defaulting to its present value."""
        return []

    def _set_counters(self, answers: dict[str, int]) -> None:
        """Take the answers to `counters`."""

    def sheet_entries(self) -> "list[Entry]":
        """The confirmed entries that BACK can reach, oldest first. With any, the sheet is offered."""
        return []

    def ask_entry(self, position: int) -> "Question":
        """Asks for an entry again. The question has the name of its step, and the entry as its default."""
        raise NotImplementedError

    def change_entry(self, position: int, value: int) -> list[tuple[str, int]]:
        """Works out all that follows anew. Returns the name and value of each step that no longer fits."""
        raise NotImplementedError

    def can_add_player(self) -> bool:
        return False

    def add_player(self) -> None:
        """One more, with the next number. Earlier steps can no longer be undone."""

    def _confirm(self, value: int) -> str:
        """Record the step just finished, show the next, and say what happened."""
        raise NotImplementedError

    def _unconfirm(self) -> None:
        """Drop the last step recorded and show it again, with the value that it had."""
        raise NotImplementedError

    def _count(self, direction: int) -> str:
        """PLUS (1) or MINUS (-1) on a started timer. What goes into `counted`, BACK takes back."""
        return events.NOTHING

    def _take_back(self, item: int) -> None:
        """BACK removed `item` from `counted`."""

    def _could_have_counted(self, counted: list[int]) -> bool:
        """Whether a saved `counted` fits the rest of the save."""
        return True

    def _write(self) -> list[int]:
        """The game's own state, for a save."""
        raise NotImplementedError

    def _read(self, reader: "Reader") -> None:
        """Read what `_write` wrote, set `position` and show that step."""
        raise NotImplementedError
