"""Reads and checks a board profile. The keys are described in docs/boards.md."""

import difflib
import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boards.chips import CHIPS, Chip
from boards.errors import UserError
from boards.textfile import read_text

FOLDER = Path(__file__).parent
DEFAULT = "esp32-devkit"
BUTTONS = ("go", "plus", "minus", "back")
DRIVERS = ("ssd1306", "sh1106", "ssd1309")

_REQUIRED_PINS = ("display.sda", "display.scl", *(f"buttons.{name}" for name in BUTTONS), "buzzer.pin")
_PINS = (*_REQUIRED_PINS, "display.reset", "display.power")
_KINDS: dict[str, type] = {
    "title": str,
    "chip": str,
    "sleep": bool,
    "psram": bool,
    "display.driver": str,
    "display.built_in": bool,
    "buzzer.active_low": bool,
    **dict.fromkeys(_PINS, int),
}
_KIND_NAMES = {str: "text in quotes", bool: "true or false", int: "a GPIO number, without quotes"}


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

    def section(self, name: str) -> dict[str, int]:
        """The pins of `display`, `buttons` or `buzzer`."""
        return {key.split(".")[1]: pin for key, pin in self.pins.items() if key.startswith(name + ".")}

    def for_firmware(self) -> str:
        """As JSON, since MicroPython has no TOML reader."""
        return json.dumps(
            {
                "name": self.name,
                "sleep": self.sleep,
                "hold_go_asleep": self.chip.drops_pull_ups_asleep,
                "display": {"driver": self.driver, **self.section("display")},
                "buttons": self.section("buttons"),
                "buzzer": {"active_low": self.buzzer_active_low, **self.section("buzzer")},
            }
        )


def built_in_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load_profile(name_or_path: str | Path = DEFAULT) -> Profile:
    path = Path(name_or_path)
    if not path.is_file():
        name = str(name_or_path).lower().removesuffix(".toml")
        if name not in built_in_names():
            known = ", ".join(built_in_names())
            raise UserError(f"{name_or_path}: no such board or file; the boards are {known}")
        path = FOLDER / f"{name}.toml"
    try:
        return _check(path, _parse(read_text(path)))
    except _Mistake as mistake:
        raise UserError(f"{path}: {mistake}") from None


class _Mistake(Exception):
    """In a profile; the caller adds which."""


def _parse(text: str) -> dict[str, Any]:
    """Dotted keys and their values. Everything is read in lower case, except the title."""
    lines = [
        "title" + line.lstrip()[5:] if line.lstrip().lower().startswith("title") else line.lower()
        for line in text.split("\n")
    ]
    try:
        document = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise _Mistake(f"not valid TOML: {error}") from None
    values: dict[str, Any] = {}
    for key, value in document.items():
        values |= (
            {f"{key}.{inner}": item for inner, item in value.items()}
            if isinstance(value, dict)
            else {key: value}
        )
    for key, value in values.items():
        if key not in _KINDS:
            close = difflib.get_close_matches(key, _KINDS, 1)
            raise _Mistake(f"{key}: unknown key" + (f"; did you mean {close[0]}?" if close else ""))
        if type(value) is not _KINDS[key]:
            raise _Mistake(f"{key}: must be {_KIND_NAMES[_KINDS[key]]}, not {value!r}")
    for key in ("chip", *_REQUIRED_PINS):
        if key not in values:
            raise _Mistake(f"{key}: missing")
    return values


def _check(path: Path, values: dict[str, Any]) -> Profile:
    chip = CHIPS.get(values["chip"].replace("-", "").strip())
    if not chip:
        raise _Mistake(f"chip: {values['chip']!r} is not one of {', '.join(CHIPS)}")
    driver = values.get("display.driver", DRIVERS[0]).strip()
    if driver not in DRIVERS:
        raise _Mistake(f"display.driver: {driver!r} is not one of {', '.join(DRIVERS)}")

    pins = {key: values[key] for key in _PINS if key in values}
    psram, sleep = values.get("psram"), values.get("sleep", True)
    owners: dict[int, str] = {}
    for key, pin in pins.items():
        fault = f"is used twice: {owners[pin]} has it too" if pin in owners else _fault(chip, pin, psram)
        if fault:
            raise _Mistake(f"{key}: GPIO {pin} {fault}")
        owners[pin] = key
    if sleep and pins["buttons.go"] not in chip.wake_pins:
        usable = sorted(
            pin for pin in chip.wake_pins if not _fault(chip, pin, psram) and pin not in chip.straps
        )
        raise _Mistake(
            f"buttons.go: GPIO {pins['buttons.go']} can't wake the {chip.title} from sleep; "
            f"use one of {', '.join(map(str, usable))}, or set sleep = false"
        )
    doubts = {key: _doubt(chip, pin, psram) for key, pin in pins.items()}
    return Profile(
        name=path.stem,
        title=values.get("title", path.stem),
        chip=chip,
        driver=driver,
        pins=pins,
        display_built_in=values.get("display.built_in", False),
        buzzer_active_low=values.get("buzzer.active_low", False),
        sleep=sleep,
        warnings=tuple(f"{path}: {key}: GPIO {pins[key]} {doubt}" for key, doubt in doubts.items() if doubt),
    )


def _fault(chip: Chip, pin: int, psram: bool | None) -> str:
    if pin not in chip.pins:
        return f"does not exist on the {chip.title}"
    if pin in chip.reserved:
        return f"belongs to {chip.reserved[pin]}"
    if pin in chip.input_only:
        return "is input-only, and has no pull-up"
    return "belongs to the PSRAM" if psram and pin in chip.psram else ""


def _doubt(chip: Chip, pin: int, psram: bool | None) -> str:
    if pin in chip.straps:
        return "is a strapping pin: its level at power-on can stop the board from booting"
    if psram is None and pin in chip.psram:
        return "belongs to the PSRAM on modules that have it; if yours has none, set psram = false"
    return ""
