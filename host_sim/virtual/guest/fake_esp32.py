"""The part of `esp32` that Table Timer uses."""

import link
from fake_machine import Pin

WAKEUP_ALL_LOW = False
WAKEUP_ANY_HIGH = True


def wake_on_gpio(pins: tuple[Pin, ...], level: bool) -> None:
    link.call("wake_on", False, [pin._id for pin in pins], level)


if link.call("has_ext0"):

    def wake_on_ext0(pin: Pin, level: bool) -> None:
        link.call("wake_on", True, [pin._id], level)
