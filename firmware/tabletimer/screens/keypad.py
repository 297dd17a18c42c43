"""Which button the players mean, and when holding it counts."""

from micropython import const

NO_BUTTON = ""
GO = "go"
PLUS = "plus"
MINUS = "minus"
BACK = "back"

_HOLD_MS = const(1000)
HOLD_STAGES = const(6)  # its progress is drawn in this many steps
_REPEAT_AFTER_MS = const(500)
_REPEAT_EVERY_MS = const(125)
# A finger may have left while the loop was stalled, so a stall hardly counts towards a repeat.
_LONGEST_SEEN_MS = const(40)


def _likely_held_ms(unseen_ms: int) -> int:
    """Of a stall in which a button went down, a little over half counts as held.

    So a firm hold is still one if it began early in the stall, and a slow tap is none if it began late.
    """
    return (unseen_ms * 5 + 7) // 8


class Keypad:
    """Only the last button to go down is live: any other does nothing more until it is released."""

    def __init__(self) -> None:
        self.live = NO_BUTTON
        self.repeats = 0  # so far, of the live button
        self.held_ms = 0
        self._wait_ms = 0

    def press(self, button: str, unseen_ms: int) -> None:
        self.live = button
        self.repeats = self.held_ms = 0
        self._wait_ms = _REPEAT_AFTER_MS if self._can_repeat() else _HOLD_MS - _likely_held_ms(unseen_ms)

    def release(self, button: str) -> bool:
        """Returns False if the press was already handled as a hold, or another button went down since."""
        if button != self.live:
            return False
        self.mute()
        return True

    def mute(self) -> None:
        self.live = NO_BUTTON

    def hold(self, held_ms: int) -> str:
        """Returns the live button when its hold or its next repeat is due."""
        button, more_ms = self.live, held_ms - self.held_ms
        self.held_ms = held_ms
        self._wait_ms -= min(more_ms, _LONGEST_SEEN_MS) if self._can_repeat() else more_ms
        if self._wait_ms > 0:
            return NO_BUTTON
        if self._can_repeat():
            self._wait_ms += _REPEAT_EVERY_MS
            self.repeats += 1
        else:
            self.mute()
        return button

    def hold_stage(self) -> int:
        """How far a hold of GO or BACK has come. It is 0 for as long as the press may be only a tap."""
        stage = (_HOLD_MS - self._wait_ms) * (HOLD_STAGES + 1) // _HOLD_MS
        return stage if stage > 1 and self.live and not self._can_repeat() else 0

    def _can_repeat(self) -> bool:
        return self.live == PLUS or self.live == MINUS
