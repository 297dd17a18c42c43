"""The big digits, as pen strokes in a unit square. Bitmap fonts of this height have far smaller ink."""

from PIL import Image

from boards.pictures.artwork.pen import Pen, Point, arc

_SIX = [arc(0.5, 0.69, 0.5, 0.31), [(0, 0.69), *arc(0.68, 0.55, 0.68, 0.55, 180, 280)]]
_STROKES: dict[str, list[list[Point]]] = {
    "0": [[*arc(0.5, 0.32, 0.5, 0.32, 180, 360), *arc(0.5, 0.68, 0.5, 0.32, 0, 180), (0, 0.32)]],
    "1": [[(0.12, 0.2), (0.55, 0), (0.55, 1)], [(0.12, 1), (0.95, 1)]],
    "2": [[*arc(0.5, 0.27, 0.48, 0.27, 192, 395), (0.02, 1), (1, 1)]],
    "3": [arc(0.48, 0.24, 0.46, 0.24, 205, 450), [(0.42, 0.48), *arc(0.49, 0.74, 0.51, 0.26, 270, 520)]],
    "4": [[(0.3, 0), (0, 0.7), (1, 0.7)], [(0.76, 0.3), (0.76, 1)]],
    "5": [[(0.9, 0), (0.14, 0), (0.08, 0.46), *arc(0.48, 0.69, 0.52, 0.31, 230, 512)]],
    "6": _SIX,
    "7": [[(0, 0), (1, 0), (0.35, 1)]],
    "8": [arc(0.5, 0.235, 0.44, 0.235), arc(0.5, 0.735, 0.5, 0.265)],
    "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in _SIX],
    "?": [[*arc(0.5, 0.23, 0.47, 0.23, 190, 420), (0.5, 0.55), (0.5, 0.66)], [(0.5, 0.99), (0.5, 1)]],
    "-": [[(0, 0.52), (1, 0.52)]],
    "+": [[(0, 0.52), (1, 0.52)], [(0.5, 0.27), (0.5, 0.77)]],
    ".": [[(0.5, 0.98), (0.5, 1)]],
    "h": [[(0, 0.2), (0, 1)], [*arc(0.5, 0.68, 0.5, 0.16, 180, 360), (1, 1)]],
    ":": [[(0.5, 0.27), (0.5, 0.29)], [(0.5, 0.75), (0.5, 0.77)]],
}


def draw_digits(chars: str, width: int, height: int, thickness: int) -> dict[str, Image.Image]:
    """Digits share one width, so that a changing time does not jitter."""
    glyphs = {}
    for char in chars:
        across = {":": thickness, ".": thickness, "-": width * 2 // 3, "h": width * 3 // 4}.get(char, width)
        pen = Pen(across, height)
        for stroke in _STROKES[char]:
            scaled = [
                (thickness / 2 + x * (across - thickness), thickness / 2 + y * (height - thickness))
                for x, y in stroke
            ]
            pen.stroke(scaled, thickness)
        glyphs[char] = pen.finish()
    return glyphs
