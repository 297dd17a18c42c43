"""The guest's one way out to the virtual chip.

The modules in this folder run beside the firmware, on CPython and on MicroPython alike. They stay thin:
time and pin levels are read from the copies here, and everything else is a call to host_sim.virtual.chip.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Set by whoever boots the guest: takes the time, a call's name and its arguments, and returns a reply.
exchange: "Any" = None

now_us = 0
free_until_us = 0  # nothing outside changes before this, so a sleep need not ask
levels = 0  # a bit for each pin
interrupts: "dict[int, tuple[Callable[[Any], None], object]]" = {}  # a handler, and its Pin

_ERRORS = {"OSError": OSError, "ValueError": ValueError, "KeyboardInterrupt": KeyboardInterrupt}


def call(name: str, *arguments: object) -> "Any":
    global now_us, free_until_us, levels
    error, result, now_us, free_until_us, levels, interrupted_pins = exchange(now_us, name, arguments)
    for pin in interrupted_pins:
        handler, argument = interrupts[pin]
        handler(argument)
    if error:
        raise _ERRORS[error](*result)
    return result
