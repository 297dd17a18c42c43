"""Cuts the fonts to the letters in use, from the glyphs that ship in ui/glyphs."""

import functools
import itertools
import string
import struct
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from boards.build.pictures import strips
from boards.build.table import pack_table
from boards.errors import UserError

TEXT_FONTS = ("small", "text", "bold")
_ALWAYS = " !'()+,-./:?" + string.digits + string.ascii_letters  # text may be made of these as a game runs
_MOST_EXTRAS = 159  # the box numbers a glyph with one byte, and ASCII has the rest
_HEADING = (
    "# Written by `make artwork`. Height and gap; then each glyph's code, and its columns page by page.\n"
)


class Glyphs(NamedTuple):
    height: int
    gap: int
    columns: dict[str, bytes]

    @property
    def pages(self) -> int:
        return -(-self.height // 8)

    def image(self, char: str) -> Image.Image:
        width = len(self.columns[char]) // self.pages
        by_column = b"".join(self.columns[char][x::width] for x in range(width))
        image = Image.frombytes("1", (self.height, width), by_column, "raw", "1;R")
        return image.transpose(Image.Transpose.TRANSPOSE)


def write_glyphs(path: Path, images: Mapping[str, Image.Image], gap: int) -> None:
    lines = [f"{images['0'].height} {gap}"]
    for char, image in sorted(images.items()):
        columns = b"".join(strips(image.crop((0, 0, image.width + gap, image.height))))
        lines.append(f"{ord(char):04x} {columns.hex()}")
    path.write_text(_HEADING + "\n".join(lines) + "\n", "utf-8")


@functools.cache
def _read_glyphs(text: str) -> Glyphs:
    (height, gap), *rows = (line.split() for line in text.splitlines()[1:])
    return Glyphs(int(height), int(gap), {chr(int(code, 16)): bytes.fromhex(data) for code, data in rows})


class Fonts:
    def __init__(self, folder: Path) -> None:
        self._glyphs = {
            path.stem: _read_glyphs(path.read_text("utf-8")) for path in sorted(folder.glob("[a-z]*.txt"))
        }
        self._extras: set[str] = set()
        self._in_every_size = set(_ALWAYS)

    def need(self, text: str, place: str, small_only: bool = False) -> None:
        """`place` is FILE:LINE."""
        for char in text:
            if not char.isascii() and char not in self._extras:
                if not any(char in self._glyphs[name].columns for name in TEXT_FONTS):
                    raise UserError(f"{place}: no font has the letter {char!r} (U+{ord(char):04X})")
                if len(self._extras) == _MOST_EXTRAS:
                    raise UserError(
                        f"{place}: {char!r} is one too many; only {_MOST_EXTRAS} letters beyond ASCII fit"
                    )
                self._extras.add(char)
        if not small_only:
            self._in_every_size.update(text)

    def width(self, name: str, text: str) -> int:
        glyphs = self._glyphs[name]
        return sum(len(self._columns(name, char)) for char in text) // glyphs.pages - glyphs.gap

    def pack(self) -> dict[str, bytes]:
        """A table of all their measures, and a bitmap for each, as tabletimer.ui.fonts reads them."""
        files, headers = {}, {}
        for name, glyphs in self._glyphs.items():
            extras = (
                sorted(self._extras if name == "small" else self._extras & self._in_every_size)
                if name in TEXT_FONTS
                else []
            )
            last = max(char for char in glyphs.columns if char.isascii())
            order = [
                self._columns(name, char) for char in [*extras, *map(chr, range(ord(" "), ord(last) + 1))]
            ]
            starts = [
                0,
                *itertools.accumulate((len(columns) // glyphs.pages for columns in order), initial=0),
            ]
            headers[name] = struct.pack(f"<BB{len(starts)}H", glyphs.height, glyphs.gap, *starts)
            headers[name + "+"] = "".join(extras).encode()
            files[f"bitmaps/{name}"] = _side_by_side(order, glyphs.pages)
        return files | {"fonts": pack_table(headers)}

    def _columns(self, name: str, char: str) -> bytes:
        """A text font borrows what it lacks from another, so that nothing is drawn as a blank."""
        glyphs = self._glyphs[name]
        if name in TEXT_FONTS[1:] and char not in self._in_every_size:
            return b""
        if char in glyphs.columns or name not in TEXT_FONTS:
            return glyphs.columns.get(char, b"")
        lender = next(
            (self._glyphs[other] for other in TEXT_FONTS if char in self._glyphs[other].columns), None
        )
        if not lender:
            return b""
        image = lender.image(char)
        _, top, _, bottom = image.getbbox() or (0, 0, 0, 0)
        top -= (glyphs.height - (bottom - top)) // 2
        return b"".join(strips(image.crop((0, top, image.width, top + glyphs.height))))


def _side_by_side(glyphs: Iterable[bytes], pages: int) -> bytes:
    return b"".join(
        columns[page * len(columns) // pages : (page + 1) * len(columns) // pages]
        for page in range(pages)
        for columns in glyphs
    )
