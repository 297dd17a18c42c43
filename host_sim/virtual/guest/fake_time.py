"""`time` on the virtual clock. Ticks start 20 s before they wrap, so every scenario crosses the wrap."""

import link

_PERIOD = 1 << 30
_FIRST_TICK = _PERIOD - 20_000


def ticks_ms() -> int:
    return (link.now_us // 1000 + _FIRST_TICK) % _PERIOD


def ticks_diff(ticks1: int, ticks2: int) -> int:
    return (ticks1 - ticks2 + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_ms(ms: int) -> None:
    end_us = link.now_us + ms * 1000
    if type(ms) is int and link.now_us <= end_us < link.free_until_us:
        link.now_us = end_us
    else:
        link.call("sleep", ms * 1000)


def sleep_us(us: int) -> None:
    link.call("sleep", us)
