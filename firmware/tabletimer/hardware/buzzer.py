"""A passive buzzer on PWM. It plays a tune a note at a time, and never waits."""

from machine import PWM, Pin
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_FULL_DUTY = const(65535)
_DUTIES = {"low": 1800, "high": 32768}
_PITCH_PERCENT = {"low": 75, "middle": 100, "high": 126}


class Buzzer:
    def __init__(self, pin: int, active_low: bool) -> None:
        self._active_low = active_low
        # Without both arguments, PWM starts out sounding.
        self._pwm = PWM(Pin(pin), freq=2000, duty_u16=self._level(0))
        self.playing = False
        self._tune: Sequence[int] = ()
        self._index = 0
        self._left_ms = 0
        self._duty = 0
        self._pitch_percent = 100

    def play(self, tune: "Sequence[int]", volume: str, pitch: str) -> None:
        """See ui.tunes for what a tune is."""
        if self.playing and tune[0] < self._tune[0]:
            return
        if volume == "off":
            self.silence()
            return
        self._tune = tune
        self._duty = _DUTIES[volume]
        self._pitch_percent = _PITCH_PERCENT[pitch]
        self.playing = True
        self._index = 1
        self._left_ms = 0
        self.advance(0)

    def advance(self, elapsed_ms: int) -> None:
        """Let time pass while playing."""
        self._left_ms -= elapsed_ms
        while self._left_ms <= 0:
            if self._index == len(self._tune):
                self.silence()
                return
            hz = self._tune[self._index]
            self._left_ms += self._tune[self._index + 1]
            self._index += 2
            if hz:
                self._pwm.freq(hz * self._pitch_percent // 100)
            self._pwm.duty_u16(self._level(self._duty if hz else 0))

    def silence(self) -> None:
        self.playing = False
        self._pwm.duty_u16(self._level(0))

    def _level(self, duty: int) -> int:
        return _FULL_DUTY - duty if self._active_low else duty
