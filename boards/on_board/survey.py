"""Sent to the board by `tabletimer flash`, which then calls these."""

import binascii
import hashlib
import os
import sys


def identity() -> tuple[str, str, tuple[object, ...]]:
    """The implementation's name, the machine's, and the version."""
    about = sys.implementation
    machine = os.uname().machine if hasattr(os, "uname") else getattr(about, "_machine", sys.platform)
    return about.name, machine, tuple(about.version)[:3]


def drive_high(pin: int) -> None:
    """Quietens an active-low buzzer: the soft reset before a copy may have left its pin low."""
    from machine import Pin

    Pin(pin, Pin.OUT, value=1)


def beginning(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return bytes(file.read(64))
    except OSError:
        return None


def digests(path: str) -> dict[str, str]:
    """The SHA-256 of each file at or under a path, and "" for each folder."""
    try:
        is_folder = os.stat(path)[0] & 0x4000
    except OSError:
        return {}
    if is_folder:
        found = {path: ""}
        for name in os.listdir(path):
            found.update(digests(path + "/" + name))
        return found
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(512):
            digest.update(chunk)
    return {path: binascii.hexlify(digest.digest()).decode()}
