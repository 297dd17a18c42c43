"""Talks to the chip's bootloader with esptool: to see what the chip holds, and to install MicroPython."""

import re
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from boards.errors import UserError
from boards.flash import partitions
from boards.flash.images import NAME_IN_APPLICATION
from boards.profiles.chips import CHIPS, Chip

FIRST_BOOT_S = 4  # it formats the file system
HOLD_BOOT = "hold the BOOT button while plugging the board in"
PORT_ATTEMPTS = 4  # a blank C3 restarts over and over, and takes its port with it each time
PORT_PAUSE_S = 0.4
_BAUD = "460800"
_PORT_TROUBLE = re.compile(r"Could not open|serial exception")
_START_BYTES = 0x30000  # the partition table, and the first of the application's constants
_BLOCK_BYTES = 4096
_SUPERBLOCK = struct.Struct("<8x8s8xII")  # littlefs's name, block size and block count
_LARGEST_FLASH_BYTES = 32 * 1024 * 1024


class Found(NamedTuple):
    family: str  # as esptool names it. Its description of a C3 may be "ESP8685".
    has_micropython: bool | None  # None if its flash could not be read
    by_hand: bool = False  # it was in its bootloader already, and a reset may not bring it back there
    is_blank: bool = False  # it has no application at all
    files_at: int = partitions.FILES_AT

    @property
    def chip(self) -> Chip | None:
        return next((chip for chip in CHIPS.values() if chip.title == self.family), None)


def look_at_chip(port: str) -> Found | None:
    """It stays in its bootloader, so that a BOOT button that was held need not be held again."""
    for by_hand in (True, False):
        # A chip that is in its bootloader answers at once.
        patience = ("--connect-attempts", "2") if by_hand else ()
        _, said = _quietly(port, by_hand, "no-reset", *patience, "chip-id")
        if named := re.search(r"Connected to (ESP\S+) on ", said):
            break
    else:
        for cause in re.findall(r"error occurred: (.*)", said):
            print(f"esptool: {cause}", file=sys.stderr)
        return None
    start = _read(port, by_hand, 0, _START_BYTES)
    if start is None:
        return Found(named[1], None, by_hand)
    return Found(
        named[1],
        has_micropython=NAME_IN_APPLICATION in partitions.application(start),
        by_hand=by_hand,
        is_blank=not partitions.read_table(start),
        files_at=partitions.files_at(start),
    )


def read_file_system(port: str, found: Found) -> bytes | None:
    """The whole littlefs. Empty if the board has no files; None if it may have some that can't be read."""
    start = _read(port, found.by_hand, found.files_at, 2 * _BLOCK_BYTES)
    if start is None:
        return None
    for block in (0, _BLOCK_BYTES):  # either may be half written
        name, block_bytes, blocks = _SUPERBLOCK.unpack_from(start, block)
        if name == b"littlefs":
            size = block_bytes * blocks
            if block_bytes != _BLOCK_BYTES or not 0 < size <= _LARGEST_FLASH_BYTES:
                return None
            print(
                f"Reading the board's files with esptool ({size // 1024} KB). This takes a while...",
                flush=True,
            )
            return _read(port, found.by_hand, found.files_at, size)
    # Under MicroPython, anything else is a damaged file system, or FAT. Otherwise it is another program's.
    return b"" if found.has_micropython is False or not start.strip(partitions.ERASED) else None


def restart(port: str, found: Found) -> None:
    _quietly(port, found.by_hand, found.chip.reset_by if found.chip else "hard-reset", "chip-id")


def install_interpreter(image: Path, chip: Chip, port: str, by_hand: bool) -> None:
    """Erases and writes in one run of esptool, since the reset at its end leaves the bootloader."""
    options = ("--chip", chip.name, "--baud", _BAUD)
    writing = ("write-flash", "--erase-all", hex(chip.image_offset), str(image.resolve()))
    if subprocess.run(_esptool(port, by_hand, chip.reset_by, *options, *writing)).returncode:
        raise UserError(
            f"esptool could not write the image; check --board and --port, {HOLD_BOOT}, "
            f'and try again with --image "{image}"'
        )
    time.sleep(FIRST_BOOT_S)


def _esptool(port: str, by_hand: bool, after: str, *arguments: str) -> list[str]:
    resets = ("--before", "no-reset" if by_hand else "default-reset", "--after", after)
    return [sys.executable, "-m", "esptool", "--port", port, *resets, *arguments]


def _quietly(port: str, by_hand: bool, after: str, *arguments: str) -> tuple[bool, str]:
    """Whether esptool succeeded, and what it printed."""
    command = _esptool(port, by_hand, after, *arguments)
    for _ in range(PORT_ATTEMPTS):
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        said = f"{done.stdout}\n{done.stderr}"
        if not (done.returncode and _PORT_TROUBLE.search(said)):
            break
        time.sleep(PORT_PAUSE_S)
    return not done.returncode, said


def _read(port: str, by_hand: bool, address: int, size: int) -> bytes | None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "flash.bin")
        reading = ("read-flash", hex(address), hex(size), str(path))
        succeeded, _ = _quietly(port, by_hand, "no-reset", "--baud", _BAUD, *reading)
        return path.read_bytes() if succeeded else None
