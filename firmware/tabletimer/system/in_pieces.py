"""Code for which no free block of the heap is large enough. The loader then hands it over in pieces."""

import io
from binascii import crc32
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PIECE_BYTES = const(255)
_GET_BUFFER_SIZE = const(11)  # the importer's question to a stream


class InPieces(io.IOBase):
    """The importer knows where it ends."""

    def __init__(self, file: "Any", start: int) -> None:
        self._file, self._at = file, start

    def checksum(self, end: int) -> int:
        checksum = 0
        self._file.seek(self._at)
        for piece in range(self._at, end, _PIECE_BYTES):
            checksum = crc32(self._file.read(min(end - piece, _PIECE_BYTES)), checksum)
        return checksum

    def readinto(self, buffer: bytearray) -> int:
        self._file.seek(self._at)
        size: int = self._file.readinto(buffer)
        self._at += size
        return size

    def ioctl(self, request: int, argument: int) -> int:
        return _PIECE_BYTES if request == _GET_BUFFER_SIZE else 0
