"""A message and three long beeps, for when the program can't be loaded and so nothing can be shown.

The build puts a copy beside program.bin, and adds a last line that calls `beep` for the board's buzzer.
The loader imports that copy.
"""

from machine import PWM, Pin
from time import sleep_ms

_HZ = 2000
_HALF_DUTY = 32768
_FULL_DUTY = 65535


def beep(pin: int, active_low: bool) -> None:
    print("Table Timer can't start, because /tabletimer/program.bin is missing or damaged.")
    print("Flash the box again. Your saved games will be kept.")
    silent = _FULL_DUTY if active_low else 0
    pwm = PWM(Pin(pin), freq=_HZ, duty_u16=silent)
    try:
        for duty in (silent, _HALF_DUTY) * 3:
            pwm.init(freq=_HZ, duty_u16=duty)
            sleep_ms(400 if duty == _HALF_DUTY else 200)
    finally:
        pwm.deinit()
        Pin(pin, Pin.OUT, value=active_low)
