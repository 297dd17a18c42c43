"""The bitmap fonts, which the build cuts to the letters in use. See FONTS_LICENSE."""

from array import array

from tabletimer.ui import assets


class Font:
    """Its bitmap is all the glyphs side by side: the letters beyond ASCII, then ASCII from the space on.

    A glyph runs from its entry in `starts` to the next, and includes `gap` blank columns. Glyph 0 is empty,
    and stands for what is missing.
    """

    def __init__(self, name: str, fonts: assets.Table) -> None:
        header = fonts.get(name)
        self.height, self.gap, self.starts = header[0], header[1], array("H", header[2:])
        self._name = name
        self._bitmap: memoryview | None = None
        self._extras = fonts.get(name + "+").decode()
        self.space = len(self._extras) + 1  # its glyph

    def bitmap(self) -> memoryview:
        """It is read when it is first needed, so that the first picture waits only for its own fonts."""
        if not self._bitmap:
            self._bitmap = memoryview(assets.read("bitmaps/" + self._name))
        return self._bitmap

    def forget_bitmap(self) -> None:
        self._bitmap = None

    def glyphs(self, text: str) -> memoryview:
        """By bytes, because taking a character out of a str searches every interned string."""
        found = bytearray(text.encode())
        shift = self.space - 32
        end = len(self.starts) - 1 - shift
        count = 0
        for byte in found:
            if 32 <= byte < end:
                found[count] = byte + shift
            elif 0x80 <= byte < 0xC0:
                continue  # the rest of a letter beyond ASCII
            else:
                found[count] = self._extras.find(text[count]) + 1
            count += 1
        return memoryview(found)[:count]

    def width(self, glyphs: memoryview) -> int:
        width, starts = -self.gap, self.starts
        for glyph in glyphs:
            width += starts[glyph + 1] - starts[glyph]
        return width

    def measure(self, text: str) -> int:
        return self.width(self.glyphs(text))


def largest(fonts: "tuple[Font, ...]", text: str, width: int) -> Font:
    """The first in which the text fits, or else the last."""
    for font in fonts:
        if font.measure(text) <= width:
            break
    return font


def _read_fonts() -> list[Font]:
    fonts = assets.Table("fonts")
    return [Font(name, fonts) for name in ("small", "text", "bold", "medium", "tall", "big")]


SMALL, TEXT, BOLD, MEDIUM, TALL, BIG = _read_fonts()  # the last three have only digits and a few signs


def read_bitmaps() -> None:
    """Soon after the boot, so that no later picture waits for one, and while the heap has large blocks.

    Few games use TALL, so each of those reads it for itself.
    """
    for font in (SMALL, TEXT, BOLD, MEDIUM, BIG):
        font.bitmap()
