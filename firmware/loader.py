"""Mounts the program, which is one file, and imports it from there.

littlefs reads a folder's whole log for every lookup, so sixty small files took three seconds to boot from.
A copy may stop between this file and the program, so a change of layout needs new names for both.
"""

import sys

sys.path[:] = [".frozen"]  # or the chip would search the flash for each of these
import io  # noqa: E402
import machine  # noqa: E402
import struct  # noqa: E402
import vfs  # noqa: E402
from binascii import crc32  # noqa: E402
from micropython import const  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.app import App

_PATH = const("/tabletimer/program.bin")
_ENTRY_BYTES = const(8)
_LONGEST_INDEX_BYTES = const(20_000)
_FASTEST_HZ = const(240_000_000)


class Program:
    """A read-only file system over a table (see boards/build/table.py). A folder is an empty entry.

    The first entry holds the checksums of all the others.
    """

    def __init__(self, path: str) -> None:
        self._file = file = open(path, "rb")  # noqa: SIM115
        head = file.read(2 * _ENTRY_BYTES)
        if len(head) < 2 * _ENTRY_BYTES:
            raise OSError(_PATH + " is cut short")
        key, self._checksums_at, _, end = struct.unpack("<IIII", head)
        if key != crc32(b"checksums") or not len(head) < self._checksums_at < end < _LONGEST_INDEX_BYTES:
            raise OSError(_PATH + " is damaged, or from another release")
        self._index = head + file.read(end - len(head))

    def mount(self, readonly: bool, mkfs: bool) -> None:
        """It is ready as it is."""

    def umount(self) -> None:
        self._file.close()

    def stat(self, path: str) -> tuple[int, ...]:
        start, _, end = struct.unpack_from("<III", self._index, self._find(path) + 4)
        return 0x8000 if end > start else 0x4000, 0, 0, 0, 0, 0, end - start, 0, 0, 0

    def open(self, path: str, mode: str) -> "Any":
        at = self._find(path)
        start, _, end = struct.unpack_from("<III", self._index, at + 4)
        self._file.seek(start)
        file: Any
        try:
            data = self._file.read(end - start)
            file, checksum = io.BytesIO(data), crc32(data)
        except MemoryError:
            if not path.endswith(".mpy") or "in_pieces" in path:
                raise
            from tabletimer.system.in_pieces import InPieces

            file = InPieces(self._file, start)
            checksum = file.checksum(end)
        checksum_at = self._checksums_at + 4 * (at // _ENTRY_BYTES - 1)
        if struct.pack("<I", checksum) != self._index[checksum_at : checksum_at + 4]:
            raise OSError(_PATH + " is damaged at " + path)
        return file

    def _find(self, path: str) -> int:
        """Where its entry is in the index."""
        key = struct.pack("<I", crc32(path.encode()))
        at: int = self._index.find(key, 0, self._checksums_at)
        while at > 0 and at % _ENTRY_BYTES:  # these bytes are not an entry's key
            at = self._index.find(key, at + 1, self._checksums_at)
        if at < 0:
            raise OSError(2)
        return at


def _remount() -> None:
    """The image reads its flash 32 bytes at a time, which makes a save that compacts take 400 ms."""
    try:
        from flashbdev import bdev

        faster = vfs.VfsLfs2(bdev, readsize=256, mtime=False)  # type: ignore[abstract]
    except (ImportError, OSError):
        return  # it is not littlefs, and stays as it is
    vfs.umount("/")
    vfs.mount(faster, "/")


def load() -> "App":
    try:
        machine.freq(_FASTEST_HZ)  # as hardware/power.py does for any code that it loads
    except ValueError:
        pass  # the C3 stops at 160 MHz
    _remount()
    try:
        vfs.mount(Program(_PATH), "/app")
        # Nobody else's module can stand in for ours, or for our copy of the OLED driver.
        sys.path[:] = ["/app", ".frozen"]
        from tabletimer.start import new_app

        return new_app()
    except Exception:
        sys.path[:] = ["/tabletimer", ".frozen"]
        __import__("distress")  # it says why, and beeps
        raise
