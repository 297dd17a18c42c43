"""Reads and checks a board profile. The keys are described in docs/reference.md."""

import difflib
import json
import os
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boards.errors import UserError
from boards.profiles.chips import CHIPS, Chip
from boards.textfile import read_text

FOLDER = Path(__file__).parent
DEFAULT = "esp32-devkit"
BUTTONS = ("go", "plus", "minus", "back")
DRIVERS = ("ssd1306", "sh1106", "ssd1309")

_REQUIRED_PINS = ("display.sda", "display.scl", *(f"buttons.{name}" for name in BUTTONS), "buzzer.pin")
_PINS = (*_REQUIRED_PINS, "display.reset", "display.power", "battery.pin", "battery.enable")
_KINDS: dict[str, type] = {
    "title": str,
    "chip": str,
    "sleep": bool,
    "psram": bool,
    "display.driver": str,
    "display.built_in": bool,
    "buzzer.active_low": bool,
    "battery.ratio": float,
    "battery.enable_level": int,
    **dict.fromkeys(_PINS, int),
}
_RATIOS = (1.4, 20)  # with less, a full cell is beyond what the ADC can measure
_LONGEST_NUMBER_BITS = 64
_KIND_NAMES = {
    str: "text in quotes",
    bool: "true or false",
    int: "a GPIO number, without quotes",
    float: "a number, without quotes",
}


@dataclass(frozen=True)
class Profile:
    name: str
    title: str
    chip: Chip
    driver: str
    pins: dict[str, int]  # by key, such as "buttons.go"
    display_built_in: bool
    buzzer_active_low: bool
    sleep: bool
    warnings: tuple[str, ...]
    battery_ratio: float = 0  # the cell's voltage over the pin's; 0 without a battery
    battery_enable_level: int = 0

    def section(self, name: str) -> dict[str, int]:
        """The pins of `display`, `buttons`, `buzzer` or `battery`."""
        return {key.split(".")[1]: pin for key, pin in self.pins.items() if key.startswith(name + ".")}

    def for_firmware(self) -> str:
        """As JSON, since MicroPython has no TOML reader."""
        battery = {
            "ratio_percent": round(100 * self.battery_ratio),
            "enable_level": self.battery_enable_level,
        }
        return json.dumps(
            {
                "name": self.name,
                "sleep": self.sleep,
                "hold_go_asleep": self.chip.drops_pull_ups_asleep,
                "display": {"driver": self.driver, **self.section("display")},
                "buttons": self.section("buttons"),
                "buzzer": {"active_low": self.buzzer_active_low, **self.section("buzzer")},
                **({"battery": battery | self.section("battery")} if self.battery_ratio else {}),
            }
        )


def built_in_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load_profile(name_or_path: str | Path = DEFAULT) -> Profile:
    path = Path(name_or_path)
    if not os.path.isfile(path):
        name = str(name_or_path).lower().removesuffix(".toml")
        if name not in built_in_names():
            known = ", ".join(built_in_names())
            raise UserError(
                f"{_brief(str(name_or_path), 200)}: no such board or file; the boards are {known}"
            )
        path = FOLDER / f"{name}.toml"
    try:
        return _check(path, _parse(read_text(path)))
    except _Mistake as mistake:
        raise UserError(f"{path}: {mistake}") from None


class _Mistake(Exception):
    """In a profile; the caller adds which."""


def _brief(text: str, most: int = 60) -> str:
    """On one line, with nothing that a terminal or a file format would act on."""
    text = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    return text if len(text) <= most else text[: most - 3] + "..."


