"""MicroPython's official images: fetching one, and checking that it is whole."""

import os
import re
import struct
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
# Each is what several unrelated projects publish for that file. None was computed here from a download.
SHA256 = {
    "esp32": "e67ad6015a0a504c1fec9aa9bbf589d0432ed28e62546f4f8dd8a147f8bd95f6",
    "esp32s3": "1dd9dcd27ba2d6a1cb7f7b49a063f46d3d807d68b0151161233920228285e300",
    "esp32c3": "bf72ed9eb88ad3a8f49d02c3d371f9ea34c90a8a303aeb9e324d8efd4a2a655a",
}
_LARGEST_BYTES = 16 * 1024 * 1024
_IMAGE_MAGIC = b"\xe9"
_CHIP_ID = slice(12, 14)
# Among the application's constants. The field for its project's name is all zeros.
NAME_IN_APPLICATION = b"MicroPython"
_VERSION_IN_APPLICATION = re.compile(rb"MicroPython v(\d+)\.(\d+)")


def file_name(chip: Chip) -> str:
    return f"{chip.image_page.rpartition('/')[2]}-{_BUILT_ON}-v{VERSION}.bin"


def fetch(chip: Chip) -> Path:
    """From the user's cache, else from the site. Only an image with the right checksum is kept."""
    import pooch  # it is slow to load, and seldom needed

    name, cache = file_name(chip), platformdirs.user_cache_path("tabletimer", appauthor=False)
    address = f"{os.environ.get(SITE_VARIABLE, SITE).rstrip('/')}/{name}"
    try:
        return Path(
            pooch.retrieve(address, SHA256[chip.name], name, cache, downloader=pooch.HTTPDownloader())
        )
    except OSError as error:
        cause = f"can't download {address} ({error})"
    except ValueError:
        cause = f"what came from {address} has the wrong checksum"
    raise UserError(
        f"{cause}; nothing was changed. Fetch {name} from {chip.image_page}, and pass it with --image"
    )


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
