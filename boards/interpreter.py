"""Installs MicroPython itself, with esptool."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from boards.chips import Chip
from boards.errors import UserError

_IMAGE_MAGIC = b"\xe9"
_CHIP_ID = slice(12, 14)
_PARTITION_TABLE_AT = 0x8000
_PARTITION_MAGIC = b"\xaa\x50"
FIRST_BOOT_S = 4  # it formats the file system


def install_interpreter(image: Path, chip: Chip, port: str, confirm: Callable[[str], None]) -> None:
    _check_image(image, chip)
    confirm(f"Erase everything on the board at {port}, saved games included, and install {image.name}?")
    for action in (["erase-flash"], ["write-flash", hex(chip.image_offset), str(image.resolve())]):
        if subprocess.run(
            [sys.executable, "-m", "esptool", "--chip", chip.name, "--port", port, *action]
        ).returncode:
            raise UserError(
                f"esptool's {action[0]} failed; check --board and --port, hold the BOOT button while "
                "plugging the board in, and try again"
            )
    time.sleep(FIRST_BOOT_S)


def _check_image(image: Path, chip: Chip) -> None:
    """Before anything is erased."""
    with image.open("rb") as file:
        start = file.read(_PARTITION_TABLE_AT + len(_PARTITION_MAGIC))
    advice = f"get the .bin from {chip.image_page}"
    if not start.startswith(_IMAGE_MAGIC):
        raise UserError(f"{image} is not an ESP32 image; {advice}")
    if int.from_bytes(start[_CHIP_ID], "little") != chip.image_id:
        raise UserError(f"{image} is not for the {chip.title}; {advice}, or choose another --board")
    if not start[_PARTITION_TABLE_AT - chip.image_offset :].startswith(_PARTITION_MAGIC):
        raise UserError(f"{image} is not a whole image, as it has no partition table; {advice}")
