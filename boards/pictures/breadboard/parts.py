"""What the breadboard, the DevKit and each part look like from above, all to one scale."""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from xml.etree.ElementTree import Element

from boards.pictures.breadboard.geometry import (
    BOARD_BOTTOM,
    BOARD_TOP,
    DEVKIT_LEFT,
    FAR_PINS_Y,
    MM,
    NEAR_PINS_Y,
    RAIL_COLUMNS,
    RAILS_Y,
    ROWS_Y,
    Point,
    hole_at,
    pin_at,
)
from boards.pictures.breadboard.layout import COLUMNS, DEVKIT_PINS, Hole
from boards.pictures.breadboard.shapes import box, disc, element, line, pixels, text

JOINED = "#b3e3b9"  # behind a strip of holes that is in use
_METAL, _GOLD, _PLASTIC, _PRINT = "#b9c0c8", "#e3b94f", "#2b2f36", "#6a7078"
_RED, _BLUE = "#d8333f", "#2f6fd0"
_ANTENNA = ((2, -2), (0.7, -2), (0.7, -1), (2, -1), (2, 0), (0.7, 0), (0.7, 1), (2, 1), (2, 2), (0.7, 2))
_BANDS_OF_220_OHMS = ("#d02b2b", "#d02b2b", "#6f4020", "#c9a227")


def centre_of(holes: Collection[Hole]) -> Point:
    xs, ys = zip(*map(hole_at, holes), strict=True)
    return fmean(xs), fmean(ys)


def breadboard(used_columns: Collection[int]) -> Iterator[Element]:
    x, y = fmean(COLUMNS), (BOARD_TOP + BOARD_BOTTOM) / 2
    width, height = len(COLUMNS) + 3, BOARD_BOTTOM - BOARD_TOP
    yield box((x, y + 0.25), width, height, "#d5d2ca", rx=0.6)
    yield box((x, y), width, height, "#fbfaf6", rx=0.6, stroke="#c9c6bd", stroke_width=0.06)
    yield box((x, y), width, 1, "#e4e1d8")
    for column in sorted(used_columns):
        yield box((column, ROWS_Y["h"]), 0.8, 4.8, JOINED, rx=0.4)
    for red_y, blue_y in RAILS_Y:
        yield _holes(RAIL_COLUMNS, (red_y, blue_y))
        for sign, colour, line_y in (("+", _RED, red_y - 0.7), ("−", _BLUE, blue_y + 0.7)):
            yield box((x, line_y), len(COLUMNS) - 2, 0.14, colour)
            yield from (text((end, line_y), sign, 1.1, colour) for end in (0.3, len(COLUMNS) + 0.7))
    yield _holes(COLUMNS, ROWS_Y.values())
    for row, row_y in ROWS_Y.items():
        yield from (text((end, row_y), row, 0.8, _PRINT) for end in (0.1, len(COLUMNS) + 0.9))
    for column in (1, *COLUMNS[4::5]):
        yield text((column, ROWS_Y["a"] + 1), str(column), 0.75, _PRINT)
        if all(abs(column - used) > 1 for used in used_columns):  # else a wire would hide half of it
            yield text((column, ROWS_Y["j"] - 1), str(column), 0.75, _PRINT)


def _holes(columns: Sequence[int], rows_y: Collection[float]) -> Element:
    """Each is a short, thick stroke of one path, which keeps the file small."""
    strokes = (f"M{pixels(x - 0.2, y)}h{pixels(0.4)}" for y in rows_y for x in columns)
    return element("path", d="".join(strokes), stroke="#8b8d90", stroke_width=0.4)


