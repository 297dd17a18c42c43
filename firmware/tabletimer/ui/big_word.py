"""One letter or word, as large as fits between the header and the hint."""

from tabletimer.ui.canvas import CENTRE, WIDTH, Canvas, wrapped
from tabletimer.ui.fonts import BOLD, SMALL, TEXT, Font, largest
from tabletimer.ui.widgets import BODY_MIDDLE


def draw_big_word(canvas: Canvas, text: str) -> None:
    """Two or three times its usual size. A text that is too long for that is wrapped."""
    if canvas.abandoned:
        return
    font = largest((BOLD, TEXT), text, WIDTH // 2)
    width = font.measure(text)
    if width > WIDTH // 2 or "|" in text:
        for font in (BOLD, TEXT, SMALL):
            lines = wrapped(font, text, WIDTH)
            if len(lines) * (font.height + 1) <= 40 and max(map(font.measure, lines)) <= WIDTH:
                break
        canvas.write_lines(font, text, WIDTH // 2, BODY_MIDDLE, CENTRE)
        return
    strokes = _strokes(font, text)
    if strokes:
        top, bottom = min([stroke[1] for stroke in strokes]), max([stroke[2] for stroke in strokes])
        scale = min(3, WIDTH // width, 39 // (bottom - top))
        left, y = (WIDTH - width * scale) // 2, BODY_MIDDLE - (top + bottom) * scale // 2
        for x, start, end in strokes:
            canvas.rect(left + x * scale, y + start * scale, scale, (end - start) * scale, 1, True)


def _strokes(font: Font, text: str) -> list[tuple[int, int, int]]:
    """Each upright run of lit pixels: its column, its first row, and the row after its last."""
    strokes, x = [], 0
    bitmap, starts = font.bitmap(), font.starts
    for glyph in font.glyphs(text):
        for column in range(starts[glyph], starts[glyph + 1]):
            bits, row = bitmap[column] | bitmap[column + starts[-1]] << 8, 0
            while bits:
                start = row
                while bits & 1:
                    bits >>= 1
                    row += 1
                if row > start:
                    strokes.append((x, start, row))
                bits >>= 1
                row += 1
            x += 1
    return strokes
