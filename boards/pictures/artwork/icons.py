"""The kit's pictures. Each function becomes a PNG of the same name.

Home shows the die for a game that has no icon.
"""

import math
from collections.abc import Callable

from PIL import Image

from boards.pictures.artwork.pen import Pen, arc

ICONS: dict[str, Callable[[], Image.Image]] = {}


def _icon(width: int, height: int) -> Callable[[Callable[[Pen], None]], None]:
    def register(paint: Callable[[Pen], None]) -> None:
        def draw() -> Image.Image:
            pen = Pen(width, height)
            paint(pen)
            return pen.finish()

        ICONS[paint.__name__.upper()] = draw

    return register


@_icon(32, 32)
def timer(pen: Pen) -> None:
    for y in (0, 29):
        pen.box(4, y, 24, 3)
    for side in (-1, 1):
        pen.stroke([(16 + side * x, y) for x, y in ((9, 3), (9, 8), (2, 16), (9, 24), (9, 29))], 2)
    pen.fill([(10, 8), (22, 8), (16, 15)])
    pen.fill([(9, 28), (23, 28), (16, 21)])


@_icon(32, 32)
def settings(pen: Pen) -> None:
    for tooth in range(8):
        corners = ((10, -19), (16, -11), (16, 11), (10, 19))
        angles = [(radius, math.radians(tooth * 45 + offset)) for radius, offset in corners]
        pen.fill([(16 + r * math.cos(angle), 16 + r * math.sin(angle)) for r, angle in angles])
    pen.dot(16, 16, 11.8)
    pen.dot(16, 16, 5.3, 0)


@_icon(32, 32)
def die(pen: Pen) -> None:
    pen.stroke([(6, 6), (26, 6), (26, 26), (6, 26), (6, 6)], 8)
    pen.box(6, 6, 20, 20)
    for x, y in ((9, 9), (23, 9), (16, 16), (9, 23), (23, 23)):
        pen.dot(x, y, 3, 0)


@_icon(32, 32)
def trophy(pen: Pen) -> None:
    pen.fill([(7, 0), (25, 0), *arc(16, 8, 9, 12, 0, 180)])
    pen.stroke([(7, 4), *arc(9, 4, 7.5, 11, 180, 90)], 2)
    pen.stroke([(25, 4), *arc(23, 4, 7.5, 11, 0, 90)], 2)
    pen.box(14, 19, 4, 7)
    pen.box(11, 25, 10, 3)
    pen.box(8, 28, 16, 4)
    pen.box(10, 3, 2, 8, 0)


@_icon(32, 32)
def warning(pen: Pen) -> None:
    corners = [(16.0, 3.0), (30.0, 28.0), (2.0, 28.0), (16.0, 3.0)]
    pen.fill(corners)
    pen.stroke(corners, 4)
    pen.stroke([(16, 11), (16, 19)], 4, 0)
    pen.dot(16, 25, 2.2, 0)
