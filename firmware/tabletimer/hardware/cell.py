"""One LiPo cell, behind a divider on an ADC pin."""

from machine import ADC, Pin
from micropython import const

_READINGS = const(8)


class Cell:
    def __init__(self, profile: dict[str, int]) -> None:
        if "enable" in profile:
            Pin(profile["enable"], Pin.OUT, value=profile["enable_level"])
        self._adc = ADC(Pin(profile["pin"]), atten=ADC.ATTN_11DB)
        self._ratio_percent = profile["ratio_percent"]

    def read_mv(self) -> int:
        """The mean of a few readings, since each is noisy."""
        total_mv = 0
        for _ in range(_READINGS):
            total_mv += self._adc.read_uv() // 1000
        return total_mv * self._ratio_percent // (100 * _READINGS)
