"""The 128x64 picture being drawn, with text in the chosen language."""

from framebuf import MONO_VLSB, FrameBuffer

from tabletimer.ui.strings import Strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from tabletimer.ui.assets import Picture
    from tabletimer.ui.fonts import Font

WIDTH = 128
HEIGHT = 64
# Two-colour panels change colour below the header, so nothing straddles this row.
BODY_TOP = 16
HINTS_TOP = 56

# How many halves of a thing's width lie left of its x.
LEFT = 0
CENTRE = 1
RIGHT = 2


def wrapped(font: "Font", text: str, width: int) -> list[str]:
    """The text's lines: a new one at each `|`, and at a space where `width` px are full."""
    lines = []
    for line in text.split("|"):
        if font.measure(line) > width:
            words: list[str] = []
            for word in line.split():
                if words and word in "!?:;":  # French has a space before these
                    word = words.pop() + " " + word
                words.append(word)
            line = ""
            for word in words:
                if line and font.measure(line + word) > width:
                    lines.append(line[:-1])
                    line = ""
                line += word + " "
            line = line[:-1]
        lines.append(line)
    return lines


class Canvas(FrameBuffer):
    def __init__(self) -> None:
        self.frame = bytearray(WIDTH * HEIGHT // 8)
        super().__init__(self.frame, WIDTH, HEIGHT, MONO_VLSB)
        self._swap_colours = FrameBuffer(bytearray((1, 0)), 2, 1, MONO_VLSB)
        self._glyph: list[object] = [None, 0, 0, MONO_VLSB, 0]  # a Picture, reused
        self.strings = Strings()
        self.hint = ""  # the first that is given for this picture
        self.abandoned = False  # it will be drawn again, so the text, which is most of the work, is left out

    def say(self, key: str, *values: object) -> str:
        strings = self.strings
        text = strings.get(key)
        if not text:  # a play may want one of the menus' texts after all
            strings.use(strings.language, strings.game)
            text = strings.get(key)
        if not text:
            raise KeyError(key)
        return text.format(*values) if values else text

    def say_count(self, key: str, count: int) -> str:
        """KEY.one for a count that the language takes as singular, else KEY. A {} takes the count."""
        return self.say(key + ".one" if str(abs(count)) in self.say("singular").split() else key, count)

    def picture(self, name: str) -> "Picture":
        """NAME.png of the game on screen, or of the kit."""
        return self.strings.picture(name)

    def write(self, font: "Font", text: str, x: int, y: int, align: int = LEFT, ink: int = 1) -> None:
        if self.abandoned or not text:
            return
        glyphs, starts, bitmap = font.glyphs(text), font.starts, font.bitmap()
        if align:
            x -= font.width(glyphs) * align // 2
        picture = self._glyph
        picture[2], picture[4] = font.height, starts[-1]
        key, palette = (0, None) if ink else (1, self._swap_colours)
        blit, space = self.blit, font.space
        for glyph in glyphs:
            start = starts[glyph]
            picture[1] = width = starts[glyph + 1] - start
            if width and glyph != space:
                picture[0] = bitmap[start:]
                blit(picture, x, y, key, palette)  # type: ignore[arg-type]
            x += width

    def write_lines(
        self, font: "Font", text: str, x: int, middle: int, align: int = LEFT, width: int = 0
    ) -> None:
        """Centred on the row `middle`, and wrapped at `width` px, or else at the display's edge."""
        if self.abandoned:
            return
        lines = wrapped(font, text, width or (WIDTH - x, 2 * min(x, WIDTH - x), x)[align])
        pitch = font.height + 1
        top = middle - (len(lines) * pitch - 1) // 2
        for index, line in enumerate(lines):
            self.write(font, line, x, top + index * pitch, align)

    def stamp(self, picture: "Picture", x: int, y: int) -> None:
        self.blit(picture, x, y, 0)  # type: ignore[arg-type]

    def shade(self, x: int, y: int, width: int, height: int) -> None:
        """Grey out an area by clearing every third row."""
        for row in range(y + 2, y + height, 3):
            self.hline(x, row, width, 0)

    # FrameBuffer is written in C, and refuses an argument that is passed by name. These take both kinds.

    def pixel(self, x: int, y: int, c: int | None = None) -> int | None:  # type: ignore[override]
        return super().pixel(x, y) if c is None else super().pixel(x, y, c)

    def hline(self, x: int, y: int, w: int, c: int) -> None:
        super().hline(x, y, w, c)

    def vline(self, x: int, y: int, h: int, c: int) -> None:
        super().vline(x, y, h, c)

    def line(self, x1: int, y1: int, x2: int, y2: int, c: int) -> None:
        super().line(x1, y1, x2, y2, c)

    def rect(self, x: int, y: int, w: int, h: int, c: int, f: int = False) -> None:
        super().rect(x, y, w, h, c, f)

    def fill_rect(self, x: int, y: int, w: int, h: int, c: int) -> None:
        super().rect(x, y, w, h, c, True)

    def ellipse(
        self, x: int, y: int, xr: int, yr: int, c: int, f: int = False, m: int | None = 0b1111
    ) -> None:
        super().ellipse(x, y, xr, yr, c, f, m)

    def poly(self, x: int, y: int, coords: "array[int]", c: int, f: int = False) -> None:
        super().poly(x, y, coords, c, f)
