"""A passive buzzer on PWM. It plays a tune a note at a time, while the loop goes on."""

from machine import PWM, Pin
from micropython import const
from time import sleep_us, ticks_add, ticks_diff, ticks_ms, ticks_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from _mpy_shed.time_mp import _TicksMs as Ticks

_FULL_DUTY = const(65535)
_FIRST_HZ = const(2000)


def rest_pin(pin: int, active_low: bool) -> None:
    """Drive it to the level at which no current flows."""
    Pin(pin, Pin.OUT, value=active_low)


class Buzzer:
    def __init__(self, pin: int, active_low: bool) -> None:
        self._pin = pin
        self._active_low = active_low
        self._hz = _FIRST_HZ
        # Without both arguments, PWM starts out sounding.
        self._pwm = PWM(Pin(pin), freq=_FIRST_HZ, duty_u16=self._level(0))
        self._written_us, self._period_us = ticks_us(), 1_000_000 // _FIRST_HZ
        self.playing = False

    def play(self, tune: "Sequence[int]", duty: int, pitch_percent: int) -> None:
        """See ui.tunes for what a tune is."""
        self._tune, self._duty, self._pitch_percent = tune, duty, pitch_percent
        self._index = 1
        self._note_ends_ms = ticks_ms()
        self.playing = True
        self.advance(self._note_ends_ms)

    def advance(self, now_ms: "Ticks") -> None:
        """While playing. A note whose time has passed is skipped, so a tune keeps its length."""
        hz = -1
        while ticks_diff(now_ms, self._note_ends_ms) >= 0:
            if self._index == len(self._tune):
                self.silence()
                return
            hz = self._tune[self._index] * self._pitch_percent // 100
            self._note_ends_ms = ticks_add(self._note_ends_ms, self._tune[self._index + 1])
            self._index += 2
        if hz >= 0:
            self._write(hz or self._hz, self._duty if hz else 0)

    def silence(self) -> None:
        if self.playing:
            self._write(self._hz, 0)
            self.playing = False

    def park(self) -> None:
        """For good. A soft reset stops PWM low, which would turn an active-low buzzer on for a whole copy."""
        self.playing = False
        self._pwm.deinit()
        rest_pin(self._pin, self._active_low)

    def _write(self, hz: int, duty: int) -> None:
        """MicroPython 1.27 and 1.28 drop a second duty within one period, and `freq()` counts as one."""
        since_us = ticks_diff(ticks_us(), self._written_us)
        if 0 <= since_us <= self._period_us:
            sleep_us(self._period_us + 1 - since_us)
        self._pwm.init(freq=hz, duty_u16=self._level(duty))
        self._written_us, self._period_us = ticks_us(), 1_000_000 // min(hz, self._hz)
        self._hz = hz

    def _level(self, duty: int) -> int:
        return _FULL_DUTY - duty if self._active_low else duty
