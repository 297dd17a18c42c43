"""Draws a profile for the docs: a schematic, a pin table, a breadboard picture and the files for Wokwi."""

import html
import json
import re
from pathlib import Path
from typing import Literal

import schemdraw
from schemdraw import elements

from boards.errors import UserError
from boards.pictures.breadboard.layout import Layout, fits_breadboard, lay_out
from boards.pictures.breadboard.picture import picture_svg
from boards.pictures.breadboard.tables import parts_table, wires_table
from boards.profiles.profile import BUTTONS, Profile, built_in_names, load_profile

_DISPLAY_WIRES = {"sda": "SDA", "scl": "SCL", "reset": "RES", "power": "power switch"}
_NOTICE = "Drawn from a profile by `tabletimer wiring`: do not edit."
_MARK = f"<!-- {_NOTICE} -->"
_BREADBOARD = "breadboard.svg"
_WOKWI_IMAGE = "tabletimer.bin"
_WOKWI_SETTINGS = f"""# {_NOTICE}
[wokwi]
version = 1
firmware = "{_WOKWI_IMAGE}"
rfc2217ServerPort = 4000
"""
# Wokwi's board for each chip, and its name for the 3.3 V pin.
_WOKWI_BOARDS = {
    "esp32": ("board-esp32-devkit-c-v4", "3V3"),
    "esp32s3": ("board-esp32-s3-devkitc-1", "3V3.1"),
    "esp32c3": ("board-esp32-c3-devkitm-1", "3V3.1"),
}
# Wokwi knows these GPIOs only by their names. On the other chips, a profile can't use the serial pins.
_WOKWI_SERIAL_PINS: dict[str, dict[object, str]] = {"esp32c3": {20: "RX", 21: "TX"}}


def pin_rows(profile: Profile) -> list[tuple[str, str]]:
    """Each part, and what it is wired to."""
    built_in = " (built in)" if profile.display_built_in else ""
    rows = [] if built_in else [("OLED VCC", "3V3"), ("OLED GND", "GND")]
    rows += [
        (f"OLED {_DISPLAY_WIRES[name]}{built_in}", f"GPIO {pin}")
        for name, pin in profile.section("display").items()
    ]
    rows += [
        (f"{name.upper()} button", f"GPIO {pin} and GND") for name, pin in profile.section("buttons").items()
    ]
    other_end = "3V3" if profile.buzzer_active_low else "GND"
    rows.append(("Buzzer, through 220 Ω", f"GPIO {profile.pins['buzzer.pin']} and {other_end}"))
    return rows


def pin_table(profile: Profile) -> str:
    return "| Part | Pin |\n|---|---|\n" + "".join(f"| {part} | {pin} |\n" for part, pin in pin_rows(profile))


