"""What is wired to the chip's pins."""

import random
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from boards.profiles.profile import Profile
from host_sim.virtual.flash import Flash
from host_sim.virtual.oled import MODELS

FULL_DUTY = 65535
_ADC_NOISE_V = 0.012
_ADC_RANGE_V = (0.14, 3.15)  # at 11 dB; it reads no less, even from ground


class Tone(NamedTuple):
    start_us: int
    hz: int  # 0 is silence
    duty: int


class Buzzer:
    def __init__(self, active_low: bool, now_us: Callable[[], int]) -> None:
        self._active_low = active_low
        self._now_us = now_us
        self.tones: deque[Tone] = deque([Tone(0, 0, 0)], maxlen=20_000)  # each change, oldest first
        self.energised = False  # current flows: a tone, or a pin left at the active level
        self.driven = False  # else its pin floats
        self._on_pwm = False

    def sounding(self) -> bool:
        return self.tones[-1].hz > 0

    def drive(self, hz: int, pin_duty: int) -> None:
        duty = FULL_DUTY - pin_duty if self._active_low else pin_duty
        self.energised = duty > 0
        self.driven = True
        self._on_pwm = hz > 0
        tone = Tone(self._now_us(), hz, duty) if 0 < duty < FULL_DUTY else Tone(self._now_us(), 0, 0)
        if len(self.tones) > 1 and self.tones[-1].start_us == tone.start_us:
            self.tones.pop()  # it lasted no time at all
        if tone[1:] != self.tones[-1][1:]:
            self.tones.append(tone)

    def stop_pwm(self) -> None:
        """The chip stops it low, which turns an active-low buzzer on."""
        if self._on_pwm:
            self.drive(0, 0)

    def release(self) -> None:
        self.drive(0, FULL_DUTY if self._active_low else 0)
        self.driven = False


class DisplayModule:
    """The controller with its power and reset pins, where the profile has them."""

    def __init__(self, profile: Profile, now_us: Callable[[], int]) -> None:
        self.oled = MODELS[profile.driver](now_us)
        self._pins = profile.section("display")
        self._connected = True
        self.bus_stuck = False
        self.lose_power()

    def answers(self, scl: int, sda: int, address: int) -> bool:
        wired = (scl, sda, address) == (self._pins["scl"], self._pins["sda"], self.oled.address)
        return wired and self._connected and self._powered and self._was_reset and not self._in_reset

    def connect(self, connected: bool) -> None:
        """A loose wire: the panel comes back blank and uninitialised."""
        if self._connected and not connected:
            self.oled.reset()
        self._connected = connected

    def lose_power(self) -> None:
        self.oled.reset()
        self._powered = "power" not in self._pins
        self._was_reset = "reset" not in self._pins
        self._in_reset = False

    def release_pins(self) -> None:
        if "power" in self._pins:
            self.lose_power()

    def drive(self, pin: int, level: int) -> None:
        if pin == self._pins.get("power"):
            self.lose_power()
            self._powered = not level
        elif pin == self._pins.get("reset"):
            self._in_reset = not level
            if self._in_reset and self._powered:
                self.oled.reset()
                self._was_reset = True


class Cell:
    """A LiPo cell behind the profile's divider, as a noisy ADC sees it."""

    def __init__(self, profile: Profile) -> None:
        self.volts = 4.2
        self._profile = profile
        self._noise = random.Random(0)  # apart from the games' luck
        self.release_pins()

    def release_pins(self) -> None:
        self._connected = "battery.enable" not in self._profile.pins

    def drive(self, pin: int, level: int) -> None:
        if pin == self._profile.pins.get("battery.enable"):
            self._connected = level == self._profile.battery_enable_level

    def read_uv(self, pin: int) -> int:
        wired = self._connected and pin == self._profile.pins.get("battery.pin")
        volts = (self.volts / self._profile.battery_ratio if wired else 0) + self._noise.gauss(
            0, _ADC_NOISE_V
        )
        return round(1e6 * min(max(volts, _ADC_RANGE_V[0]), _ADC_RANGE_V[1]))


class Circuit:
    """All that the chip is connected to. It outlives each boot."""

    def __init__(
        self, profile: Profile, flash: Flash, seed: int | None, chip_speed: bool, now_us: Callable[[], int]
    ) -> None:
        self.profile = profile
        self.flash = flash
        self.chip_speed = chip_speed
        self.random = random.Random(seed)
        self.grounded = 0  # a bit for each pin that a button pulls low
        self.rtc_memory = b""
        self.buzzer = Buzzer(profile.buzzer_active_low, now_us)
        self.display = DisplayModule(profile, now_us)
        self.oled = self.display.oled
        self.cell = Cell(profile)
