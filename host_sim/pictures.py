"""The panel's pixels as a person sees them."""

from PIL import Image

_DARK = (0, 0, 0)
_LIT = (190, 232, 255)
_DIMMED = (55, 72, 84)


def coloured(picture: Image.Image, zoom: int, dim: bool = False) -> Image.Image:
    """A palette image, in which 0 is dark and 1 is lit."""
    image = Image.frombytes("P", picture.size, bytes(pixel & 1 for pixel in picture.convert("L").tobytes()))
    image.putpalette(_DARK + (_DIMMED if dim else _LIT))
    return image.resize((image.width * zoom, image.height * zoom))
