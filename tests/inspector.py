"""Finds text on the panel that is clipped, overlaps something or lacks a glyph."""

from host_sim.virtual.framebuf import MONO_VLSB, FrameBuffer
from tests.helpers import loaded

MARGIN = 16
WIDE, HIGH = 128 + 2 * 64, 64 + 2 * MARGIN


def pixel_bits(frame):
    """A picture as one integer, a bit for each pixel."""
    return int.from_bytes(frame, "little")


def lit_pixels(frame, width):
    return {
        (at % width, at // width * 8 + bit)
        for at, byte in enumerate(frame)
        if byte
        for bit in range(8)
        if byte >> bit & 1
    }


def as_bits(pixels):
    return sum(1 << (y // 8 * 128 + x) * 8 + y % 8 for x, y in pixels if 0 <= x < 128 and 0 <= y < 64)


class Inspector:
    """Stands between the screens and the canvas, and draws each text again where nothing can clip it."""

    def __init__(self, board):
        self.canvas = canvas = board.evaluate("app.canvas")
        self.faults, self.keys, self.texts = set(), set(), []
        self._write, self._get = canvas.write, canvas.strings.get
        self._fill = canvas.fill
        canvas.write, canvas.strings.get, canvas.fill = self.write, self.get, self.fill
        board.evaluate("app").on_contact = lambda: None  # every picture is to be drawn whole
        canvas.shade = lambda *area: None  # it stripes the paused digits on purpose
        self._ink_cache = {}
        self._small = board.evaluate(f"{loaded('ui.fonts')}.SMALL")

    def get(self, key):
        game = self.canvas.strings.game
        self.keys |= {key, key.removeprefix(game + ".")}
        return self._get(key)

    def fill(self, colour):
        """A new picture begins, so the last one is whole: did anything paint over its text?"""
        lit = pixel_bits(self.canvas.frame)
        for text, bits, halo, ink in self.texts:
            if bits & ~lit or halo & lit if ink else bits & lit:
                self.faults.add(f"something overlaps or touches {text!r}")
        self.texts = []
        self.measure_hint(self.canvas.hint)
        self._fill(colour)

    def measure_hint(self, hint):
        """Also the lines whose turn has not come."""
        self.faults |= {
            f"{line!r} is too wide for a hint" for line in hint.split("|") if self._small.measure(line) > 119
        }

    def write(self, font, text, x, y, align=0, ink=1):
        key = (id(font), text, x, y, align)
        if key not in self._ink_cache:
            self._ink_cache[key] = self._inspect(font, text, x, y, align)
        bits, halo = self._ink_cache[key]
        lit = pixel_bits(self.canvas.frame)
        if bits & (lit if ink else ~lit):
            self.faults.add(f"{text!r} is drawn over something, or off its light ground")
        self.texts.append((text, bits, halo, ink))
        self._write(font, text, x, y, align, ink)

    def _inspect(self, font, text, x, y, align):
        """Returns its pixels, and those just left and right of them."""
        frame = bytearray(WIDE * HIGH // 8)
        self.canvas.blit = FrameBuffer(frame, WIDE, HIGH, MONO_VLSB).blit
        self._write(font, text, x + 64, y + MARGIN, align)
        del self.canvas.blit
        pixels = {(px - 64, py - MARGIN) for px, py in lit_pixels(frame, WIDE)}
        if any(font.starts[glyph] == font.starts[glyph + 1] for glyph in font.glyphs(text)):
            self.faults.add(f"a glyph is missing from {text!r}")
        if any(not (0 <= px < 128 and 0 <= py < 64) for px, py in pixels):
            self.faults.add(f"{text!r} is clipped")
        if len({py < 16 for _, py in pixels}) > 1:
            self.faults.add(f"{text!r} straddles the header")
        return as_bits(pixels), as_bits({(px + dx, py) for px, py in pixels for dx in (-1, 1)} - pixels)
