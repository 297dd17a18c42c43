"""Starts the panel with Adafruit's driver, unmodified."""

from adafruit_ssd1306 import SSD1306_I2C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C


class _LockableBus:
    """The CircuitPython I2C interface that the driver expects."""

    def __init__(self, i2c: "I2C") -> None:
        self._i2c = i2c

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        """There is only one user."""

    def writeto(self, address: int, data: bytes, *, start: int = 0, end: int | None = None) -> None:
        self._i2c.writeto(address, memoryview(data)[start:end])

    def readfrom_into(self, address: int, data: bytearray, *, start: int = 0, end: int | None = None) -> None:
        self._i2c.readfrom_into(address, memoryview(data)[start:end])


class _Driver(SSD1306_I2C):  # type: ignore[misc]
    def show(self) -> None:
        """Its start-up would hold the bus for 23 ms with a blank frame. Ours follows, a page at a time."""


def start(i2c: "I2C", address: int, external_vcc: bool) -> SSD1306_I2C:
    try:
        return _Driver(128, 64, _LockableBus(i2c), addr=address, external_vcc=external_vcc)
    except ValueError:
        raise OSError("the panel went away")
