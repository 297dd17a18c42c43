"""SVG elements, from positions in the picture's units."""

import math
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from boards.pictures.breadboard.geometry import Point

PIXELS = 20  # in a unit; browsers draw text badly at sizes under one pixel
INK = "#22272e"
_BEND = 0.9


def element(tag: str, children: Iterable[Element] = (), **attributes: str | float) -> Element:
    """Numbers are lengths in units. `stroke_width` stands for `stroke-width`."""
    made = Element(tag)
    for name, value in attributes.items():
        made.set(name.replace("_", "-"), value if isinstance(value, str) else pixels(value))
    made.extend(children)
    return made


def pixels(*lengths: float) -> str:
    return " ".join(f"{round(length * PIXELS, 1):g}" for length in lengths)


def box(centre: Point, width: float, height: float, fill: str, **style: str | float) -> Element:
    x, y = centre[0] - width / 2, centre[1] - height / 2
    return element("rect", (), x=x, y=y, width=width, height=height, fill=fill, **style)


def disc(centre: Point, radius: float, fill: str, **style: str | float) -> Element:
    return element("circle", (), cx=centre[0], cy=centre[1], r=radius, fill=fill, **style)


def text(centre: Point, words: str, size: float, fill: str = INK, **style: str | float) -> Element:
    made = element("text", (), x=centre[0], y=centre[1], dy=".35em", font_size=size, fill=fill, **style)
    made.text = words
    return made


def line(points: Sequence[Point], colour: str, width: float) -> Element:
    """With rounded corners."""
    steps = [f"M{pixels(*points[0])}"]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        steps.append(f"L{pixels(*_towards(corner, before))}Q{pixels(*corner, *_towards(corner, after))}")
    steps.append(f"L{pixels(*points[-1])}")
    return element("path", d="".join(steps), fill="none", stroke=colour, stroke_width=width)


def _towards(corner: Point, other: Point) -> Point:
    share = min(0.5, _BEND / math.dist(corner, other))
    return corner[0] + (other[0] - corner[0]) * share, corner[1] + (other[1] - corner[1]) * share
