"""A bitmap font."""

from array import array


class Font:
    """`bitmap` is one picture of all the glyphs side by side: `extras`, then ASCII from the space on.

    Each of `widths` includes `gap` blank columns, and is 0 for a character that the font lacks.
    """

    def __init__(self, height: int, gap: int, extras: str, widths: bytes, bitmap: bytes) -> None:
        self.height = height
        self.gap = gap
        self.bitmap = memoryview(bitmap)
        self.starts = array("H", [0, 0])  # glyph 0 is empty, and stands for what is missing
        for width in widths:
            self.starts.append(self.starts[-1] + width)
        self._extras = extras

    def glyphs(self, text: str) -> memoryview:
        """By bytes, because taking a character out of a str searches every interned string."""
        found = bytearray(text.encode())
        shift = len(self._extras) + 1 - 32
        count = 0
        for byte in found:
            if byte < 0x80:
                found[count] = byte + shift
                count += 1
            elif byte >= 0xC0:
                found[count] = self._extras.find(text[count]) + 1
                count += 1
        return memoryview(found)[:count]
