"""MicroPython's official images: fetching one, and checking that it is whole."""

import http.client
import os
import re
import struct
import sys
import urllib.request
from pathlib import Path

import platformdirs
from esptool.bin_image import LoadFirmwareImage
from esptool.util import FatalError

from boards.build.bundle import OLDEST_MICROPYTHON
from boards.errors import UserError
from boards.flash import partitions
from boards.profiles.chips import CHIPS, Chip

VERSION = "1.29.0"
SITE = "https://micropython.org/resources/firmware"
SITE_VARIABLE = "TABLETIMER_IMAGE_SITE"  # for a mirror, or a test's own server
_BUILT_ON = "20260824"
_LARGEST_BYTES = 16 * 1024 * 1024
_TIMEOUT_S = 30
_IMAGE_MAGIC = b"\xe9"
_CHIP_ID = slice(12, 14)
# Among the application's constants. The field for its project's name is all zeros.
NAME_IN_APPLICATION = b"MicroPython"
_VERSION_IN_APPLICATION = re.compile(rb"MicroPython v(\d+)\.(\d+)")


def file_name(chip: Chip) -> str:
    return f"{chip.image_page.rpartition('/')[2]}-{_BUILT_ON}-v{VERSION}.bin"


def fetch(chip: Chip) -> Path:
    """From the user's cache, else from the site. Only a whole image is kept."""
    path = platformdirs.user_cache_path("tabletimer", appauthor=False) / file_name(chip)
    if path.is_file() and not _fault(path.read_bytes(), chip):
        return path
    address = f"{os.environ.get(SITE_VARIABLE, SITE).rstrip('/')}/{path.name}"
    by_hand = f"Fetch {path.name} from {chip.image_page}, and pass it with --image"
    try:
        data = _download(address)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise UserError(f"can't download {address} ({error}); nothing was changed. {by_hand}") from None
    if fault := _fault(data, chip):
        raise UserError(f"what came from {address} {fault}; nothing was changed. {by_hand}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def check_image(path: Path, chip: Chip) -> None:
    with path.open("rb") as file:
        fault = _fault(file.read(_LARGEST_BYTES), chip)
    if fault:
        raise UserError(f"{path} {fault}; get {file_name(chip)} from {chip.image_page}, or check --board")


def chip_of(path: Path) -> Chip:
    """The chip that an image is for. It is checked as well."""
    with path.open("rb") as file:
        header = file.read(_CHIP_ID.stop)
    for chip in CHIPS.values():
        if _is_for(header, chip):
            check_image(path, chip)
            return chip
    titles = ", ".join(chip.title for chip in CHIPS.values())
    raise UserError(f"{path} is not a MicroPython image for any of these chips: {titles}")


def _download(address: str) -> bytes:
    print(f"Downloading {address}", flush=True)
    data = b""
    with urllib.request.urlopen(address, timeout=_TIMEOUT_S) as response:
        size = int(response.headers.get("Content-Length", 0))
        while len(data) < _LARGEST_BYTES and (chunk := response.read(65536)):
            data += chunk
            if sys.stdout.isatty():
                print(f"\r{len(data) // 1024} of {size // 1024 or '?'} KB", end="", flush=True)
    print(f"\rReceived {len(data) // 1024} KB.".ljust(24), flush=True)
    if len(data) < size:
        raise OSError("it was cut short")
    return data


def _is_for(image: bytes, chip: Chip) -> bool:
    return image.startswith(_IMAGE_MAGIC) and image[_CHIP_ID] == chip.image_id.to_bytes(2, "little")


def _fault(image: bytes, chip: Chip) -> str:
    """An image is a bootloader, a partition table, and the application that the table points to."""
    if not image.startswith(_IMAGE_MAGIC):
        return "is not an ESP32 image"
    if not _is_for(image, chip):
        return f"is not for the {chip.title}"
    flash = partitions.ERASED * chip.image_offset + image
    if not partitions.read_table(flash):
        return "is not a whole image, as its partition table is missing or damaged"
    application = partitions.application(flash)
    if not (_is_whole(image, chip) and _is_whole(application, chip)):
        return "is not a whole image, as it is cut short or damaged"
    if NAME_IN_APPLICATION not in application:
        return "is not MicroPython"
    version = _VERSION_IN_APPLICATION.search(application)
    if version and (found := (int(version[1]), int(version[2]))) < OLDEST_MICROPYTHON:
        return f"is MicroPython {found[0]}.{found[1]}, which is too old"
    return ""


def _is_whole(program: bytes, chip: Chip) -> bool:
    """Whether the bootloader or the application at the start of these bytes matches its own checksum."""
    try:
        parsed = LoadFirmwareImage(chip.name, program)
    except (FatalError, RuntimeError, TypeError, struct.error):  # by where the bytes run out
        return False
    if parsed.append_digest:
        return bool(parsed.stored_digest == parsed.calc_digest)
    return bool(parsed.checksum == parsed.calculate_checksum())
