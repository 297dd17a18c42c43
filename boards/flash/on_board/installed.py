"""Finds out which Table Timer a box has, of any release.

It is sent to the board. It also runs on this computer, over the files that esptool copied off a board.
"""

import binascii
import json
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

    Open = Callable[[str, str], Any]

_PROGRAM = "tabletimer/program.bin"
_WIRING = "tabletimer/board.json"
_LONGEST_ENTRY_BYTES = 20_000
_PIECE_BYTES = 1024
_UNREADABLE = (OSError, ValueError, KeyError, TypeError)
_NEEDED = (
    ("display", "driver sda scl"),
    ("buttons", "go plus minus back"),
    ("buzzer", "active_low pin"),
)
# Releases 1.1 and 1.2 did not note which games were the owner's. These checksums are of their own games.
# fmt: off
_AS_SHIPPED = (
    0xA72549F2, 0x3B42BC7B, 0x29B47B3C, 0x9B92F0FA, 0x98AFAE5C, 0xEFBDC713,  # 1.1
    0x047513DB, 0xDA4D1E9C, 0xCF487D30, 0xDCDCABF6, 0xFD5D2B41, 0x3A86AD59,  # 1.2
    0x8724DEC6, 0x9C204536, 0xA385A959, 0x953BB765,
)
# fmt: on


def installed(open_file: "Open" = open) -> "dict[str, Any] | None":
    """None if there is no trace of one. What can't be read is left out.

    `wiring` is the text of board.json. The other keys are those of the program's about.json.
    """
    if _has(open_file, _PROGRAM):
        with open_file(_PROGRAM, "rb") as program:
            return _readable(lambda: _about(program), lambda: _wiring(_entry(program, "/" + _WIRING)))
    if _has(open_file, _WIRING):  # release 1.0 had a file for each module
        return _readable(
            lambda: _about_old(0, _read(open_file, "tabletimer/screens/__init__.mpy")),
            lambda: _wiring(_read(open_file, _WIRING)),
        )
    return {} if _has(open_file, "main.py", b"# Table Timer:") else None


def _readable(*parts: "Callable[[], dict[str, Any]]") -> "dict[str, Any]":
    found = {}
    for part in parts:
        try:  # noqa: SIM105, as MicroPython has no contextlib
            found.update(part())
        except _UNREADABLE:
            pass
    return found


def _wiring(data: bytes) -> dict[str, str]:
    wiring = json.loads(data)
    has_parts = all(key in wiring[part] for part, keys in _NEEDED for key in keys.split())
    if not (has_parts and "name" in wiring and "sleep" in wiring):
        raise ValueError
    return {"wiring": data.decode()}


def _about(program: "BinaryIO") -> "dict[str, Any]":
    try:
        return dict(json.loads(_entry(program, "/about.json")))
    except KeyError:
        minor = 2 if _place(program, "checksums") else 1
        about = _about_old(minor, _entry(program, "/tabletimer/catalogue.mpy"))
        about["own_games"] = _not_as_shipped(program, about["games"])
        return about


def _not_as_shipped(program: "BinaryIO", games: list[str]) -> list[str]:
    """In releases 1.1 and 1.2 the games follow the driver, and each one ends with its entry for home."""
    own, end = [], (_place(program, "/adafruit_bus_device/spi_device.mpy") or (0, 0, 0))[2]
    for name in games:
        start, end, checksum = end, (_place(program, "/assets/catalogue/" + name) or (0, 0, 0))[2], 0
        for at in range(start, end, _PIECE_BYTES):
            checksum = binascii.crc32(_bytes_at(program, at, min(end - at, _PIECE_BYTES)), checksum)
        if checksum not in _AS_SHIPPED:
            own.append(name)
    return own


def _about_old(minor: int, module: bytes) -> "dict[str, Any]":
    """From the compiled module that lists home. A text in it is a 5, its length, its letters and a 0."""
    names = [
        piece[at + 2 :].decode()
        for piece in module.split(b"\0")
        for at in range(len(piece) - 2)
        if piece[at] == 5 and piece[at + 1] == len(piece) - at - 2
    ]
    games = [name for name in names if name not in ("timer", "settings")]
    return {
        "version": f"1.{minor}",
        "save_format": minor + 1,
        "language": "fr" if b"\x04fr\0" in module else "en",
        "games": games,
        "own_games": [name for name in games if name not in ("gribouille", "pilule")],  # as in release 1.0
    }


def _entry(program: "BinaryIO", key: str) -> bytes:
    """The program is a table: see boards/build/table.py. From release 1.2 on, its entries have checksums."""
    place, checksums = _place(program, key), _place(program, "checksums")
    if not place:
        raise KeyError(key)
    number, start, end = place
    data = _bytes_at(program, start, end - start)
    if checksums and _bytes_at(program, checksums[1] + 4 * (number - 1), 4) != _crc(data):
        raise ValueError
    return data


def _place(program: "BinaryIO", key: str) -> tuple[int, int, int] | None:
    """The entry's number, and where its bytes start and end."""
    index = _bytes_at(program, 0, struct.unpack("<I", _bytes_at(program, 4, 4))[0])
    wanted = _crc(key.encode())
    for at in range(0, len(index) - 15, 8):
        if index[at : at + 4] == wanted:
            start, _, end = struct.unpack_from("<III", index, at + 4)
            return at // 8, start, end
    return None


def _crc(data: bytes) -> bytes:
    return struct.pack("<I", binascii.crc32(data))


def _bytes_at(file: "BinaryIO", start: int, size: int) -> bytes:
    if not (0 <= size <= _LONGEST_ENTRY_BYTES and start < 1 << 24):
        raise ValueError
    file.seek(start)
    data = file.read(size)
    if len(data) < size:
        raise ValueError
    return data


def _has(open_file: "Open", path: str, beginning: bytes = b"") -> bool:
    try:
        with open_file(path, "rb") as file:
            return bool(file.read(len(beginning)) == beginning)
    except OSError:
        return False


def _read(open_file: "Open", path: str) -> bytes:
    with open_file(path, "rb") as file:
        return bytes(file.read(_LONGEST_ENTRY_BYTES))