def wiring_svg(profile: Profile) -> str:
    """The display on the left of the board; buttons and buzzer on the right."""
    wires = {}
    if not profile.display_built_in:
        wires = {"VCC": "3V3", "GND": "GND"}
        wires |= {_DISPLAY_WIRES[name]: f"GPIO {pin}" for name, pin in profile.section("display").items()}
    outputs = [*(profile.pins[f"buttons.{name}"] for name in BUTTONS), profile.pins["buzzer.pin"]]
    drawing = schemdraw.Drawing(canvas="svg", show=False, bgcolor="white", fontsize=13, margin=0.5)
    pitch, bottom = 1.3, -1.3 * len(outputs)

    def box(left: float, width: float, title: str) -> None:
        drawing.add(elements.Rect((left, 0), (left + width, bottom - 0.7)).at((0, 0)).theta(0))
        text(left + width / 2, 0.45, title, "center")

    def text(x: float, y: float, words: str, align: Literal["left", "center", "right"]) -> None:
        drawing.add(elements.Label().at((x, y - 0.1)).label(words, halign=align, ofst=0))

    box(0, 4.6, profile.chip.title + (" with OLED" if profile.display_built_in else ""))
    if wires:
        box(-5, 2.5, profile.driver.upper())
    for row, (panel_pin, board_pin) in enumerate(wires.items(), 1):
        drawing.add(elements.Line().endpoints((-2.5, -row * pitch), (0, -row * pitch)))
        text(-2.7, -row * pitch, panel_pin, "right")
        text(0.2, -row * pitch, board_pin, "left")
    for row, pin in enumerate(outputs, 1):
        text(4.4, -row * pitch, f"GPIO {pin}", "right")
    for row, name in enumerate(BUTTONS, 1):
        drawing.add(elements.Button().endpoints((4.6, -row * pitch), (10, -row * pitch)).label(name.upper()))
        drawing.add(elements.Dot())
    drawing.add(
        elements.Resistor().endpoints((4.6, bottom), (7.2, bottom)).label("220 Ω", loc="bottom", ofst=0.5)
    )
    buzzer_end = (9.2 if profile.buzzer_active_low else 10, bottom)
    drawing.add(
        elements.Crystal().endpoints((7.2, bottom), buzzer_end).label("piezo", loc="bottom", ofst=0.5)
    )
    drawing.add(elements.Vdd().label("3V3") if profile.buzzer_active_low else elements.Dot())
    drawing.add(elements.Line().endpoints((10, -pitch), (10, bottom - 0.4)))
    drawing.add(elements.Ground().label("GND", loc="right"))
    if profile.battery_ratio:
        text(
            2.3,
            bottom - 1.3,
            "The cell plugs into the board's socket.",
            "center",
        )
    # Not as a label, in which schemdraw would take $ for mathematics.
    opening, _, rest = drawing.get_imagedata("svg").decode().partition(">")
    return f"{opening}><title>{html.escape(profile.title)}</title>{rest}\n"


def wokwi_diagram(profile: Profile) -> str:
    """Wokwi has only the SSD1306, which stands in for every panel."""
    board, supply = _WOKWI_BOARDS[profile.chip.name]

    def part(kind: str, name: str, left: int, top: int, **attrs: str) -> dict[str, object]:
        return {"type": kind, "id": name, "top": top, "left": left, "attrs": attrs}

    parts = [
        part(board, "esp", 0, 0, firmwareOffset="0"),
        part("board-ssd1306", "oled", 220, -20),
        part("wokwi-buzzer", "buzzer", 380, -20),
    ]
    wires = [
        ("oled:VCC", supply, "red"),
        ("oled:GND", "GND.1", "black"),
        ("oled:SDA", profile.pins["display.sda"], "blue"),
        ("oled:SCL", profile.pins["display.scl"], "gold"),
        ("buzzer:2", profile.pins["buzzer.pin"], "orange"),
        ("buzzer:1", supply if profile.buzzer_active_low else "GND.1", "black"),
    ]
    for column, name in enumerate(("back", "minus", "go", "plus")):
        colour = "red" if name == "go" else "blue"
        parts.append(part("wokwi-pushbutton", name, 160 + 90 * column, 150, color=colour, label=name.upper()))
        wires += [
            (f"{name}:1.l", profile.pins[f"buttons.{name}"], "green"),
            (f"{name}:2.l", "GND.1", "black"),
        ]
    serial = _WOKWI_SERIAL_PINS.get(profile.chip.name, {})
    connections = [[end, f"esp:{serial.get(pin, pin)}", colour, []] for end, pin, colour in wires]
    if serial.keys().isdisjoint(profile.pins.values()):
        connections += [["esp:TX", "$serialMonitor:RX", "", []], ["esp:RX", "$serialMonitor:TX", "", []]]
    return (
        json.dumps({"version": 1, "editor": "wokwi", "parts": parts, "connections": connections}, indent=2)
        + "\n"
    )


