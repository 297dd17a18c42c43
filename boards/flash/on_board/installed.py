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
_UNREADABLE = (OSError, ValueError, KeyError, TypeError)
_NEEDED = (
    ("display", "driver sda scl"),
    ("buttons", "go plus minus back"),
    ("buzzer", "active_low pin"),
)
# What releases 1.0, 1.1 and 1.2 each added to home. They did not note which games were the owner's.
_ADDED = ("gribouille pilule timer settings", "teams turns chess scores", "deck bomb levels dice")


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
        return _about_old(minor, _entry(program, "/tabletimer/catalogue.mpy"))


def _about_old(minor: int, module: bytes) -> "dict[str, Any]":
    """From the compiled module that lists home. A text in it is a 5, its length, its letters and a 0."""
    names = [
        piece[at + 2 :].decode()
        for piece in module.split(b"\0")
        for at in range(len(piece) - 2)
        if piece[at] == 5 and piece[at + 1] == len(piece) - at - 2
    ]
    shipped = " ".join(_ADDED[: minor + 1]).split()
    return {
        "version": f"1.{minor}",
        "save_format": minor + 1,
        "language": "fr" if b"\x04fr\0" in module else "en",
        "games": [name for name in names if name not in ("timer", "settings")],
        "own_games": [name for name in names if name not in shipped],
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
