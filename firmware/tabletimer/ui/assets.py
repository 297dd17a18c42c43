"""Reads the strings, pictures and fonts that the build made. It has checked them, so this does not."""

import struct
from binascii import crc32
from framebuf import MONO_VLSB
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Bytes, width, height, format, stride. FrameBuffer.blit takes that, though its stub does not say so.
    Picture = tuple[bytes, int, int, int, int]

_ENTRY_BYTES = const(8)


def read(name: str) -> bytes:
    with open("/app/assets/" + name, "rb") as file:
        return bytes(file.read())


def as_picture(data: bytes) -> "Picture":
    return data[2:], data[0], data[1], MONO_VLSB, data[0]


class Table:
    """Values by key, in one piece (see boards/build/table.py). A dict takes four times the heap."""

    def __init__(self, name: str) -> None:
        self._data = read(name)
        self._index_bytes = struct.unpack_from("<I", self._data, 4)[0]

    def get(self, key: str) -> bytes:
        """Empty if there is no such key."""
        wanted = struct.pack("<I", crc32(key.encode()))
        at = self._data.find(wanted, 0, self._index_bytes)
        while at > 0 and at % _ENTRY_BYTES:  # these bytes are not an entry's key
            at = self._data.find(wanted, at + 1, self._index_bytes)
        if at < 0:
            return b""
        start, _, end = struct.unpack_from("<III", self._data, at + 4)
        return self._data[start:end]