def _breadboard_section(layout: Layout) -> str:
    return (
        "## On a breadboard\n\n"
        "The picture shows an ESP32-DevKitC. Other boards have their pins in another order, so follow the "
        "labels on yours.\nRead the OLED's labels too. If its GND and VCC are the other way round, move "
        "those two wires to match, or the OLED will be damaged.\n\n"
        f"![The parts and wires on a breadboard]({_BREADBOARD})\n\n"
        f"{parts_table(layout)}\n{wires_table(layout)}"
    )


def _battery_section(profile: Profile) -> str:
    enable = profile.pins.get("battery.enable")
    return (
        "## The battery\n\n"
        "The cell plugs into the board's battery socket. **Never wire it to a pin.** Check the plug's "
        "polarity first, and use only a cell with its own protection circuit.\n"
        f"GPIO {profile.pins['battery.pin']} measures the cell's voltage divided by {profile.battery_ratio:g}"
        + ("" if enable is None else f", and GPIO {enable} switches that divider on")
        + ". The divider is usually part of the board.\n"
    )


def _wokwi_section(board: str) -> str:
    return (
        "## In the Wokwi simulator\n\n"
        "[diagram.json](diagram.json) is the same circuit for Wokwi, and [wokwi.toml](wokwi.toml) tells "
        "Wokwi which program to run.\n"
        "The diagram uses Wokwi's own board for this chip and its SSD1306 display, and has no battery.\n"
        "To write the program, run this command in the folder of these files:\n\n"
        f"    tabletimer image --board {board} --out {_WOKWI_IMAGE}\n\n"
        'Then open the folder in VS Code with the Wokwi extension, press F1, and choose "Wokwi: Start '
        'Simulator".\nWhile it runs, `tabletimer flash --port rfc2217://localhost:4000` copies a changed '
        "program to it.\nThese files follow Wokwi's documentation, but they have not been run in Wokwi.\n"
    )


def drawings(profile: Profile) -> dict[str, str]:
    """One profile's page and what it shows, by file name."""
    shipped = profile.name in built_in_names() and load_profile(profile.name).pins == profile.pins
    board = profile.name if shipped else "YOUR-PROFILE.toml"
    title = re.sub(r"[\\`*_\[\]#|~$!]", r"\\\g<0>", html.escape(profile.title, quote=False))
    files = {
        "wiring.svg": wiring_svg(profile),
        "diagram.json": wokwi_diagram(profile),
        "wokwi.toml": _WOKWI_SETTINGS,
    }
    sections = [
        f"{_MARK}\n# {title}\n\n"
        "Connect the parts as this page shows. Then plug the board in, and put the program on it:\n\n"
        f"    make flash BOARD={board}\n",
        f"## The circuit\n\n![The circuit](wiring.svg)\n\n{pin_table(profile)}",
    ]
    if profile.battery_ratio:
        sections.append(_battery_section(profile))
    if fits_breadboard(profile):
        layout = lay_out(profile)
        files[_BREADBOARD] = f"{_MARK}\n{picture_svg(layout, profile.title)}"
        sections.append(_breadboard_section(layout))
    return {"README.md": "\n".join([*sections, _wokwi_section(board)]), **files}


def write_drawings(profile: Profile, folder: Path) -> list[Path]:
    """Returns the files that it wrote. A wokwi.toml that the user wrote is kept."""
    for path in (folder / "README.md", folder / _BREADBOARD):
        if _is_users_own(path):
            raise UserError(f"{path} is not one of these drawings, and would be lost; choose another folder")
    files = {folder / name: text for name, text in drawings(profile).items()}
    if _is_users_own(folder / "wokwi.toml"):
        del files[folder / "wokwi.toml"]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _BREADBOARD).unlink(missing_ok=True)  # it may show another profile, and this one may have none
    for path, text in files.items():
        path.write_text(text, "utf-8")
    return list(files)


def _is_users_own(path: Path) -> bool:
    return path.exists() and _NOTICE.encode() not in path.read_bytes().partition(b"\n")[0]
