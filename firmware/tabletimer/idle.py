"""Dims the display, then sleeps, when nobody has touched the device for a while."""

from micropython import const

from tabletimer.hardware import power

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.hardware.buttons import Button

_DIM_MS = const(2 * 60 * 1000)
_SLEEP_MS = const(15 * 60 * 1000)


class Idle:
    def __init__(self, go: "Button", may_sleep: bool, hold_go: bool) -> None:
        self._go = go
        self._may_sleep = may_sleep
        self._hold_go = hold_go
        self.left_ms = _DIM_MS  # until the next stage; the loop counts it down
        self.dimmed = False
        self.dark = False

    def stir(self) -> None:
        self.left_ms = _DIM_MS
        self.dimmed = self.dark = False

    def wakes(self, button: "Button") -> bool:
        """In the dark only GO counts, unless it is the one that is stuck."""
        return button is self._go or self._go.down

    def deepen(self, all_saved: bool) -> None:
        """Go on to the next stage: dim, dark, deep sleep."""
        if not self.dimmed or not self._may_sleep:
            self.dimmed = True
            self.left_ms = _SLEEP_MS - _DIM_MS
            return
        # Deep sleep would forget an unsaved play, and a stuck GO would end it at once.
        # So the device stays dark but awake until both are mended.
        if self.dark and all_saved and not self._go.down and not self._go.settling_ms:
            power.deep_sleep(self._go.pin, self._hold_go)
        self.dark = True
        self.left_ms = 100
