"""Small stand-ins for MicroPython's images, laid out as ESP32_GENERIC-20260406-v1.28.0.bin is.

To run the tests on a real ESP32 image in their place, put its path in TABLETIMER_TEST_IMAGE.
"""

import functools
import hashlib
import operator
import os
import struct
from pathlib import Path

from boards.profiles.chips import CHIPS

ESP32 = CHIPS["esp32"]
BANNER = b"MicroPython v1.28.0 on 2026-04-06"
# nvs, phy_init and factory, and their MD5. There is no entry for the file system.
TABLE = bytes.fromhex(
    "aa50010200900000006000006e76730000000000000000000000000000000000"
    "aa50010100f00000001000007068795f696e6974000000000000000000000000"
    "aa5000000000010000001f00666163746f727900000000000000000000000000"
    "ebebffffffffffffffffffffffffffff8405a9bb5ce0b84c4f2ca5de9a76b050"
)
# The application's description. Its version and its project's name are zeros.
DESCRIPTION = b"2T\xcd\xab".ljust(80, b"\0") + b"13:16:34".ljust(16, b"\0") + b"Apr  6 2026".ljust(160, b"\0")
BANNER_AT = 0x6528  # in the first segment


def stock_image(chip=ESP32):
    real = os.environ.get("TABLETIMER_TEST_IMAGE")
    return Path(real).read_bytes() if real and chip is ESP32 else image_of(BANNER, chip)


def image_of(text, chip=ESP32, table=TABLE, flash_mb=4):
    """Of any program that has this text among its constants."""
    bootloader = _program(chip, flash_mb, {0x3FFF0030: bytes(200), 0x40078000: bytes(range(256))})
    constants = (DESCRIPTION.ljust(BANNER_AT, b"\0") + text).ljust(0x7000, b"\0")
    application = _program(chip, flash_mb, {0x3F400020: constants, 0x40080000: bytes(range(256)) * 8})
    flash = (b"\xff" * chip.image_offset + bootloader).ljust(0x8000, b"\xff") + table
    return (flash.ljust(0x10000, b"\xff") + application)[chip.image_offset :]


def _program(chip, flash_mb, segments):
    """A header, the segments, a checksum that ends at a multiple of 16, and a SHA-256."""
    data = bytes([0xE9, len(segments), 2, (flash_mb.bit_length() - 1) << 4]) + bytes.fromhex(
        "a8050840ee000000"
    )
    data += struct.pack("<H", chip.image_id) + bytes.fromhex("0000008f010000000001")
    for address, segment in segments.items():
        data += struct.pack("<II", address, len(segment)) + segment
    checksum = functools.reduce(operator.xor, b"".join(segments.values()), 0xEF)
    data += bytes(15 - len(data) % 16) + bytes([checksum])
    return data + hashlib.sha256(data).digest()
