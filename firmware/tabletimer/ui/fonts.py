"""The fonts, which the build cuts to the letters in use. See FONTS_LICENSE."""

from tabletimer.ui.font import Font

SMALL = Font("small")
TEXT = Font("text")
BOLD = Font("bold")
# These have only digits and a few signs.
MEDIUM = Font("medium")
BIG = Font("big")
WIDE = Font("wide")


def load_all() -> None:
    """Once the first picture is up, so that no later one waits for a font."""
    for font in (SMALL, TEXT, BOLD, MEDIUM, BIG, WIDE):
        font.bitmap()
