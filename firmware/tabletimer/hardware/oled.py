"""The OLED controller on its bus: bring-up by Adafruit's driver, then spans of one page at a time.

Any method may raise OSError.
"""

from machine import I2C, Pin
from micropython import const
from time import sleep_ms

from tabletimer.overlay import borrow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ADDRESSES = (0x3C, 0x3D)
_BUS_HZ = const(400_000)
_POWER_UP_MS = const(50)
_STATUS_OFF = const(0x40)
_COMMANDS = const(b"\x00")

# What the driver's start-up sets, without its blanking, so that it can be sent again at any time. It begins
# with no-ops, in case a garbled command still waits for arguments. Then: start line, rows, offset, row
# wiring, clock, drive level, and "show the memory".
_SET_UP = const(b"\xe3\xe3\xe3\xe3\xe3\xe3\x40\xa8\x3f\xd3\x00\xda\x12\xd5\x80\xdb\x30\xa4")
# No scrolling, the whole window, and page mode, where the driver leaves horizontal mode.
_SSD_SET_UP = const(b"\x2e\x21\x00\x7f\x22\x00\x07\x20\x02")
# Precharge, reference current and high voltage. An SH1106 takes the driver's start-up as "converter off".
_SUPPLY = {"ssd1306": b"\xd9\xf1\xad\x30\x8d\x14", "sh1106": b"\xd9\xf1\xad\x8b", "ssd1309": b"\xd9\x22"}


class Oled:
    def __init__(self, profile: "dict[str, Any]") -> None:
        self._model = profile["driver"]
        self._reset = Pin(profile["reset"], Pin.OUT, value=1) if "reset" in profile else None
        if "power" in profile:
            Pin(profile["power"], Pin.OUT, value=0)
            sleep_ms(_POWER_UP_MS)
        self._i2c = I2C(0, scl=Pin(profile["scl"]), sda=Pin(profile["sda"]), freq=_BUS_HZ)
        self.address = 0  # until a panel has answered
        self._status = bytearray(1)
        # One transfer: page, column low and column high as single commands, then data.
        self._packet = memoryview(bytearray(b"\x80\xb0\x80\x00\x80\x10\x40") + bytearray(128))

    def bring_up(self, at_boot: bool) -> None:
        """Leaves the panel switched off, and in need of `set_up`.

        The driver takes 11 KB of heap and 50 ms to load, which only the boot can spare.
        """
        if self._reset:
            for level in (0, 1):
                self._reset.value(level)
                sleep_ms(1)
        self.address = self._find()
        if at_boot:
            borrow("hardware.stock_driver").start(self._i2c, self.address, self._model == "ssd1309")
        self.set("on", False)

    def set_up(self) -> None:
        self._send(_SET_UP if self._model == "sh1106" else _SET_UP + _SSD_SET_UP)

    def set(self, name: str, value: int) -> None:
        """One of `contrast`, `inverted`, `upright` and `on`."""
        if name == "on":
            # In one transfer, so that a panel which says that it is on is never dark.
            self._send(_SUPPLY[self._model] + b"\xaf" if value else b"\xae")
        elif name == "upright":
            self._send(b"\xa1\xc8" if value else b"\xa0\xc0")
        else:
            self._send(bytes((0x81, value) if name == "contrast" else (0xA6 | value,)))

    def write(self, page: int, column: int, data: memoryview) -> None:
        if self._model == "sh1106":
            column += 2  # it has 132 columns, and the middle ones show
        packet = self._packet
        packet[1] = 0xB0 | page
        packet[3] = column & 0x0F
        packet[5] = 0x10 | column >> 4
        end = 7 + len(data)
        packet[7:end] = data
        self._i2c.writeto(self.address, packet[:end])

    def says_on(self) -> bool:
        """Reads the status byte, which not every module can return."""
        self._send(b"")
        try:
            self._i2c.readfrom_into(self.address, self._status)
        except OSError:
            return False
        return not self._status[0] & _STATUS_OFF

    def _send(self, commands: bytes) -> None:
        self._i2c.writeto(self.address, _COMMANDS + commands)

    def _find(self) -> int:
        """On a stuck bus each try is slow, so a panel is looked for only where it was."""
        for address in (self.address,) if self.address else ADDRESSES:
            try:
                self._i2c.writeto(address, _COMMANDS)
            except OSError:
                continue
            return address
        raise OSError("no panel")
