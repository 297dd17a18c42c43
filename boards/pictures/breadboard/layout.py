"""Which hole of the breadboard takes each leg and each wire, worked out from a profile.

The DevKit lies beside the breadboard. Its two rows of pins are 25.4 mm apart, so on the breadboard
one of them would have no free holes next to it.
"""

from dataclasses import dataclass

from boards.profiles.profile import Profile

# The ESP32-DevKitC V4's headers J2 and J3, from the antenna to the USB socket, as in Espressif's user guide.
NEAR_HEADER = "3V3 EN VP VN 34 35 32 33 25 26 27 14 12 GND 13 D2 D3 CMD 5V"
FAR_HEADER = "GND 23 22 TX RX 21 GND 19 18 5 17 16 4 0 2 15 D1 D0 CLK"
DEVKIT_PINS = (*NEAR_HEADER.split(), *FAR_HEADER.split())

COLUMNS = range(1, 64)
RAIL = "rail"  # the blue one beside row j
OLED_PINS = ("GND", "VCC", "SCL", "SDA")
# Circuit boards, in mm. The 2.42" panel is missing because it would cover the buttons.
OLED_SIZES_MM = {"ssd1306": (27.3, 27.8), "sh1106": (35.4, 33.5)}

_OLED_COLUMN = 7
# Each button's left column, and its wire's colour. MINUS is left of PLUS, for the chess clock.
_BUTTONS = {"back": (19, "purple"), "minus": (27, "green"), "go": (35, "orange"), "plus": (43, "grey")}
_RESISTOR_COLUMN, _BUZZER_COLUMN = 51, 55
_GROUND_COLUMN = 54
_MIDDLE_COLUMN = 32


@dataclass(frozen=True)
class Hole:
    row: str  # a letter, or RAIL
    column: int

    def __str__(self) -> str:
        return f"blue rail, near {self.column}" if self.row == RAIL else f"{self.row}{self.column}"


@dataclass(frozen=True)
class Wire:
    purpose: str
    colour: str
    start: Hole | str  # a hole, or the label of a pin on the DevKit
    end: Hole


@dataclass(frozen=True)
class Layout:
    oled: dict[str, Hole]  # by the pin's label
    oled_size_mm: tuple[float, float]
    buttons: dict[str, tuple[Hole, ...]]
    resistor: tuple[Hole, Hole]
    buzzer: tuple[Hole, Hole]  # the + leg first
    wires: tuple[Wire, ...]


def fits_breadboard(profile: Profile) -> bool:
    """Whether the profile is for a DevKit with the parts of the first build, on any of its pins."""
    return (
        profile.chip.name == "esp32"
        and all(str(pin) in DEVKIT_PINS for pin in profile.pins.values())
        and profile.driver in OLED_SIZES_MM
        and profile.section("display").keys() == {"sda", "scl"}
        and not (profile.display_built_in or profile.buzzer_active_low or profile.battery_ratio)
    )


def lay_out(profile: Profile) -> Layout:
    """Every wire is behind the parts, so that none covers the display or is in the way of a finger."""
    pins = {key: str(pin) for key, pin in profile.pins.items()}
    oled = {label: Hole("f", column) for column, label in enumerate(OLED_PINS, _OLED_COLUMN)}
    # A 12 mm button's legs are 5 mm apart along the gap, and 12.5 mm across it.
    buttons = {
        name: tuple(Hole(row, column) for row in "gd" for column in (left, left + 2))
        for name, (left, _) in _BUTTONS.items()
    }
    resistor = Hole("i", _RESISTOR_COLUMN), Hole("i", _BUZZER_COLUMN)
    buzzer = Hole("f", _BUZZER_COLUMN), Hole("f", _BUZZER_COLUMN + 3)

    def from_pin(purpose: str, colour: str, pin: str, leg: Hole) -> Wire:
        return Wire(purpose, colour, pin, Hole("j", leg.column))

    def from_ground(purpose: str, leg: Hole) -> Wire:
        return Wire(purpose, "black", Hole(RAIL, leg.column), Hole("j", leg.column))

    wires = (
        from_pin("OLED VCC", "red", "3V3", oled["VCC"]),
        from_pin("OLED SCL", "yellow", pins["display.scl"], oled["SCL"]),
        from_pin("OLED SDA", "blue", pins["display.sda"], oled["SDA"]),
        *(
            from_pin(f"{name.upper()} button", colour, pins[f"buttons.{name}"], buttons[name][0])
            for name, (_, colour) in _BUTTONS.items()
        ),
        from_pin("Buzzer, through the resistor", "brown", pins["buzzer.pin"], resistor[0]),
        Wire("Ground for all the parts", "black", "GND", Hole(RAIL, _GROUND_COLUMN)),
        from_ground("OLED GND", oled["GND"]),
        *(from_ground(f"{name.upper()} button's ground", legs[1]) for name, legs in buttons.items()),
        from_ground("Buzzer's ground", buzzer[1]),
        Wire(
            "Some rails are cut in the middle. This joins the two halves.",
            "black",
            Hole(RAIL, _MIDDLE_COLUMN - 2),
            Hole(RAIL, _MIDDLE_COLUMN + 2),
        ),
    )
    return Layout(oled, OLED_SIZES_MM[profile.driver], buttons, resistor, buzzer, wires)
