"""Active-low buttons: debounced, and never deaf to a tap."""

from machine import Pin
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The first edge counts at once; the contact then gets this long to stop chattering.
_SETTLE_MS = const(20)


class Button:
    def __init__(self, name: str, pin_number: int, fallen: "list[Button]") -> None:
        self.name = name
        self.pin = Pin(pin_number, Pin.IN, Pin.PULL_UP)
        self.down = False
        self.settling_ms = 0
        self._fallen = fallen
        self.pin.irq(self._on_fall, Pin.IRQ_FALLING)

    def _on_fall(self, pin: Pin) -> None:
        if self not in self._fallen:
            self._fallen.append(self)


class Buttons:
    """Levels are polled. Interrupts only tell of taps that came and went while the loop was stalled."""

    def __init__(self, pins: dict[str, int]) -> None:
        self._fallen: list[Button] = []
        self._buttons = [Button(name, pins[name], self._fallen) for name in sorted(pins)]
        self.settling = False
        self.held = 0

    def listen(self, on_edge: "Callable[[str, bool, int], None]") -> None:
        """`on_edge` gets a name, whether it went down, and how long ago it may have.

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
        # After a short gap, a fall that left no level behind was noise, not a finger.
        tapped = self._take_fallen() if elapsed_ms >= _SETTLE_MS else []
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

    def _take_fallen(self) -> list[Button]:
        return [button for button in self._fallen if not button.down and not button.settling_ms]

    def _flip(self, button: Button, elapsed_ms: int) -> None:
        button.down = not button.down
        button.settling_ms = _SETTLE_MS
        self.settling = True
        self.held += 1 if button.down else -1
        self._on_edge(button.name, button.down, elapsed_ms)
