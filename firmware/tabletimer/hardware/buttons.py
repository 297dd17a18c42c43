"""Active-low buttons: debounced, and never deaf to a tap."""

from machine import Pin
from micropython import const
from time import sleep_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The first edge counts at once; the contact then gets this long to stop chattering.
_SETTLE_MS = const(20)
# Long enough to find a chattering contact closed.
_LOOKS = const(7)
_LOOK_EVERY_US = const(200)


class Button:
    def __init__(self, name: str, pin_number: int, fallen: "list[Button]") -> None:
        self.name = name
        # Deep sleep may have left the pad held. The stubs lack this ESP32 argument.
        self.pin = Pin(pin_number, Pin.IN, Pin.PULL_UP, hold=False)  # type: ignore[call-arg]
        self.down = False
        self.settling_ms = 0
        self._fallen = fallen
        self.pin.irq(self._on_fall, Pin.IRQ_FALLING)

    def was_tapped(self, elapsed_ms: int) -> bool:
        """Whether a fall was a finger: noise never stays low, though after a stall there is no telling."""
        if self.down or self.settling_ms:
            return False
        if elapsed_ms >= _SETTLE_MS:
            return True
        for _ in range(_LOOKS):
            if not self.pin.value():
                return True
            sleep_us(_LOOK_EVERY_US)
        return False

    def _on_fall(self, pin: Pin) -> None:
        if self not in self._fallen:
            self._fallen.append(self)


class Buttons:
    """Levels are polled. Interrupts tell of what polling misses: a tap during a stall, or a first bounce."""

    def __init__(self, pins: dict[str, int]) -> None:
        self._fallen: list[Button] = []
        self._buttons = [Button(name, pins[name], self._fallen) for name in sorted(pins)]
        self.settling = False
        self.held = 0

    def listen(self, on_edge: "Callable[[Button, int], None]") -> None:
        """`on_edge` gets the button that went down or up, and how long ago it may have.

        A button that is down already reports only its release.
        """
        self._on_edge = on_edge
        self._fallen.clear()
        for button in self._buttons:
            button.down = not button.pin.value()
            self.held += button.down

    def named(self, name: str) -> Button:
        return next(button for button in self._buttons if button.name == name)

    def poll(self, elapsed_ms: int) -> None:
        if self.settling or self._fallen:
            self._poll_with_care(elapsed_ms)
            return
        for button in self._buttons:
            if button.pin.value() == button.down:
                self._flip(button, elapsed_ms)

    def _poll_with_care(self, elapsed_ms: int) -> None:
        self.settling = False
        tapped = [button for button in self._fallen if button.was_tapped(elapsed_ms)]
        self._fallen.clear()
        for button in tapped:
            self._flip(button, elapsed_ms)
            # The last one may be pressed and chattering still, so its level is read later.
            if button is not tapped[-1] and button.pin.value():
                self._flip(button, elapsed_ms)
        for button in self._buttons:
            if button in tapped:
                continue
            button.settling_ms = max(0, button.settling_ms - elapsed_ms)
            if button.settling_ms:
                self.settling = True
            elif button.pin.value() == button.down:
                self._flip(button, elapsed_ms)

    def _flip(self, button: Button, elapsed_ms: int) -> None:
        button.down = not button.down
        button.settling_ms = _SETTLE_MS
        self.settling = True
        self.held += 1 if button.down else -1
        self._on_edge(button, elapsed_ms)
