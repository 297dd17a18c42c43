"""Cuts the fonts to the characters in use, and writes fonts and icons as firmware modules."""

import string
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from host_sim.artwork.digits import draw_digits
from host_sim.artwork.icons import ICONS

UI = Path(__file__).parents[2] / "firmware" / "tabletimer" / "ui"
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
    "medium": (string.digits, 11, 16, 3, 2),
    "big": ("?-:" + string.digits, 24, 36, 6, 3),
    "wide": (string.digits, 31, 36, 7, 4),
}
ALWAYS = " !%'()+,-./:?" + string.digits + string.ascii_letters
# In a module of their own, which is not loaded beside Dr Gribouille, the larger game.
PILULE_ICONS = {"PAWN", "TRACK", "TROPHY"}
HEADER = '"""Written by `make artwork`: do not edit."""\n\n'


def pixel_art() -> dict[tuple[str, str], tuple[int, Image.Image]]:
    """The blocks of pixels.txt by kind and name, each with its top row."""
    blocks = {}
    for block in Path(__file__).with_name("pixels.txt").read_text("utf-8").split("\n\n")[1:]:
        title, *rows = block.splitlines()
        kind, name, *top = title.split()
        image = Image.new("1", (len(rows[0]), len(rows)))
        image.putdata([255 * (cell == "#") for cell in "".join(rows)])
        blocks[kind, name] = (int(top[0]) if top else 0, image)
    return blocks


def characters_in_use() -> set[str]:
    lines = [
        line for path in (UI / "languages").glob("*.txt") for line in path.read_text("utf-8").splitlines()
    ]
    return {char for line in lines for char in line.partition(" = ")[2]} - set("{}|")


def text_glyphs(name: str) -> dict[str, Image.Image]:
    """Trimmed to their ink, which makes the font proportional; digits keep one width."""
    file, height, space = TEXT_FONTS[name]
    font = ImageFont.truetype(X11_FONTS / f"{file}.pcf.gz", height)
    art = pixel_art()
    symbols = {char for _, char in art if len(char) == 1 and not char.isascii()}

    def cell(char: str) -> Image.Image:
        image = Image.new("1", (16, height))
        ImageDraw.Draw(image).text((0, 0), char, font=font, fill=1)
        return image

    glyphs = {}
    for char in sorted(set(ALWAYS) | characters_in_use() - symbols):
        left, _, right, _ = cell("8" if char.isdigit() else char).getbbox() or (0, 0, space, 0)
        glyphs[char] = cell(char).crop((left, 0, right, height))
    for (kind, char), (top, image) in art.items():
        if kind == name:
            glyphs[char] = image.crop((0, -top, image.width, height - top))
    return glyphs


def strips(image: Image.Image) -> list[bytes]:
    """MONO_VLSB: a byte is 8 rows of one column, lowest bit on top."""
    return [
        bytes(
            sum(bool(image.getpixel((x, y))) << y - top for y in range(top, min(top + 8, image.height)))
            for x in range(image.width)
        )
        for top in range(0, image.height, 8)
    ]


def literal(data: bytes) -> str:
    lines = ["".join(f"\\x{byte:02x}" for byte in data[at : at + 24]) for at in range(0, len(data), 24)]
    return "\n".join(f'    b"{line}"' for line in lines)


def font_source(name: str, glyphs: dict[str, Image.Image], gap: int) -> str:
    """In the layout that tabletimer.ui.font describes."""
    extras = "".join(sorted(char for char in glyphs if not char.isascii()))
    order = extras + "".join(map(chr, range(ord(" "), ord("~" if name in TEXT_FONTS else "?") + 1)))
    padded = {char: glyph.crop((0, 0, glyph.width + gap, glyph.height)) for char, glyph in glyphs.items()}
    pages = zip(*(strips(padded[char]) for char in order if char in padded), strict=True)
    bitmap = literal(b"".join(b"".join(page) for page in pages))
    widths = literal(bytes(padded[char].width if char in padded else 0 for char in order))
    height = glyphs["0"].height
    return f'{name.upper()} = Font(\n    {height},\n    {gap},\n    "{extras}",\n{widths},\n{bitmap},\n)\n'


def write_fonts() -> None:
    fonts = [font_source(name, text_glyphs(name), 1) for name in TEXT_FONTS]
    for name, (chars, width, height, stroke, gap) in DIGIT_FONTS.items():
        fonts.append(font_source(name, draw_digits(chars, width, height, stroke), gap))
    preamble = f"{HEADER}from tabletimer.ui.font import Font\n\n# Licences: see FONTS_LICENSE.\n# fmt: off\n"
    (UI / "fonts.py").write_text(preamble + "".join(fonts), "utf-8")


def icon_source(name: str, image: Image.Image) -> str:
    data = literal(b"".join(strips(image)))
    return f"{name} = (\n{data},\n    {image.width}, {image.height}, MONO_VLSB, {image.width},\n)\n"


def write_icons() -> None:
    icons = {name: draw() for name, draw in ICONS.items()}
    icons |= {name: image for (kind, name), (_, image) in pixel_art().items() if kind == "icon"}
    for module, names in (("icons", icons.keys() - PILULE_ICONS), ("pilule_icons", PILULE_ICONS)):
        constants = "".join(icon_source(name, icons[name]) for name in sorted(names))
        source = f"{HEADER}from framebuf import MONO_VLSB\n\n# fmt: off\n{constants}"
        (UI / f"{module}.py").write_text(source, "utf-8")


def main() -> None:
    if not all((X11_FONTS / f"{file}.pcf.gz").exists() for file, _, _ in TEXT_FONTS.values()):
        sys.exit(f"Fonts are missing from {X11_FONTS}: install xfonts-base and xfonts-terminus.")
    write_fonts()
    write_icons()


if __name__ == "__main__":
    main()
