"""Reads a file that a person wrote, however their editor saved it."""

from pathlib import Path

import chardet
from chardet import EncodingEra

from boards.errors import UserError

LARGEST_BYTES = 1024 * 1024
_PLAIN = {0x0D: "\n", 0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}


def read_text(path: Path) -> str:
    """With plain newlines and spaces, and no byte order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}:1: can't read it: {error.strerror}") from None
    if len(data) > LARGEST_BYTES:
        raise UserError(f"{path}:1: the file is over 1 MB")
    data = data.removesuffix(b"\x1a")  # as DOS ends a file
    # Today's editors write only these encodings, and with fewer to choose from a short file is read better.
    encoding = chardet.detect(data, encoding_era=EncodingEra.MODERN_WEB, max_bytes=LARGEST_BYTES)["encoding"]
    if not encoding or "\0" in (text := data.decode(encoding, "replace")):
        raise UserError(f"{path}:1: this is not a text file")
    return text.replace("\r\n", "\n").translate(_PLAIN)
