"""The save format: a row of ints and blobs, with a version and a checksum. See docs/internals.md."""

import struct
from binascii import crc32
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    Saved = list[Any]  # ints, and bytes

MAGIC = b"TT"
FORMAT_VERSION = 4
_ERASED = const(0x80)  # added to the version
_HEADER_BYTES = const(3)
_CHECKSUM_BYTES = const(4)
_PADDING = const(b"\x80")  # no number ends in this byte
_READ_BYTES = const(128)
_LONGEST_INLINE_BYTES = const(512)

# What a save says of its play, so that home need not load the game. Version 1 does not say.
UNKNOWN = -1
NO_PLAY = 0
IN_PROGRESS = 1
ON_SCREEN = 2


def pack(layout: int, progress: int, saved: "Saved", in_own_block: bool = False) -> bytes:
    return _sealed(FORMAT_VERSION, encode([layout, progress] + saved), _LONGEST_INLINE_BYTES * in_own_block)


def unpack(data: bytes) -> "Reader":
    """Of any version, or ValueError."""
    checked = data[:-_CHECKSUM_BYTES]
    if len(checked) < _HEADER_BYTES or not checked.startswith(MAGIC):
        raise ValueError("not a save")
    if data[-_CHECKSUM_BYTES:] != struct.pack("<I", crc32(checked)):
        raise ValueError("wrong checksum")
    reader = Reader(checked[_HEADER_BYTES:])
    reader.version, reader.erased = data[2] & ~_ERASED, data[2] >= _ERASED
    if not 1 <= reader.version <= FORMAT_VERSION:
        raise ValueError("unknown version")
    if reader.version > 1:
        reader.layout, reader.progress = reader.number(), reader.between(NO_PLAY, ON_SCREEN)
    if reader.erased:
        reader.progress = NO_PLAY
    return reader


def resealed(data: bytes, erased: bool = False) -> bytes:
    """A padded copy. Only a game knows which numbers are its play, so it drops them when it reads this."""
    return _sealed(data[2] | _ERASED * erased, data[_HEADER_BYTES:-_CHECKSUM_BYTES])


def padding_bytes(length: int) -> int:
    """What a file of this length needs on top, so that the stock mount can read it.

    Under the loader's mount, littlefs keeps a file of up to 512 bytes inside its folder's block, which saves
    an erase. The stock mount reads such a file 128 bytes at a time, even past the file's end, and
    fails if that is past the block's end too.
    """
    return -length % _READ_BYTES if _READ_BYTES < length < _LONGEST_INLINE_BYTES else 0


def _sealed(version: int, body: bytes, least_bytes: int = 0) -> bytes:
    padding = max(least_bytes - len(body), padding_bytes(_HEADER_BYTES + len(body) + _CHECKSUM_BYTES))
    data = MAGIC + bytes((version,)) + body + _PADDING * padding
    return data + struct.pack("<I", crc32(data))


def encode(saved: "Iterable[Any]") -> bytes:
    """Zigzag varints keep most saves small enough for littlefs to store without an erase."""
    data = bytearray()
    append = data.append
    for item in saved:
        if isinstance(item, bytes):
            data.extend(encode((len(item),)) + item)
        elif 0 <= item < 0x40:  # most are
            append(item * 2)
        else:
            folded = item * 2 if item >= 0 else -item * 2 - 1
            while folded > 0x7F:
                append(folded & 0x7F | 0x80)
                folded >>= 7
            append(folded)
    return bytes(data)


def decode(data: bytes) -> list[int]:
    """For a blob that holds only ints. It is quicker than a Reader."""
    numbers: list[int] = []
    append = numbers.append
    folded = shift = 0
    for byte in data:
        if not (shift or byte & 0x81):  # most numbers are one byte, and not below zero
            append(byte >> 1)
        elif byte > 0x7F:
            folded |= (byte & 0x7F) << shift
            shift += 7
        else:
            folded |= byte << shift
            append(~(folded >> 1) if folded & 1 else folded >> 1)
            folded = shift = 0
    return numbers


class Misfit(ValueError):
    """A save is whole, but its numbers are not what the code that reads them expects."""


class Reader:
    """Hands out saved numbers in order, and raises Misfit, a ValueError, for one that is out of range."""

    version = FORMAT_VERSION  # of the file
    layout = 1  # of the game's own numbers
    progress = UNKNOWN
    erased = False

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = self._count = 0

    def number(self) -> int:
        folded = shift = 0
        for at in range(self._at, len(self._data)):
            folded |= (self._data[at] & 0x7F) << shift
            if self._data[at] < 0x80:
                self._at, self._count = at + 1, self._count + 1
                return ~(folded >> 1) if folded & 1 else folded >> 1
            shift += 7
        raise Misfit(mistake("number", self._count))

    def between(self, low: int, high: int) -> int:
        number = self.number()
        if not low <= number <= high:
            raise Misfit(mistake("between", self._count, number, low, high))
        return number

    def one_of(self, values: "Sequence[int]") -> int:
        number = self.number()
        if not is_among(number, values):
            raise Misfit(mistake("one_of", self._count, number))
        return number

    def flag(self) -> bool:
        return self.between(0, 1) == 1

    def row(self, longest: int, low: int, high: int) -> list[int]:
        """A length, then that many numbers."""
        return [self.between(low, high) for _ in range(self.between(0, longest))]

    def any_row(self) -> list[int]:
        return [self.number() for _ in range(self.between(0, len(self._data)))]

    def text(self) -> str:
        return bytes(self.row(len(self._data), 0, 255)).decode()

    def blob(self) -> bytes:
        length = self.between(0, len(self._data) - self._at)
        self._at += length
        return self._data[self._at - length : self._at]

    def finish(self) -> None:
        unread = len(decode(self._data[self._at :]))
        if unread:
            raise Misfit(mistake("finish", self._count + unread, self._count))


def mistake(kind: str, *values: object) -> str:
    """The message for it. The texts would take a kilobyte of every game's heap."""
    from tabletimer.rules.mistakes import MISTAKES

    return MISTAKES[kind].format(*values)


def row(numbers: list[int]) -> list[int]:
    """What Reader.row reads."""
    return [len(numbers)] + numbers


def text(words: str) -> list[int]:
    """What Reader.text reads."""
    return row(list(words.encode()))


def is_among(number: int, values: "Sequence[int]") -> bool:
    """MicroPython's `in` would count all through a range."""
    if isinstance(values, range) and values and values[-1] - values[0] == len(values) - 1:
        return values[0] <= number <= values[-1]
    return number in values


def require(condition: bool) -> None:
    if not condition:
        raise Misfit(mistake("require"))
