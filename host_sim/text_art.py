"""The panel's pixels as text."""

from PIL import Image

_HALF_BLOCKS = " ▀▄█"
# The bit of each dot of a braille cell, by row and column.
_BRAILLE_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def _rows(image: Image.Image) -> list[list[int]]:
    data = image.convert("L").tobytes()
    return [[pixel & 1 for pixel in data[at : at + image.width]] for at in range(0, len(data), image.width)]


def half_blocks(image: Image.Image) -> list[str]:
    """A character for each 1x2 pixels."""
    rows = _rows(image)
    return [
        "".join(_HALF_BLOCKS[upper + 2 * lower] for upper, lower in zip(rows[y], rows[y + 1], strict=True))
        for y in range(0, len(rows), 2)
    ]


def braille(image: Image.Image) -> list[str]:
    """A character for each 2x4 pixels, for terminals of ordinary size."""
    rows = _rows(image)

    def cell(x: int, y: int) -> str:
        dots = sum(
            bit * rows[y + dy][x + dx] for dy, bits in enumerate(_BRAILLE_BITS) for dx, bit in enumerate(bits)
        )
        return chr(0x2800 + dots)

    return ["".join(cell(x, y) for x in range(0, image.width, 2)) for y in range(0, image.height, 4)]


def framed(image: Image.Image, compact: bool = False) -> str:
    lines = braille(image) if compact else half_blocks(image)
    edge = "─" * len(lines[0])
    return "\n".join([f"┌{edge}┐", *(f"│{line}│" for line in lines), f"└{edge}┘"])
