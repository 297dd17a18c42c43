"""A board's littlefs as bytes on this computer. `flash` imports this late, as it seldom needs littlefs."""

from littlefs import LittleFS, LittleFSError
from littlefs.context import UserContext

from boards.errors import UserError
from boards.flash.partitions import ERASED

_BLOCK_BYTES = 4096
_STOCK_READ_BYTES = 32
_WIDEST_READ_BYTES = 256  # release 1.1 wrote with this, and its longer saves may not open with less


def pack(files: dict[str, bytes], size: int) -> bytes:
    image = bytearray(ERASED * size)
    file_system = _littlefs(image, _STOCK_READ_BYTES)
    file_system.format()
    file_system.mount()
    try:
        for path, data in files.items():
            if "/" in path:
                file_system.makedirs(path.rpartition("/")[0], exist_ok=True)
            with file_system.open(path, "wb") as file:
                file.write(data)
    except (LittleFSError, OSError):
        raise UserError(f"the files don't fit in the board's {size // 1024} KB; choose fewer games") from None
    file_system.unmount()
    return bytes(image)


def read_files(image: bytes, folder: str) -> dict[str, bytes] | None:
    """All the files under that folder, by path. None if the file system is damaged."""
    file_system = _littlefs(bytearray(image), _WIDEST_READ_BYTES)
    files = {}
    try:
        file_system.mount()
        file_system.fs_mkconsistent()  # a move that a power cut left half done hides a file
        for parent, _, names in file_system.walk(folder) if folder in file_system.listdir("/") else ():
            for name in names:
                with file_system.open(f"{parent}/{name}", "rb") as file:
                    files[f"{parent}/{name}"] = bytes(file.read())
    except (LittleFSError, OSError, UnicodeDecodeError):
        return None
    return files


def _littlefs(image: bytearray, read_bytes: int) -> LittleFS:
    """With the settings that MicroPython gives it."""
    return LittleFS(
        UserContext(buffer=image),
        mount=False,
        block_size=_BLOCK_BYTES,
        block_count=len(image) // _BLOCK_BYTES,
        read_size=read_bytes,
        prog_size=32,
        cache_size=4 * read_bytes,
        lookahead_size=32,
        block_cycles=100,
    )
