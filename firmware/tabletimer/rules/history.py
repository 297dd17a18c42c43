"""Putting back, for a game of two classes that leaves GO and BACK to the kit. It is loaded only for those.

Such a play undoes its own steps, so this only notes each step by its position, and can press them again.
"""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.clock import PAUSED
from tabletimer.rules.countdown import Countdown
from tabletimer.saving.record import is_among, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tabletimer.rules.play import Play
    from tabletimer.saving.record import Reader, Saved

    # Its name, its choice's value, the ms left on its timer (0 if it has not started), how much of its
    # count BACK has taken, and its count.
    Step = list[Any]

_MOST_STEPS_BEHIND = const(120)


class History:
    def __init__(self, play: "Play", keep_copy: "Callable[[], None]") -> None:
        self._play, self._keep_copy = play, keep_copy
        self.steps: dict[int, Step] = {}
        self.tip = -1  # the position at which BACK was first pressed
        self.revived = self._backed = self._copied = False

    def forget(self) -> None:
        if self.tip >= 0:
            self._copy_once()
        self._drop_steps(self._play.position, self.tip)
        self.tip, self.revived = -1, False

    def press(self, action: "Callable[[], str | None]", confirms: bool | None) -> str:
        """Anything but BACK. It `confirms` if it ends the step, which is None for PLUS and MINUS."""
        play, found, self._backed = self._play, self.shown_step(), False
        position, on_timer, was = play.position, play.countdown is not None, self.steps.get(play.position)
        is_same = was and was[:2] == found[:2] and (not on_timer or (self.revived and was[4] == found[4]))
        if self.tip == position and on_timer and (confirms is not None or play.timing()):
            if was and was[2] and not play.timing():
                self._copy_once()
            self.tip = -1
        elif self.tip > position + (self.revived or not on_timer) and confirms and not is_same:
            self._copy_once()
        event = action() or events.NOTHING
        if play.position > position:
            if on_timer:
                found[2], found[4] = 0, list(play.counted_on_last_timer)
                if not (self.revived and was and was[4] == found[4]):
                    self._drop_steps(position, max(position, self.tip))
                    self.tip = -1
            if self.tip > position or (on_timer and found[4] and play.scores_from_count):
                self.steps[position] = found
            self.revived = False
            self._arrive(False)
        return event

    def back(self) -> str:
        play, found, self._backed, self._copied = self._play, self.shown_step(), True, False
        position, running = play.position, bool(play.countdown and play.countdown.ticking)
        if position - 1 in self.steps:  # a save has only this
            play.counted_on_last_timer = list(self.steps[position - 1][4])
        event = play.back()
        if event == events.LEAVE and self.tip >= 0:
            return events.REFUSE  # the next GO would start a new play
        if event == events.UNDO and self.tip < 0 and (play.position < position or not running):
            self.tip, self.steps[position] = position, found
        if play.position < position:
            self.revived, step = play.timing(), self.shown_step()
            if self.revived or play.position not in self.steps or not play.countdown:
                self.steps[play.position] = step
        elif position in self.steps and self.tip >= 0 and (self.revived or self.tip == position):
            self.steps[position][3] = max(0, len(self.steps[position][4]) - len(play.counted))
            self.revived = self.revived and play.timing()
        return event

    def can_put_back(self) -> bool:
        play = self._play
        if play.timing() and not (self._backed and play.countdown and play.countdown.state == PAUSED):
            return False
        return self.tip >= play.position and self.steps[play.position][0] == play.step != events.RESULT

    def put_back(self, as_it_was: bool) -> str:
        play, event = self._play, events.CONFIRM
        if as_it_was:
            self._arrive(False)
        elif play.position + 1 < self.tip and self.steps[play.position][:2] != self.shown_step()[:2]:
            self._copy_once()
        while play.position < self.tip:
            if play.countdown:
                self._count(self.steps[play.position])
                (play.end_early if play.timing() else play.time_up)()  # so that BACK revives it again
            else:
                self.steps[play.position] = self.shown_step()
                event = play.go()
            if not self._arrive(True):
                break
        else:
            self._arrive(True)
        self.revived = self._backed = False
        return event if play.step == events.RESULT else events.CONFIRM

    def change_entry(self, position: int, value: int) -> int:
        """The step on screen stays. If the game now ends sooner, the steps after its end are remembered."""
        play, cursor, found = self._play, self._play.position, self.shown_step()
        choice, countdown = play.choice, play.countdown
        dropped = play.change_entry(position, value)
        if dropped or play.choice is not choice or play.countdown is not countdown:
            if self.tip < 0:
                found[3] = len(found[4]) if play.countdown is not countdown and not play.counted else 0
                self.tip, self.steps[cursor] = cursor, found
            for at, (name, entered) in enumerate(dropped, cursor - len(dropped)):
                self.steps[at] = [name, entered, 0, 0, []]
            self._arrive(True)
        return len(dropped)

    def shorten(self) -> bool:
        """Forgets the farthest step, as the save is too long. Returns whether there was one."""
        if not self.steps:
            return False
        farthest = self.tip if self.tip >= 0 else min(self.steps)
        del self.steps[farthest]
        self.tip = self.tip - 1 if self.tip > self._play.position else -1
        return True

    def snapshot(self) -> "Saved":
        saved: Saved = [self.tip, self.revived, self._backed, len(self.steps)]
        for position in sorted(self.steps):
            step = self.steps[position]
            saved += [position, step[0].encode()] + step[1:4] + row(step[4])
        return saved

    def restore(self, reader: "Reader") -> None:
        self.tip, self.revived, self._backed = reader.number(), reader.flag(), reader.flag()
        for _ in range(reader.number()):
            position, name = reader.number(), reader.blob().decode()
            self.steps[position] = [name, reader.number(), reader.number(), reader.number(), reader.any_row()]

    def shown_step(self) -> "Step":
        play, countdown = self._play, self._play.countdown
        left_ms = max(1, countdown.left_ms) if countdown and countdown.started() else 0
        return [play.step, play.choice.value if play.choice else 0, left_ms, 0, list(play.counted)]

    def _arrive(self, whole: bool) -> bool:
        """Shows the step as it was, and says whether it still fits. Unless `whole`, a timer stays ready."""
        play = self._play
        if self.tip < play.position:
            self._drop_steps(0, play.position - _MOST_STEPS_BEHIND)
            return False
        name, value, left_ms, _, counted = step = self.steps[play.position]
        fits = name == play.step and (not play.choice or is_among(value, play.choice.values))
        if fits and play.choice:
            play.choice.value = value
            if play.countdown:
                play.countdown = Countdown(value)
        if play.position == self.tip and (name == events.RESULT or (fits and (whole or not left_ms))):
            if fits and play.countdown and left_ms:
                play.countdown.pause_at(min(left_ms, play.countdown.length_ms))
                self._count(step)
            elif fits and not play.countdown:
                play.take_count(counted)
            del self.steps[self.tip]
            self.tip = -1
        return fits

    def _count(self, step: "Step") -> None:
        """What BACK has taken is counted again, since only the game knows what else that changes."""
        kept = len(step[4]) - step[3]
        self._play.take_count(step[4][:kept])
        self._play.count_again(step[4][kept:])
        step[3] = 0

    def _drop_steps(self, first: int, last: int) -> None:
        for position in [position for position in self.steps if first <= position <= last]:
            del self.steps[position]

    def _copy_once(self) -> None:
        if not self._copied:
            self._keep_copy()
        self._copied = True
