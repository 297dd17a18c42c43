"""Dims the display, then sleeps, when nobody has touched the box for a while."""

from micropython import const

from tabletimer.hardware import power
from tabletimer.hardware.buttons import Button

_DIM_MS = const(2 * 60 * 1000)
_SLEEP_MS = const(15 * 60 * 1000)
DEAF_MS = const(255)  # 250, and the step that ends the picture


class Idle:
    def __init__(self, go: Button, may_sleep: bool, hold_go: bool) -> None:
        self._go = go
        self._may_sleep = may_sleep
        self._hold_go = hold_go
        self.left_ms = _DIM_MS  # until the next stage; the loop counts it down
        # A double tap that wakes the box does nothing else. The loop counts this down once the picture
        # is back.
        self.deaf_ms = DEAF_MS if power.woken_from_sleep() else 0
        self.dimmed = False
        self.dark = False
        self._switching_off = self._even_unsaved = False

    def note_activity(self) -> None:
        if self.dark:
            self.deaf_ms = DEAF_MS
        self.left_ms = _DIM_MS
        self.dimmed = self.dark = self._switching_off = self._even_unsaved = False

    def sleep_after(self, wait_ms: int, even_unsaved: bool) -> None:
        """Unless a button is pressed first."""
        self.left_ms, self._switching_off, self._even_unsaved = wait_ms, True, even_unsaved

    def wakes(self, button: Button) -> bool:
        """In the dark only GO counts, unless it is the one that is stuck."""
        return button is self._go or self._go.down

    def dim_or_sleep(self, all_saved: bool) -> None:
        """Go on to the next stage: dim, dark, deep sleep."""
        if not (self._switching_off or (self.dimmed and self._may_sleep)):
            self.dimmed = True
            self.left_ms = _SLEEP_MS - _DIM_MS
            return
        # Deep sleep would forget an unsaved play, and a stuck GO would end it at once.
        # So the box stays dark but awake until both are mended.
        if self.dark and (all_saved or self._even_unsaved) and not self._go.down:
            from tabletimer.hardware.sleep import deep_sleep

            deep_sleep(self._go.pin, self._hold_go)
        self.dimmed = self.dark = True
        self.left_ms = 100
