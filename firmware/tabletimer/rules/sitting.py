"""A game of two classes' `Play`, behind the same methods as a script's play and its `Mending`."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.play import RESULT, Play
from tabletimer.saving.record import Reader, encode, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletimer.rules.choice import Choice
    from tabletimer.rules.countdown import Countdown
    from tabletimer.rules.history import History
    from tabletimer.rules.play import Entry
    from tabletimer.rules.question import Question
    from tabletimer.saving.record import Saved

NOT_ENDED, ENDED, ENDED_AND_CORRECTED = range(3)
_TOOK_BACK = const(3)  # added to one of those in a save, if its snapshot is from before a take-back
_LONGEST_KEPT_BYTES = const(1800)  # a save has no room for a longer play twice


class Sitting:
    def __init__(self, new_play: "Callable[[], Play]", layout: int, keep_copy: "Callable[..., None]") -> None:
        """`keep_copy` is given the snapshot to keep, unless that is the present one."""
        self._new_play, self._layout, self.keep_copy = new_play, layout, keep_copy
        self.begin()

    def begin(self) -> None:
        self.play = play = self._new_play()
        self.who, kind = play.who, type(play)
        self.history: History | None = None
        if kind.go is Play.go and kind.back is Play.back:
            from tabletimer.rules import history

            self.history = history.History(play, self.keep_copy)
        # Ending a play only lays the result over the step on screen, so that BACK finds that as it was.
        self.ended = NOT_ENDED
        self._under_result: tuple[str, Choice | None, Countdown | None] | None = None
        self.before_change = b""  # a snapshot from before a join or a correction, until the next press
        self._before_backs = b""  # one from before the take-backs that a clock is making
        self._is_copied = False

    def finished(self) -> bool:
        return self.play.step == RESULT

    def is_touched(self) -> bool:
        play, history = self.play, self.history
        return bool(
            play.position
            or play.floor >= 0
            or play.timing()
            or self.finished()
            or (history and history.steps)
        )

    def refuses_back(self) -> bool:
        play = self.play
        if self.before_change or self.ended:
            return self.ended == ENDED_AND_CORRECTED and not self.before_change
        return bool(self.history and play.position == play.floor and not play.timing())

    def go_is_quick(self) -> bool:
        return False

    def offers(self) -> tuple[bool, bool, bool, bool]:
        play, goes_on = self.play, not self.finished()
        can_correct = (goes_on or play.corrects_result) and bool(play.counters())
        return (
            can_correct,
            bool(play.sheet_entries()),
            goes_on and play.can_add_player(),
            goes_on and play.can_end_now,
        )

    # Buttons and time

    def go(self) -> str:
        return self._press(self.play.go, not self.play.countdown)

    def adjust(self, direction: int) -> str:
        return self._press(lambda: self.play.adjust(direction), None)

    def end_early(self) -> str:
        return self._press(self.play.end_early, True)

    def time_up(self) -> None:
        self._press(self.play.time_up, True)

    def pause_for_home(self) -> str:
        self._settle_change()
        return self.play.pause_for_home()

    def back(self) -> str:
        choice = self.play.open_choice()
        if self.before_change:
            reader = Reader(self.before_change)
            reader.layout = self._layout
            self.begin()
            self.restore(reader)
        elif self.ended == ENDED:
            self.set_ended(NOT_ENDED)
        elif self.ended:
            return events.REFUSE
        elif not (choice and choice.previous_place()):
            return self.history.back() if self.history else self._take_back()
        return events.UNDO

    def can_put_back(self) -> bool:
        return self.history is not None and not self.ended and self.history.can_put_back()

    def put_back(self, as_it_was: bool = False) -> str:
        self._settle_change()
        return self.history.put_back(as_it_was) if self.history and self.history.tip >= 0 else events.NOTHING

    # The menu

    def counters(self) -> "list[Question]":
        return self.play.counters()

    def correct(self, answers: dict[str, int]) -> None:
        ended = self._begin_change()
        self.play.correct(answers)
        self.set_ended(ended and ENDED_AND_CORRECTED)

    def newcomers_score(self) -> "Question | None":
        return None

    def join(self, score: int) -> None:
        self._begin_change()
        self.play.add_player()

    def is_mid_round(self) -> bool:
        return False

    def end(self, drops_round: bool) -> None:
        self.set_ended(ENDED)

    def sheet_entries(self) -> "list[Entry]":
        return self.play.sheet_entries()

    def ask_entry(self, position: int) -> "Question":
        return self.play.ask_entry(position)

    def change_entry(self, position: int, value: int) -> int:
        ended = self.set_ended(NOT_ENDED)
        dropped = (
            self.history.change_entry(position, value)
            if self.history
            else len(self.play.change_entry(position, value))
        )
        self.set_ended(NOT_ENDED if self.finished() else ended)  # it may now end by its own rules
        return dropped

    def is_corrected_after(self, position: int, player: int) -> bool:
        return False

    def set_ended(self, ended: int) -> int:
        """Returns what it was."""
        play, was, self.ended = self.play, self.ended, ended
        if self._under_result:
            play.step, play.choice, play.countdown = self._under_result
        self._under_result = (play.step, play.choice, play.countdown) if ended else None
        if ended:
            play.step, play.choice, play.countdown = RESULT, None, None
        return was

    # Saving

    def snapshot(self) -> "Saved":
        ended = self.set_ended(NOT_ENDED)
        saved: Saved = [ended, self.before_change]
        if not (self.before_change or self._is_copied) and 0 < len(self._before_backs) <= _LONGEST_KEPT_BYTES:
            saved = [ended + _TOOK_BACK, self._before_backs]
        saved += self.play.snapshot()
        self.set_ended(ended)
        return saved + self.history.snapshot() if self.history else saved

    def restore(self, reader: Reader) -> None:
        took_back, ended = divmod(reader.between(0, _TOOK_BACK + ENDED_AND_CORRECTED), _TOOK_BACK)
        require(self.play.can_end_now or not ended)
        before = reader.blob()
        self.before_change, self._before_backs = (b"", before) if took_back else (before, b"")
        self.play.restore(reader)
        if self.history:
            self.history.restore(reader)
        self.set_ended(ended)

    def _press(self, action: "Callable[[], str | None]", confirms: bool | None) -> str:
        self._settle_change()
        event = self.history.press(action, confirms) if self.history else action() or events.NOTHING
        if event:
            self._before_backs, self._is_copied = b"", False
        return event

    def _begin_change(self) -> int:
        """Lifts the result, and returns whether the play was ended."""
        self._settle_change()
        self.before_change = encode(self.snapshot())
        if len(self.before_change) > _LONGEST_KEPT_BYTES:
            self._settle_change()
        if self.history:
            self.history.steps, self.history.tip = {}, -1
        return self.set_ended(NOT_ENDED)

    def _settle_change(self) -> None:
        """The join or the correction stays, and BACK can no longer reach what came before it."""
        before, self.before_change = self.before_change, b""
        if before:
            self.keep_copy(before)

    def _take_back(self) -> str:
        """By the play's own means, which holding GO can't put back. One alone is an ordinary fix."""
        play, is_second = self.play, bool(self._before_backs)
        before = self._before_backs or encode(self.snapshot())
        was_timing, event = play.timing(), play.back()
        if event == events.UNDO:
            self._before_backs = before
            if (is_second or was_timing > play.timing()) and not self._is_copied:
                self._is_copied = True
                self.keep_copy(before)
        return event