def devkit(wired_pins: Collection[Point]) -> Iterator[Element]:
    length, y = 55 * MM + 0.7, (NEAR_PINS_Y + FAR_PINS_Y) / 2
    right = DEVKIT_LEFT + length
    yield box((right + 8, y), 10, 1.2, "#59606a", rx=0.6)
    yield box((right + 3.2, y), 4.6, 3.8, _PLASTIC, rx=0.7)
    yield text((right + 3.2, y), "USB", 1, "white")
    yield box((DEVKIT_LEFT + length / 2, y), length, 28 * MM, "#1c2128", rx=0.4)
    yield box((right - 0.5, y), 2.8, 2.8, _METAL, rx=0.2)
    yield box((right - 5.5, y), 2, 2, "#3d434c", rx=0.1)
    for side in (-1, 1):
        yield box((right - 1.1, y + side * 2.15), 1.3, 0.9, _METAL, rx=0.15)
        yield disc((right - 1.1, y + side * 2.15), 0.32, _PLASTIC)
    antenna = [(DEVKIT_LEFT + x, y + down) for x, down in _ANTENNA]
    yield line(antenna, _GOLD, 0.14)
    yield box((DEVKIT_LEFT + 6.4, y), 7, 5.2, "#d3d8de", rx=0.25)
    yield text((DEVKIT_LEFT + 6.4, y - 0.7), "ESP32", 1.3, font_weight="bold")
    yield text((DEVKIT_LEFT + 6.4, y + 0.9), "DevKitC", 1)
    for index, label in enumerate(DEVKIT_PINS):
        yield _pin(pin_at(index), label, pin_at(index) in wired_pins)


def _pin(at: Point, label: str, wired: bool) -> Element:
    label_at = at[0], at[1] + (1.35 if at[1] == FAR_PINS_Y else -1.35)
    upright = f"rotate(-90 {pixels(*label_at)})"
    shapes = [disc(at, 0.3, _GOLD if wired else _METAL)]
    if wired:
        shapes.append(box(label_at, 0.9, 1.9, "white", rx=0.2))
        shapes.append(text(label_at, label, 0.72, transform=upright, font_weight="bold"))
    else:
        shapes.append(text(label_at, label, 0.66, "#aab2bc", transform=upright))
    return element("g", shapes, **{"class": "pin"})


def oled(pins: dict[str, Hole], size_mm: tuple[float, float]) -> Iterator[Element]:
    x, pins_y = centre_of(pins.values())
    width, height = size_mm[0] * MM, size_mm[1] * MM
    y = pins_y - 0.7 + height / 2
    yield box((x, y), width, height, "#1d5aa8", rx=0.4)
    for across in (-1, 1):
        for down in (-1, 1):
            yield disc((x + across * (width / 2 - 0.8), y + down * (height / 2 - 0.8)), 0.42, "#e9edf2")
    yield box((x, y + 0.8), width - 0.4, height - 4.8, "#0b0d10", rx=0.15)
    yield text((x, y + 0.7), "0:30", 3, "#bfe9ff", font_weight="bold")
    for label, hole in pins.items():
        at = hole.column, pins_y + 1.4
        yield disc(hole_at(hole), 0.3, _GOLD)
        yield text(at, label, 0.7, "white", transform=f"rotate(-90 {pixels(*at)})", font_weight="bold")


def button(name: str, legs: Sequence[Hole]) -> Iterator[Element]:
    centre = centre_of(legs)
    yield from (box(hole_at(leg), 0.5, 0.9, "#7f8790", rx=0.12) for leg in legs)
    yield box(centre, 11.5 * MM, 11.5 * MM, _PLASTIC, rx=0.35)
    yield disc(centre, 2, _RED if name == "go" else _BLUE, stroke="#ffffff55", stroke_width=0.12)
    yield text(centre, name.upper(), 1.4 if name == "go" else 0.9, "white", font_weight="bold")


def resistor(legs: Sequence[Hole]) -> Iterator[Element]:
    x, y = centre_of(legs)
    yield line([hole_at(leg) for leg in legs], "#7f8790", 0.18)
    yield from (disc(hole_at(leg), 0.26, "#59606a") for leg in legs)
    yield box((x, y), 2.6, 0.95, "#e6cb9c", rx=0.4, stroke="#b39a6c", stroke_width=0.05)
    for offset, colour in zip((-0.75, -0.3, 0.15, 0.8), _BANDS_OF_220_OHMS, strict=True):
        yield box((x + offset, y), 0.24, 0.95, colour)


def buzzer(legs: Sequence[Hole]) -> Iterator[Element]:
    """Its legs are underneath, so rings show where they are."""
    centre = centre_of(legs)
    yield disc(centre, 6 * MM, _PLASTIC)
    yield disc(centre, 0.45, "black", stroke="#59606a", stroke_width=0.08)
    yield from (disc(hole_at(leg), 0.28, "none", stroke=_GOLD, stroke_width=0.14) for leg in legs)
    yield text((legs[0].column + 0.4, centre[1] - 1.1), "+", 1.2, "white", font_weight="bold")
