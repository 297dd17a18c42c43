"""The larger icons. Each function becomes a constant of the same name in tabletimer.ui.icons.

Home shows the icon that is named after an activity, else the die.
"""

import math
from collections.abc import Callable

from PIL import Image

from host_sim.artwork.pen import Pen, arc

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
def gribouille(pen: Pen) -> None:
    pen.box(1, 0, 24, 32)
    pen.box(5, 5, 8, 2, 0)
    pen.box(8, 2, 2, 8, 0)
    for y, length in ((14.5, 15), (20.5, 12), (26.5, 9)):
        pen.stroke([(4.5 + x / 2, y + 1.3 * math.sin(x * 0.75)) for x in range(length * 2)], 1.4, 0)
    pen.stroke([(29, 8), (19, 24)], 9, 0)
    pen.stroke([(29, 8), (21, 21)], 5)
    pen.fill([(18.2, 21.8), (22, 24.2), (16.5, 28.5)])


@_icon(32, 32)
def pilule(pen: Pen) -> None:
    pen.stroke([(8.5, 23.5), (23.5, 8.5)], 17)
    pen.stroke([(16, 16), (23.5, 8.5)], 13, 0)
    pen.fill([(10, 10), (22, 22), (14, 28), (4, 18)])
    pen.stroke([(5, 22), (9.5, 17.5)], 1.8, 0)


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


def _face(pen: Pen) -> None:
    pen.dot(10, 10, 10)
    for x in (6, 12):
        pen.box(x, 5, 2, 4, 0)


@_icon(20, 20)
def smile(pen: Pen) -> None:
    _face(pen)
    pen.fill(arc(10, 11, 6, 6, 0, 180), 0)


@_icon(20, 20)
def frown(pen: Pen) -> None:
    _face(pen)
    pen.stroke(arc(10, 17, 5, 4, 205, 335), 2, 0)


@_icon(30, 14)
def wink(pen: Pen) -> None:
    pen.dot(7, 7, 6.5)
    pen.dot(8, 7, 3, 0)
    pen.stroke(arc(23, 4, 6, 5, 20, 160), 2)
    for x0, x1 in ((19.5, 18), (23, 23), (26.5, 28)):
        pen.stroke([(x0, 8.5), (x1, 12)], 1.5)


@_icon(24, 16)
def speech(pen: Pen) -> None:
    pen.stroke([(6, 6), (18, 6)], 12)
    pen.fill([(5, 10), (12, 10), (3, 16)])
    for x in (6, 11, 16):
        pen.box(x, 5, 2, 2, 0)


@_icon(97, 17)
def thermometer(pen: Pen) -> None:
    """ui.thermometer fills the tube: -12 is at column 21, and a point is 3 columns."""
    pen.dot(6.5, 10.5, 6.5)
    pen.stroke([(10, 10.5), (93.5, 10.5)], 7)
    pen.dot(6.5, 10.5, 5.4, 0)
    pen.stroke([(10, 10.5), (93.5, 10.5)], 5, 0)
    pen.dot(6.5, 10.5, 4.4)
    pen.box(9, 9, 4, 3)
    for health in range(-12, 12):
        tall = 3 if health % 4 == 0 else 1
        pen.box(21 + (health + 12) * 3, 14, 1, tall)
    for row, (x, width) in enumerate(((55, 2), (54, 7), (54, 7), (55, 5), (56, 3), (57, 1))):
        pen.box(x, row, width, 1)
    pen.box(58, 0, 2, 1)


@_icon(128, 8)
def track(pen: Pen) -> None:
    """ui.track places the pawns: a space is 7 columns. 15 and 16 are the slide, down towards 14."""
    pen.box(1, 2, 106, 5)
    for space in range(15):
        pen.box(space * 7 + 2, 3, 6, 3, 0)
    for space in (0, 5, 10):
        pen.box(space * 7 + 4, 4, 2, 1)
    pen.stroke([(107.5 + x, 3.5 + 2.5 * math.cos(x * math.pi / 12)) for x in range(13)], 2.2)
    for x in (114, 119):
        pen.box(x, 3, 1, 4)
    pen.box(122, 1, 6, 7)
    pen.box(123, 0, 4, 1)
    pen.box(126, 4, 1, 1, 0)
