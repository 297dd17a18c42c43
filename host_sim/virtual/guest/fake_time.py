"""`time` on the virtual clock. Ticks start 20 s before they wrap, so every scenario crosses the wrap."""

import link

_PERIOD = 1 << 30
_FIRST_TICK_MS = _PERIOD - 20_000
_FIRST_TICK_US = _PERIOD - 20_000_000


def ticks_ms() -> int:
    if link.costs_us:
        link.charge("clock")
    return (link.now_us // 1000 + _FIRST_TICK_MS) % _PERIOD


def ticks_us() -> int:
    link.charge("pin")
    return (link.now_us + _FIRST_TICK_US) % _PERIOD


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % _PERIOD


def ticks_diff(ticks1: int, ticks2: int) -> int:
    return (ticks1 - ticks2 + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_ms(ms: int) -> None:
    sleep_us(ms * 1000)


def sleep_us(us: int) -> None:
    if type(us) is not int:
        raise ValueError("a sleep takes an int")
    link.sleep(us)
