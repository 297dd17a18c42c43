"""Turns PNG files into the panel's one-bit pictures."""

from pathlib import Path

from PIL import Image, ImageChops

from boards.errors import UserError

ICON_SIZE = (32, 32)
_PANEL_SIZE = (128, 64)


def strips(image: Image.Image) -> list[bytes]:
    """MONO_VLSB: a byte is 8 rows of one column, lowest bit on top."""
    pages = -(-image.height // 8)
    by_column = image.convert("1").transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    return [by_column[page::pages] for page in range(pages)]


def pack_picture(path: Path, is_icon: bool = False) -> bytes:
    """Its width, its height, then its pixels."""
    try:
        with Image.open(path) as image:
            found = f"{path}: it is {image.width}x{image.height} pixels"
            if is_icon and image.size != ICON_SIZE:
                raise UserError(f"{found}, but an icon must be 32x32")
            if image.width > _PANEL_SIZE[0] or image.height > _PANEL_SIZE[1]:
                raise UserError(f"{found}, but the display is 128x64")
            lit = _lit_pixels(image.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise UserError(f"{path}: it can't be read as a picture; save it again as a PNG") from None
    if not lit.getbbox():
        raise UserError(f"{path}: nothing in it would light up; draw in white on black")
    return bytes(lit.size) + b"".join(strips(lit))


def _lit_pixels(image: Image.Image) -> Image.Image:
    """What is bright; but in a dark drawing on a clear ground, what is drawn."""

    def above_half(channel: Image.Image) -> Image.Image:
        return channel.point(lambda level: 255 * (level > 127)).convert("1")

    solid = above_half(image.getchannel("A"))
    bright = ImageChops.logical_and(above_half(image.convert("L")), solid)
    has_clear_ground = solid.getextrema()[0] == 0
    return solid if has_clear_ground and not bright.getbbox() else bright
