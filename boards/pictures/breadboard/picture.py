"""Draws a layout as it lies on the table. Wires have the numbers that they have in the table of wires."""

from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, indent, tostring

from boards.pictures.breadboard import parts
from boards.pictures.breadboard.geometry import BOARD_BOTTOM, BOARD_TOP, FAR_PINS_Y, Point, routes
from boards.pictures.breadboard.layout import COLUMNS, RAIL, Hole, Layout, Wire
from boards.pictures.breadboard.shapes import INK, box, disc, element, line, pixels, text

_COLOURS = {
    "black": "#1b1d21",
    "red": "#e0282e",
    "yellow": "#f5cd1f",
    "blue": "#2878e0",
    "purple": "#9147c9",
    "green": "#23a447",
    "orange": "#f7861b",
    "grey": "#a3a9b1",
    "brown": "#8a5429",
}
_TABLE = "#f1eee7"
_MARGIN = 1.5
_KEY = ("A wire's number", "A wire's end, in a hole", "Holes that are joined")


def picture_svg(layout: Layout, title: str) -> str:
    paths = routes(layout.wires)
    used = [*layout.resistor, *(wire.end for wire in layout.wires)]
    left, width = -1 - _MARGIN, len(COLUMNS) + 3 + 2 * _MARGIN
    top = min(FAR_PINS_Y - 2, *(y for path in paths.values() for _, y in path)) - _MARGIN
    height = BOARD_BOTTOM + 4.4 + _MARGIN - top
    name = Element("title")
    name.text = title
    shapes = [
        name,
        element("rect", x=left, y=top, width=width, height=height, rx=0.8, fill=_TABLE),
        *parts.breadboard({hole.column for hole in used if hole.row != RAIL}),
        *_parts(layout),
        *(_wire(number, wire, paths[wire]) for number, wire in enumerate(layout.wires, 1)),
        *parts.devkit([path[0] for path in paths.values()]),
        *_key((0.5, FAR_PINS_Y - 1)),
    ]
    svg = element(
        "svg",
        shapes,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=pixels(left, top, width, height),
        width=width,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
        text_anchor="middle",
    )
    indent(svg, "")
    return tostring(svg, "unicode") + "\n"


def _parts(layout: Layout) -> Iterator[Element]:
    yield from parts.oled(layout.oled, layout.oled_size_mm)
    yield from _caption("OLED", layout.oled.values())
    for name, legs in layout.buttons.items():
        yield from parts.button(name, legs)
        yield from _caption(name.upper(), legs)
    yield from parts.resistor(layout.resistor)
    yield from _caption("220 Ω", layout.resistor, nudge=-1.4)
    yield from parts.buzzer(layout.buzzer)
    yield from _caption("Buzzer", layout.buzzer, nudge=1.4)


def _caption(name: str, legs: Collection[Hole], nudge: float = 0) -> Iterator[Element]:
    """Below the breadboard: the part's name, and the holes of its legs, row by row."""
    x = parts.centre_of(legs)[0] + nudge
    yield text((x, BOARD_BOTTOM + 1.7), name, 1.1, font_weight="bold")
    for place, row in enumerate(dict.fromkeys(leg.row for leg in legs)):
        holes = ", ".join(str(leg) for leg in legs if leg.row == row)
        yield text((x, BOARD_BOTTOM + 3.1 + 1.2 * place), holes, 0.95)


def _wire(number: int, wire: Wire, path: list[Point]) -> Element:
    colour = _COLOURS[wire.colour]
    # The pale edge shows which wire passes over the other where two cross.
    shapes = [line(path, _TABLE, 0.5), line(path, colour, 0.34)]
    if isinstance(wire.start, Hole):
        shapes.append(_plug(path[0], colour))
    else:
        x, y = path[0]
        shapes.append(box((x, y + (-1 if y == FAR_PINS_Y else 1)), 0.8, 1.6, "#454b54", rx=0.12))
    shapes += [_plug(path[-1], colour), *_badge(_badge_at(number, wire, path), str(number), colour)]
    return element("g", shapes, id=f"wire-{number}")


def _badge_at(number: int, wire: Wire, path: list[Point]) -> Point:
    if isinstance(wire.start, Hole):
        (left, above), (right, below) = path[len(path) // 2 - 1 : len(path) // 2 + 1]
        return (left + right) / 2, (above + below) / 2
    # At two heights, because the OLED's wires are too close for their numbers to stand side by side.
    return wire.end.column, BOARD_TOP - (0.9 if number % 2 else 2.2)


def _plug(at: Point, colour: str) -> Element:
    return box(at, 0.66, 0.66, colour, rx=0.12, stroke=INK, stroke_width=0.2)


def _badge(at: Point, number: str, colour: str) -> list[Element]:
    return [
        disc(at, 0.66, "white", stroke=colour, stroke_width=0.16),
        text(at, number, 0.78, font_weight="bold"),
    ]


def _key(at: Point) -> Iterator[Element]:
    x, y = at
    yield from _badge((x, y), "1", _COLOURS["red"])
    yield _plug((x, y + 2), _COLOURS["red"])
    yield box((x, y + 4), 0.8, 1.4, parts.JOINED, rx=0.4)
    for place, words in enumerate(_KEY):
        yield text((x + 1.3, y + 2 * place), words, 0.95, text_anchor="start")
