"""`time` in a browser, which must never wait."""

_PERIOD = 1 << 30

now_ms = 0  # the page sets it before each turn of the loop
_slept_us = 0


def ticks_ms() -> int:
    return now_ms % _PERIOD


def ticks_us() -> int:
    """The firmware times only its own short waits with this."""
    return _slept_us


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % _PERIOD


def ticks_diff(ticks1: int, ticks2: int) -> int:
    return (ticks1 - ticks2 + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_us(us: int) -> None:
    global _slept_us
    _slept_us = ticks_add(_slept_us, us)


def sleep_ms(ms: int) -> None:
    sleep_us(1000 * ms)
