"""Reads a file that a person wrote, however their editor saved it."""

import codecs
from pathlib import Path

from boards.errors import UserError

LARGEST_BYTES = 1024 * 1024


def read_text(path: Path) -> str:
    """With plain newlines and spaces, and no byte order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}:1: can't read it: {error.strerror}") from None
    if len(data) > LARGEST_BYTES:
        raise UserError(f"{path}:1: the file is over 1 MB")
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise UserError(f"{path}:1: this is not a text file")
    text = text.replace("\r\n", "\n").translate(
        {0x0D: "\n", 0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}
    )
    return text.removesuffix("\x1a")


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows as a zero byte beside each ASCII character.
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data[:1] == b"\0" else "utf-8"
