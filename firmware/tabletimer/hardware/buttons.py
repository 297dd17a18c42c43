"""Active-low buttons that may be worn, on wires that may pick up noise.

An interrupt notes the time of each edge, and the loop decides what the edges mean. A *touch* lasts from a
first edge until the contact has been open for 30 ms. However much it chatters, it is one press at most.
"""

from machine import Pin
from micropython import const
from time import sleep_us, ticks_add, ticks_diff, ticks_ms, ticks_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from _mpy_shed.time_mp import _TicksMs as Ticks

    # The button, when, how long it was then seen closed in µs, and whether it is closed still.
    Edge = tuple["Button", Ticks, int, bool]

    class Listener(Protocol):
        def on_contact(self) -> None:
            """From the interrupt: a press is about to be reported."""

        def on_press(self, button: "Button", age_ms: int, unseen_ms: int) -> None:
            """The first edge was noted `age_ms` ago, and may have come up to `unseen_ms` before that."""

        def on_hold(self, held_ms: int) -> None:
            """How long the last button pressed has been down."""

        def on_release(self, button: "Button") -> None: ...


# Between the 1 ms of a spike and the 2 ms of a press, less the time that the interrupt takes to start.
_PRESS_US = const(1300)
_LOOK_EVERY_US = const(100)
_SETTLE_US = const(6000)
_RELEASE_MS = const(30)
_BOUNCE_MS = const(10)
_TAP_MS = const(300)  # down for longer, a button is held or stuck
_STALL_MS = const(25)  # a whole tap can hide in this
_MOST_EDGES = const(32)


class Button:
    def __init__(self, name: str, pin_number: int, edges: "list[Edge]", listener: "Listener") -> None:
        self.name = name
        # Deep sleep may have left the pad held. The stubs lack this ESP32 argument.
        self.pin = Pin(pin_number, Pin.IN, Pin.PULL_UP, hold=False)  # type: ignore[call-arg]
        # A button that is down already reports only its release.
        self.closed = not self.pin.value()  # the contact, at its last edge
        self.down = self.closed  # between the press and the release that were reported
        self.counted = self.closed  # this touch has had its press
        self.closed_us = 0
        self.first_edge_ms = self.last_edge_ms = ticks_ms()
        self._edges = edges
        self._listener = listener
        self.pin.irq(self.note_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING)

    def note_edge(self, pin: Pin) -> None:
        """Times the closure here, where no bus transfer can come between its two edges."""
        start_us, at_ms = ticks_us(), ticks_ms()
        closed_us = 0
        while not (self.counted or pin.value()):
            if self.closed_us + closed_us >= _PRESS_US:
                self._listener.on_contact()
                break
            sleep_us(_LOOK_EVERY_US)
            closed_us = ticks_diff(ticks_us(), start_us)
        if len(self._edges) < _MOST_EDGES:
            self._edges.append((self, at_ms, closed_us, not pin.value()))

    def stays_closed(self) -> bool:
        """Or else this is the chatter of a release."""
        sleep_us(_SETTLE_US)
        return not self.pin.value()


class Buttons:
    def __init__(self, pins: dict[str, int], listener: "Listener") -> None:
        self._edges: list[Edge] = []
        self._listener = listener
        self.each = [Button(name, pins[name], self._edges, listener) for name in sorted(pins)]
        self._last_pressed: Button | None = None
        self.touched = [button for button in self.each if button.down]
        self.settling = False  # a stall now could split one press in two, or join two

    def poll(self, now_ms: "Ticks", busy_ms: int, blind: bool) -> None:
        """The loop was away for `busy_ms`; if `blind`, in a write or transfer that held interrupts up."""
        if self._edges or self.touched or self.settling:
            self._take_all(now_ms, busy_ms if busy_ms >= _STALL_MS else 0, blind)
        self._look_at_pins()

    def _take_all(self, now_ms: "Ticks", stall_ms: int, blind: bool) -> None:
        edges = self._edges
        while edges and ticks_diff(now_ms, edges[0][1]) >= 0:
            self._take(edges.pop(0), now_ms, stall_ms, blind)
        self.settling = bool(edges)
        if self.touched and not edges:
            self._follow(now_ms)

    def _look_at_pins(self) -> None:
        """The chip drops interrupts when its queue is full."""
        for button in self.each:
            closed = button.closed
            if (button.pin.value() == closed or (closed and not button.counted)) and not self._edges:
                button.note_edge(button.pin)
                self.settling = True

    def _take(self, edge: "Edge", now_ms: "Ticks", stall_ms: int, blind: bool) -> None:
        button, at_ms, closed_us, closed = edge
        age_ms, gap_ms = ticks_diff(now_ms, at_ms), ticks_diff(at_ms, button.last_edge_ms)
        unseen_ms = max(0, stall_ms - age_ms) if blind else 0
        if button.closed:
            if closed and _RELEASE_MS < unseen_ms < gap_ms - _BOUNCE_MS and button.stays_closed():
                self._end_touch(button)  # it opened and closed again during the stall
            else:
                closed_us += min(gap_ms, _RELEASE_MS) * 1000
        elif gap_ms >= _RELEASE_MS:
            self._end_touch(button)
        if button not in self.touched:
            self.touched.append(button)
            button.first_edge_ms = at_ms
        button.closed, button.last_edge_ms = closed, at_ms
        if unseen_ms and not closed:
            # It may have opened long ago, so a tap soon after the stall is a new one.
            button.last_edge_ms = ticks_add(at_ms, -min(unseen_ms, _RELEASE_MS - _BOUNCE_MS))
        if not button.counted:
            button.closed_us += closed_us
            if stall_ms or button.closed_us >= _PRESS_US:
                self._press(button, ticks_diff(now_ms, button.first_edge_ms), unseen_ms)

    def _press(self, button: Button, age_ms: int, unseen_ms: int) -> None:
        for other in self.touched:
            if not other.closed:
                self._release(other)
        button.down = button.counted = True
        self._last_pressed = button
        self._listener.on_press(button, age_ms, unseen_ms)

    def _follow(self, now_ms: "Ticks") -> None:
        """Holds go on, and touches end."""
        held = self._last_pressed
        if held and held.down:
            self._listener.on_hold(
                ticks_diff(now_ms if held.closed else held.last_edge_ms, held.first_edge_ms)
            )
        ended = None
        for button in self.touched:
            if ticks_diff(now_ms, button.last_edge_ms) < (_TAP_MS if button.closed else _RELEASE_MS):
                self.settling = True
            elif not button.closed:
                ended = button
        if ended:
            self._end_touch(ended)

    def _end_touch(self, button: Button) -> None:
        if button in self.touched:
            self.touched.remove(button)
        button.counted, button.closed_us = False, 0
        self._release(button)

    def _release(self, button: Button) -> None:
        if button.down:
            button.down = False
            self._listener.on_release(button)
