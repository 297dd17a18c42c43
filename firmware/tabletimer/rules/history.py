"""Stands between the buttons and a play. It remembers the steps that BACK takes, and puts them back.

It knows a play only by its steps, so every game gains this, unless it gives GO or BACK a meaning of its own.
"""

from tabletimer.rules import events, remembered
from tabletimer.rules.play import RESULT, Play
from tabletimer.rules.remembered import fits, has_time, in_runs, items_of, shared, step_of
from tabletimer.saving.record import require, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.rules.remembered import Step
    from tabletimer.saving.record import Reader

_MOST_COUNTS = 60


class History:
    def __init__(self, play: Play) -> None:
        self.play = play
        kind = type(play)
        self._remembers = kind.go is Play.go and kind.back is Play.back
        self._counts: dict[int, tuple[int, ...]] = {}  # by position, what each earlier timer ended with
        self.forget()

    def forget(self) -> None:
        self._ahead: list[Step] = []  # the steps after the one on screen, the farthest first
        self._here: Step | None = None  # it does not fit the step on screen, or has more than that shows
        self._taken: list[int] = []  # what the last presses, all of BACK, took from the timer's count
        self._revived = False  # the timer on screen was ended early, and BACK brought it back

    # Buttons and time

    def go(self) -> str:
        position = self.play.position
        return self._after(position, False, self.play.go())

    def adjust(self, direction: int) -> str:
        position = self.play.position
        return self._after(position, True, self.play.adjust(direction))  # a last word can end a timer

    def end_early(self) -> str:
        position = self.play.position
        return self._after(position, True, self.play.end_early())

    def time_up(self) -> None:
        position = self.play.position
        self.play.time_up()
        self._after(position, True, events.NOTHING)

    def back(self) -> str:
        play = self.play
        if not self._remembers:
            return play.back()
        position, timing, last_counted = play.position, play.timing(), play.counted[-1:]
        # Of the steps behind the farthest, only a timer needs its count.
        found = step_of(play, self._taken if timing else [] if self._ahead else play.counted)
        event = play.back()
        if event == events.LEAVE and (self._ahead or self._here):
            return events.REFUSE  # the next GO would start a new play
        if play.position < position:
            self._step_back_from(found)
            self._revived = play.timing()
        elif timing and play.timing():
            self._taken = last_counted + self._taken
        elif timing:  # it was made ready again
            if self._revived or not self._ahead:
                self._here = found
            self._taken, self._revived = [], False
        return event

    # Putting back

    def can_put_back(self) -> bool:
        play, here = self.play, self._here
        if here and play.countdown and not fits(here, play):
            return False
        return play.step != RESULT and (bool(self._ahead) or has_time(here))

    def has_more_to_put_back(self) -> bool:
        """After the GO that began the hold has acted."""
        return self.can_put_back() and (not self._here or fits(self._here, self.play))

    def put_back(self) -> str:
        play, event = self.play, events.CONFIRM
        while self._ahead and self.has_more_to_put_back():
            if play.countdown:
                self._pass_timer()
            else:
                event = play.go()
            self._arrive(whole=len(self._ahead) == 1)
        if self._here and has_time(self._here) and fits(self._here, play):
            remembered.bring_back(self._here, play)
            self._here = None
        return event if play.step == RESULT else events.CONFIRM

    def change_entry(self, position: int, value: int) -> None:
        """The step on screen stays. If the game now ends sooner, the steps after its end are remembered."""
        play = self.play
        choice, countdown, shown = play.choice, play.countdown, step_of(play, play.counted)
        dropped = play.change_entry(position, value)
        if not dropped and fits(shown, play):
            if play.choice is not choice or play.countdown is not countdown:
                remembered.bring_back(shown, play)
            if self._here and not has_time(self._here) and fits(self._here, play):  # it fits again
                remembered.bring_back_value(self._here, play)
                self._here = None
            return
        self._step_back_from(shown)
        self._ahead += [(name, entered, 0, ()) for name, entered in reversed(dropped)]
        self._taken, self._revived = [], False
        self._arrive(whole=True)

    def _after(self, position: int, on_timer: bool, event: str) -> str:
        """Follows the play after a press that is not BACK, or after a timer's end."""
        play = self.play
        self._taken = []
        if not self._remembers or play.position == position:
            return event
        if on_timer:
            counted = in_runs(play.counted_on_last_timer)
            self._keep_count(position, counted)
            # A revived timer that ends with the same count has changed nothing.
            if not (self._revived and self._ahead and self._ahead[-1][3] == counted):
                self.forget()
        self._revived = False
        self._arrive(whole=len(self._ahead) == 1 and not play.countdown)
        return event

    def _step_back_from(self, found: "Step") -> None:
        """A step that did not fit stays remembered, unless it was the last and `found` is worth more."""
        here = self._here
        keep = here and (self._ahead or has_time(here) or found[0] == RESULT)
        self._ahead.append(shared(here if here and keep else found, self._ahead))
        self._here = None

    def _arrive(self, whole: bool) -> None:
        """The play has moved on by one step. Unless `whole`, only the choice comes back."""
        play = self.play
        self._here = here = self._ahead.pop() if self._ahead else None
        if here and fits(here, play):
            if whole:
                remembered.bring_back(here, play)
            else:
                remembered.bring_back_value(here, play)
            if whole or not has_time(here):
                self._here = None
        elif here and here[0] == RESULT:
            self._here = None  # the game now goes on, and a result has nothing to put back

    def _pass_timer(self) -> None:
        play = self.play
        if self._here:
            play.count_again(items_of(self._here[3]))
        if play.position in self._counts:
            play.take_count(items_of(self._counts[play.position]))
        play.time_up()
        if play.countdown:
            play.countdown.reset()  # it may have started by itself

    def _keep_count(self, position: int, counted: tuple[int, ...]) -> None:
        counts = self._counts
        counts.pop(position, None)
        if counted and self.play.scores_from_count:
            counts[position] = shared(counted, counts.values())
        while counts and (len(counts) > _MOST_COUNTS or min(counts) < self.play.floor):
            del counts[min(counts)]

    # Saving

    def shorten(self, steps: int) -> bool:
        """Forgets the farthest steps, as the save is too long. Returns whether there were any."""
        if self._ahead:
            del self._ahead[:steps]
        elif self._here or self._counts:
            self._here, self._counts = None, {}
        else:
            return False
        return True

    def snapshot(self) -> list[int]:
        here = [self._here] if self._here else []
        steps = remembered.write_steps(self._ahead + here if here else self._ahead)
        numbers: list[Any] = [int(self._revived), len(here)]
        numbers += [steps] if self.play._saves_in_pieces else list(steps)
        numbers += row(list(in_runs(self._taken))) + [len(self._counts)]
        for position in sorted(self._counts):
            numbers += [position] + row(list(self._counts[position]))
        return numbers

    def restore(self, reader: "Reader") -> None:
        self._revived, has_here = reader.flag(), reader.flag()
        self._ahead = remembered.read_steps(reader)
        require(len(self._ahead) >= has_here)
        self._here = self._ahead.pop() if has_here else None
        self._taken = items_of(remembered.read_runs(reader))
        for _ in range(reader.between(0, _MOST_COUNTS)):
            position = reader.number()
            self._counts[position] = remembered.read_runs(reader)
        self.play.counted_on_last_timer = items_of(self._counts.get(self.play.position - 1, ()))
