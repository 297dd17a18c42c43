"""Which button the players mean, and when holding it counts."""

NO_BUTTON = ""
GO = "go"
PLUS = "plus"
MINUS = "minus"
BACK = "back"

HOLD_MS = 1000
REPEAT_AFTER_MS = 500
REPEAT_EVERY_MS = 125
# A finger may have left while the loop was stalled, so a stall hardly counts towards a repeat.
_LONGEST_SEEN_MS = 40


class Keypad:
    """Only the last button to go down is live: any other does nothing more until it is released."""

    def __init__(self) -> None:
        self.live = NO_BUTTON
        self._wait_ms = 0

    def press(self, button: str, unseen_ms: int) -> None:
        """The button went down at some time in the last `unseen_ms`."""
        self.live = button
        # After a stall, guess a little before its middle: a firm hold still counts, a slow tap does not.
        self._wait_ms = REPEAT_AFTER_MS if self._repeats() else HOLD_MS - (unseen_ms * 5 + 7) // 8

    def release(self, button: str) -> bool:
        """Whether this release still means something."""
        if button != self.live:
            return False
        self.mute()
        return True

    def mute(self) -> None:
        self.live = NO_BUTTON

    def advance(self, elapsed_ms: int) -> str:
        """Let time pass while a button is live. Returns it when its hold or next repeat is due."""
        button = self.live
        self._wait_ms -= min(elapsed_ms, _LONGEST_SEEN_MS) if self._repeats() else elapsed_ms
        if self._wait_ms > 0:
            return NO_BUTTON
        if self._repeats():
            self._wait_ms += REPEAT_EVERY_MS
        else:
            self.mute()
        return button

    def _repeats(self) -> bool:
        return self.live == PLUS or self.live == MINUS
