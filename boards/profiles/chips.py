"""What each chip's pins can do. MicroPython accepts bad pins silently, so profiles are checked here."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Chip:
    name: str  # as esptool spells it
    title: str
    pins: frozenset[int]
    reserved: dict[int, str]  # pin: what has it
    psram: frozenset[int]  # reserved too, but only on some modules
    straps: frozenset[int]
    input_only: frozenset[int]
    wake_pins: frozenset[int]
    has_ext0: bool  # else deep sleep ends through wake_on_gpio
    drops_pull_ups_asleep: bool  # unless the pad is held
    i2c_buses: int
    image_page: str
    image_offset: int
    image_id: int  # the chip's number in an image's header
    adc_pins: frozenset[int] = frozenset()
    rare_pins: dict[int, str] = field(default_factory=dict)  # pin: the only packages that have it
    reset_by: str = "hard-reset"  # how esptool restarts it


def _pins(*spans: int | tuple[int, int]) -> frozenset[int]:
    """Single pins, and spans that include both ends."""
    pairs = [span if isinstance(span, tuple) else (span, span) for span in spans]
    return frozenset(pin for first, last in pairs for pin in range(first, last + 1))


def _reserved(flash: frozenset[int], usb: frozenset[int], serial: frozenset[int]) -> dict[int, str]:
    uses = ((flash, "the flash memory"), (usb, "USB"), (serial, "the USB serial port (UART)"))
    return {pin: use for pins, use in uses for pin in pins}


CHIPS = {
    chip.name: chip
    for chip in (
        Chip(
            name="esp32",
            title="ESP32",
            pins=_pins((0, 19), (21, 23), (25, 27), (32, 39)),
            reserved=_reserved(flash=_pins((6, 11)), usb=_pins(), serial=_pins(1, 3)),
            psram=_pins(16, 17),
            straps=_pins(0, 2, 5, 12, 15),
            input_only=_pins((34, 39)),
            wake_pins=_pins(0, 2, 4, (12, 15), (25, 27), (32, 39)),
            adc_pins=_pins(0, 2, 4, (12, 15), (25, 27), (32, 39)),
            rare_pins={20: "the ESP32-PICO-V3, as on the Feather ESP32 V2"},
            has_ext0=True,
            drops_pull_ups_asleep=False,
            i2c_buses=2,
            image_page="micropython.org/download/ESP32_GENERIC",
            image_offset=0x1000,
            image_id=0,
        ),
        Chip(
            name="esp32s3",
            title="ESP32-S3",
            pins=_pins((0, 21), (26, 48)),
            reserved=_reserved(flash=_pins((26, 32)), usb=_pins(19, 20), serial=_pins(43, 44)),
            psram=_pins((33, 37)),
            straps=_pins(0, 3, 45, 46),
            input_only=_pins(),
            wake_pins=_pins((0, 21)),
            adc_pins=_pins((1, 20)),
            has_ext0=True,
            drops_pull_ups_asleep=True,
            i2c_buses=2,
            image_page="micropython.org/download/ESP32_GENERIC_S3",
            image_offset=0,
            image_id=9,
        ),
        Chip(
            name="esp32c3",
            title="ESP32-C3",
            pins=_pins((0, 21)),
            reserved=_reserved(flash=_pins((12, 17)), usb=_pins(18, 19), serial=_pins()),
            psram=_pins(),
            straps=_pins(2, 8, 9),
            input_only=_pins(),
            wake_pins=_pins((0, 5)),
            adc_pins=_pins((0, 4)),
            reset_by="watchdog-reset",
            has_ext0=False,
            drops_pull_ups_asleep=False,
            i2c_buses=1,
            image_page="micropython.org/download/ESP32_GENERIC_C3",
            image_offset=0,
            image_id=5,
        ),
    )
}
