"""Writes every glyph that the build can choose from, and the kit's pictures."""

import string
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from boards.build.fonts import write_glyphs
from boards.pictures.artwork.digits import draw_digits
from boards.pictures.artwork.icons import ICONS

UI = Path(__file__).parents[3] / "firmware" / "tabletimer" / "ui"
# Where Debian's xfonts-base and xfonts-terminus put their files.
X11_FONTS = Path("/usr/share/fonts/X11/misc")
# Name: file, height, width of a space.
TEXT_FONTS = {
    "small": ("5x8", 8, 1),
    "text": ("ter-u12n_unicode", 12, 3),
    "bold": ("ter-u14b_unicode", 14, 3),
}
# Name: characters, width, height, stroke, gap.
DIGIT_FONTS = {
    "medium": ("+-.:" + string.digits, 11, 16, 3, 2),
    "tall": ("+-.:h" + string.digits, 12, 32, 3, 2),
    "big": ("?-:" + string.digits, 24, 36, 6, 3),
}
# Latin, Greek and Cyrillic; then punctuation, currencies, arrows, shapes and card suits.
RANGES = ((0x20, 0x7E), (0xA1, 0x24F), (0x370, 0x4FF), (0x1E00, 0x1EFF), (0x2010, 0x2027), (0x2030, 0x266F))
PICTURES = ("WARNING", "TROPHY")  # any other is the icon of an activity
_IN_NO_FONT = "\uf8ff"


def pixel_art() -> dict[tuple[str, str], tuple[int, Image.Image]]:
    """The blocks of pixels.txt by font and character, each with its top row."""
    blocks = {}
    for block in Path(__file__).with_name("pixels.txt").read_text("utf-8").split("\n\n")[1:]:
        title, *rows = block.splitlines()
        font, char, top = title.split()
        image = Image.new("1", (len(rows[0]), len(rows)))
        image.putdata([255 * (cell == "#") for cell in "".join(rows)])
        blocks[font, char] = (int(top), image)
    return blocks


def text_glyphs(name: str) -> dict[str, Image.Image]:
    """Trimmed to their ink, which makes the font proportional; digits keep one width."""
    file, height, space = TEXT_FONTS[name]
    font = ImageFont.truetype(X11_FONTS / f"{file}.pcf.gz", height, layout_engine=ImageFont.Layout.BASIC)
    art = pixel_art()
    symbols = {char for _, char in art if not char.isascii()}

    def cell(char: str) -> Image.Image:
        image = Image.new("1", (16, height))
        ImageDraw.Draw(image).text((0, 0), char, font=font, fill=1)
        return image

    glyphs, missing = {}, cell(_IN_NO_FONT)
    for char in (chr(code) for first, last in RANGES for code in range(first, last + 1)):
        if char.isascii() or (char not in symbols and cell(char) != missing):
            left, _, right, _ = cell("8" if char in string.digits else char).getbbox() or (0, 0, space, 0)
            glyphs[char] = cell(char).crop((left, 0, right, height))
    for (kind, char), (top, image) in art.items():
        if kind == name:
            glyphs[char] = image.crop((0, -top, image.width, height - top))
    return glyphs


def write_fonts() -> None:
    for name in TEXT_FONTS:
        write_glyphs(UI / "glyphs" / f"{name}.txt", text_glyphs(name), 1)
    for name, (chars, width, height, stroke, gap) in DIGIT_FONTS.items():
        write_glyphs(UI / "glyphs" / f"{name}.txt", draw_digits(chars, width, height, stroke), gap)


def write_icons() -> None:
    for name, draw in ICONS.items():
        draw().save(UI / ("pictures" if name in PICTURES else "icons") / f"{name.lower()}.png", optimize=True)


def main() -> None:
    if not all((X11_FONTS / f"{file}.pcf.gz").exists() for file, _, _ in TEXT_FONTS.values()):
        sys.exit(f"Fonts are missing from {X11_FONTS}: install xfonts-base and xfonts-terminus.")
    write_fonts()
    write_icons()


if __name__ == "__main__":
    main()
