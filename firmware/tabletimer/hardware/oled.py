"""The OLED controller on its bus: bring-up by Adafruit's driver, then spans of one page at a time.

Any method may raise OSError.
"""

from machine import I2C, Pin
from micropython import const
from time import sleep_ms

from tabletimer.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ADDRESSES = (0x3C, 0x3D)
_BUS_HZ = const(400_000)
_POWER_UP_MS = const(50)
_STATUS_OFF = const(0x40)
_COMMANDS = b"\x00"

# Sent after the driver's own start-up, which leaves an SSD1306 or SSD1309 in horizontal mode. An SH1106
# has only page mode, but takes that start-up as "converter off" and "start at line 63".
_PAGE_MODE = b"\x00\x20\x02"
_SH1106_REPAIR = b"\x00\xad\x8b\x40"


class Oled:
    def __init__(self, profile: "dict[str, Any]") -> None:
        self._model = profile["driver"]
        self._reset = Pin(profile["reset"], Pin.OUT, value=1) if "reset" in profile else None
        if "power" in profile:
            Pin(profile["power"], Pin.OUT, value=0)
            sleep_ms(_POWER_UP_MS)
        self._i2c = I2C(0, scl=Pin(profile["scl"]), sda=Pin(profile["sda"]), freq=_BUS_HZ)
        self._address = ADDRESSES[0]
        self._status = bytearray(1)
        # One transfer: page, column low and column high as single commands, then data.
        self._packet = memoryview(bytearray(b"\x80\xb0\x80\x00\x80\x10\x40") + bytearray(128))

    def bring_up(self) -> None:
        """Holds the bus for about 25 ms, and leaves the panel switched off."""
        if self._reset:
            for level in (0, 1):
                self._reset.value(level)
                sleep_ms(1)
        self._address = self._find()
        driver = Overlay("tabletimer.hardware.stock_driver")
        try:
            driver.module.start(self._i2c, self._address, self._model == "ssd1309").poweroff()
        finally:
            driver.unload()
        self._i2c.writeto(self._address, _SH1106_REPAIR if self._model == "sh1106" else _PAGE_MODE)

    def set(self, name: str, value: int) -> None:
        """One of `contrast`, `inverted`, `upright` and `on`."""
        commands = {
            "contrast": (0x81, value),
            "inverted": (0xA6 | value,),
            "upright": (0xA0 | value, 0xC0 | value << 3),
            "on": (0xAE | value,),
        }
        self._i2c.writeto(self._address, _COMMANDS + bytes(commands[name]))

    def write(self, page: int, column: int, data: memoryview) -> None:
        if self._model == "sh1106":
            column += 2  # it has 132 columns, and the middle ones show
        packet = self._packet
        packet[1] = 0xB0 | page
        packet[3] = column & 0x0F
        packet[5] = 0x10 | column >> 4
        end = 7 + len(data)
        packet[7:end] = data
        self._i2c.writeto(self._address, packet[:end])

    def says_on(self) -> bool:
        """Reads the status byte, which not every module can return."""
        self._i2c.writeto(self._address, _COMMANDS)
        try:
            self._i2c.readfrom_into(self._address, self._status)
        except OSError:
            return False
        return not self._status[0] & _STATUS_OFF

    def _find(self) -> int:
        for address in ADDRESSES:
            try:
                self._i2c.writeto(address, _COMMANDS)
            except OSError:
                continue
            return address
        raise OSError("no panel")
