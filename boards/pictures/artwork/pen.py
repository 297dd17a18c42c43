"""Smooth shapes on a one-bit grid: drawn large, then reduced."""

import itertools
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

Point = tuple[float, float]
_SCALE = 8


def arc(x: float, y: float, rx: float, ry: float, start: float = 0, end: float = 360) -> list[Point]:
    """Degrees run clockwise from three o'clock."""
    angles = [math.radians(start + (end - start) * step / 48) for step in range(49)]
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


class Pen:
    def __init__(self, width: int, height: int) -> None:
        self._size = (width, height)
        self._image = Image.new("L", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._image)

    def fill(self, points: Sequence[Point], ink: int = 1) -> None:
        self._draw.polygon([(x * _SCALE - 0.5, y * _SCALE - 0.5) for x, y in points], fill=255 * ink)

    def box(self, x: float, y: float, width: float, height: float, ink: int = 1) -> None:
        self.fill([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], ink)

    def dot(self, x: float, y: float, radius: float, ink: int = 1) -> None:
        self.fill(arc(x, y, radius, radius), ink)

    def stroke(self, points: Sequence[Point], thickness: float, ink: int = 1) -> None:
        """With round ends and corners."""
        for (x0, y0), (x1, y1) in itertools.pairwise(points):
            steps = int(math.hypot(x1 - x0, y1 - y0) * 4) + 1
            for step in range(steps + 1):
                self.dot(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps, thickness / 2, ink)

    def finish(self) -> Image.Image:
        reduced = self._image.resize(self._size, Image.Resampling.BOX)
        return reduced.point(lambda value: 255 if value > 140 else 0).convert("1")