def _parse(text: str) -> dict[str, Any]:
    """Dotted keys and their values. Everything is read in lower case, except the title."""
    lines = [
        "title" + line.lstrip()[5:] if line.lstrip().lower().startswith("title") else line.lower()
        for line in text.split("\n")
    ]
    try:
        document = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise _Mistake(f"not valid TOML: {_brief(str(error), 200)}") from None
    except ValueError:
        raise _Mistake("a number in it is far too long") from None
    except RecursionError:
        raise _Mistake("it is nested too deeply") from None
    values: dict[str, Any] = {}
    for key, value in document.items():
        values |= (
            {f"{key}.{inner}": item for inner, item in value.items()}
            if isinstance(value, dict)
            else {key: value}
        )
    for key, value in values.items():
        if key not in _KINDS:
            close = difflib.get_close_matches(key[:60], _KINDS, 1)
            raise _Mistake(f"{_brief(key)}: unknown key" + (f"; did you mean {close[0]}?" if close else ""))
        if isinstance(value, int) and value.bit_length() > _LONGEST_NUMBER_BITS:
            raise _Mistake(f"{key}: the number is far too long")
        if key == "battery.enable_level" and (type(value) is not int or value not in (0, 1)):
            raise _Mistake(f"{key}: must be 0 or 1")
        if type(value) is not _KINDS[key] and (type(value), _KINDS[key]) != (int, float):
            found = "a list or a table" if isinstance(value, list | dict) else _brief(repr(value))
            raise _Mistake(f"{key}: must be {_KIND_NAMES[_KINDS[key]]}, not {found}")
    needed = ["chip", *_REQUIRED_PINS]
    needed += ["battery.pin", "battery.ratio"] * any(key.startswith("battery.") for key in values)
    needed += ["battery.enable"] * ("battery.enable_level" in values)
    for key in needed:
        if key not in values:
            raise _Mistake(f"{key}: missing")
    return values


def _check(path: Path, values: dict[str, Any]) -> Profile:
    chip = CHIPS.get(values["chip"].replace("-", "").strip())
    if not chip:
        raise _Mistake(f"chip: {_brief(values['chip'])!r} is not one of {', '.join(CHIPS)}")
    driver = values.get("display.driver", DRIVERS[0]).strip()
    if driver not in DRIVERS:
        raise _Mistake(f"display.driver: {_brief(driver)!r} is not one of {', '.join(DRIVERS)}")

    pins = {key: values[key] for key in _PINS if key in values}
    psram, sleep = values.get("psram"), values.get("sleep", True)
    owners: dict[int, str] = {}
    for key, pin in pins.items():
        fault = f"is used twice: {owners[pin]} has it too" if pin in owners else _fault(chip, pin, psram, key)
        if fault:
            raise _Mistake(f"{key}: GPIO {pin} {fault}")
        owners[pin] = key
    ratio = values.get("battery.ratio", 0)
    if "battery.pin" in pins and not _RATIOS[0] <= ratio <= _RATIOS[1]:
        raise _Mistake(
            f"battery.ratio: must be from {_RATIOS[0]} to {_RATIOS[1]}; it is 2 where the voltage is halved"
        )
    if (sleep or ratio) and pins["buttons.go"] not in chip.wake_pins:
        usable = sorted(
            pin for pin in chip.wake_pins if not _fault(chip, pin, psram) and pin not in chip.straps
        )
        raise _Mistake(
            f"buttons.go: GPIO {pins['buttons.go']} can't wake the {chip.title} from sleep; "
            f"use one of {', '.join(map(str, usable))}" + ("" if ratio else ", or set sleep = false")
        )
    doubts = {key: _doubt(chip, pin, psram) for key, pin in pins.items()}
    return Profile(
        name=path.stem,
        title=_brief(values.get("title", path.stem), 200),
        chip=chip,
        driver=driver,
        pins=pins,
        display_built_in=values.get("display.built_in", False),
        buzzer_active_low=values.get("buzzer.active_low", False),
        sleep=sleep,
        battery_ratio=ratio,
        battery_enable_level=values.get("battery.enable_level", 0),
        warnings=tuple(f"{path}: {key}: GPIO {pins[key]} {doubt}" for key, doubt in doubts.items() if doubt),
    )


def _fault(chip: Chip, pin: int, psram: bool | None, key: str = "") -> str:
    if pin not in chip.pins and pin not in chip.rare_pins:
        return f"does not exist on the {chip.title}"
    if pin in chip.reserved:
        return f"belongs to {chip.reserved[pin]}"
    if key == "battery.pin":
        if pin not in chip.adc_pins:
            return "can't measure a voltage, as it has no ADC"
    elif pin in chip.input_only:
        return "is input-only, and has no pull-up"
    return "belongs to the PSRAM" if psram and pin in chip.psram else ""


def _doubt(chip: Chip, pin: int, psram: bool | None) -> str:
    if pin in chip.rare_pins:
        return f"exists only on {chip.rare_pins[pin]}"
    if pin in chip.straps:
        return "is a strapping pin: its level at power-on can stop the board from booting"
    if psram is None and pin in chip.psram:
        return "belongs to the PSRAM on modules that have it; if yours has none, set psram = false"
    return ""
