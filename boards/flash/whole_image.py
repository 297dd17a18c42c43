"""One file that fills a board's flash from address 0: MicroPython, a partition table, and our files.

MicroPython's bootloader and application are unchanged. Its table, at 0x8000, gains an entry for the
littlefs of 2 MB that follows at 0x200000.
"""

from pathlib import Path

from boards.errors import UserError
from boards.flash import file_system, images, partitions
from boards.profiles.chips import Chip

_FLASH_SIZE_AT = 3  # in the bootloader's header. Its high half is n, for a flash of 2^n MB.


def assemble(stock: Path, chip: Chip, files: dict[str, bytes]) -> bytes:
    """Unused blocks are included, so that nothing is left of a file system that the board had before."""
    images.check_image(stock, chip)
    flash = bytearray(partitions.ERASED * chip.image_offset + stock.read_bytes())
    table = partitions.table_with_files(bytes(flash))
    flash_bytes = 0x100000 << (flash[chip.image_offset + _FLASH_SIZE_AT] >> 4)
    if (
        not table
        or len(flash) > partitions.FILES_AT
        or flash_bytes < partitions.FILES_AT + partitions.FILES_BYTES
    ):
        raise UserError(
            f"{stock} leaves no room for Table Timer's files, which go from 2 MB to 4 MB in the flash; "
            f"use the plain {images.file_name(chip)} from {chip.image_page}"
        )
    flash[partitions.TABLE_AT : partitions.TABLE_AT + len(table)] = table
    start = bytes(flash).ljust(partitions.FILES_AT, partitions.ERASED)
    return start + file_system.pack(files, partitions.FILES_BYTES)


def esptool_command(chip: Chip, file_name: str) -> list[str]:
    """What a person runs to put such a file on a board."""
    options = ["--chip", chip.name, "--baud", "460800", "--after", chip.reset_by]
    return ["esptool", *options, "write-flash", "--erase-all", "0", file_name]
