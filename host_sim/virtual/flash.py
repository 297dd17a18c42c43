"""The flash chip, holding a real littlefs set up as MicroPython's ESP32 port does it."""

import errno
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from littlefs import LittleFS, LittleFSError, lfs
from littlefs.context import UserContext

from host_sim.virtual import costs

BLOCK_BYTES = 4096
BLOCKS = 512
ERASE_US = 45_000
PROGRAM_US_PER_BYTE = 3
SLOW_SAVE_US = 400_000
STOCK_READ_SIZE = 32
LOADER_READ_SIZE = 256
_SAVES = "saves/"
_LATEST = "saves/latest/"
_MTIME_ATTRIBUTE = 1
_ERASED = b"\xff" * BLOCK_BYTES

Blocks = dict[int, bytes]  # erased blocks are left out


def _overwrite(blocks: Blocks, block: int, offset: int, data: bytes) -> None:
    old = blocks.get(block, _ERASED)
    blocks[block] = old[:offset] + data + old[offset + len(data) :]


class _Journal(UserContext):
    """What littlefs believes is in the chip, and the operations that the chip has yet to carry out."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = dict(blocks)
        self.operations: list[tuple[int, int, bytes, int]] = []
        self.reading_us = 0.0

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        self.reading_us += costs.BLOCK_READ_US + size * costs.READ_US_PER_BYTE
        return bytearray(self.blocks.get(block, _ERASED)[off : off + size])

    def prog(self, cfg: Any, block: int, off: int, data: bytes) -> int:
        return self._note(block, off, bytes(data), len(data) * PROGRAM_US_PER_BYTE)

    def erase(self, cfg: Any, block: int) -> int:
        return self._note(block, 0, _ERASED, ERASE_US)

    def _note(self, block: int, offset: int, data: bytes, takes_us: int) -> int:
        _overwrite(self.blocks, block, offset, data)
        self.operations.append((block, offset, data, takes_us))
        return 0


class Flash:
    def __init__(self, blocks: Blocks | None = None) -> None:
        self.blocks: Blocks = dict(blocks or {})
        self.full = False
        self.slow = False
        self.operations = 0
        self.on_change: Callable[[], None] = lambda: None  # twice an operation: half done, and done
        self.mount()

    @classmethod
    def from_image(cls, image: bytes) -> "Flash":
        return cls(
            {at // BLOCK_BYTES: image[at : at + BLOCK_BYTES] for at in range(0, len(image), BLOCK_BYTES)}
        )

    def image(self) -> bytes:
        return b"".join(self.blocks.get(block, _ERASED) for block in range(BLOCKS))

    def mount(self, read_size: int = STOCK_READ_SIZE) -> None:
        """Forget whatever had not reached the chip, as a reboot does."""
        self._journal = _Journal(self.blocks)
        self._fs = LittleFS(
            self._journal,
            mount=False,
            block_size=BLOCK_BYTES,
            block_count=BLOCKS,
            read_size=read_size,
            prog_size=32,
            cache_size=min(BLOCK_BYTES, 4 * max(read_size, 32)),
            lookahead_size=32,
            block_cycles=100,
        )
        with self.in_use():
            if not self.blocks:
                self._fs.format()
            self._fs.mount()

    def take_reading_us(self) -> int:
        """What the reads since the last call would have taken on a chip."""
        reading_us, self._journal.reading_us = self._journal.reading_us, 0
        return round(reading_us)

    @contextmanager
    def in_use(self, spend: Callable[[int], None] = lambda us: None) -> Iterator[LittleFS]:
        """Then carries out littlefs's operations one by one, so power can go in the middle of any."""
        try:
            yield self._fs
        except LittleFSError as error:
            raise OSError(-error.code) from None
        except OSError as error:
            cause = error.__cause__
            raise OSError(
                -cause.code if isinstance(cause, LittleFSError) else error.errno or error.args[0]
            ) from None
        finally:
            operations, self._journal.operations = self._journal.operations, []
            for block, offset, data, takes_us in operations:
                self.operations += 1
                _overwrite(self.blocks, block, offset, data[: len(data) // 2])
                self.on_change()
                spend(takes_us)
                _overwrite(self.blocks, block, offset, data)
                self.on_change()

    def files(self, read_size: int = STOCK_READ_SIZE) -> dict[str, bytes]:
        """Everything in the chip as it stands, by path. Long saves of release 1.1 need LOADER_READ_SIZE."""
        copy = Flash(self.blocks)
        copy.mount(read_size)
        with copy.in_use() as fs:
            fs.fs_mkconsistent()  # a move that a power cut left half done hides a file
            paths = [f"{folder}/{name}".lstrip("/") for folder, _, names in fs.walk("/") for name in names]
            return {path: _read(fs, path) for path in paths}

    def saves(self, read_size: int = STOCK_READ_SIZE) -> dict[str, bytes]:
        """The files in the folder of saves, as the firmware reads them: those in `latest` come first."""
        files = self.files(read_size)
        return {
            path.removeprefix(folder): data
            for folder in (_SAVES, _LATEST)
            for path, data in files.items()
            if path.startswith(folder) and path.startswith(_LATEST) == (folder == _LATEST)
        }

    def install(self, program: dict[str, bytes]) -> None:
        """Copy the files that differ, between boots."""
        found = self.files(LOADER_READ_SIZE)
        for path, data in program.items():
            if found.get(path) != data:
                self.put(path, data)
                # MicroPython notes each file's time, which lengthens the log that every lookup reads.
                with self.in_use() as fs:
                    fs.setattr(path, _MTIME_ATTRIBUTE, bytes(8))
        self.mount()

    def put(self, path: str, data: bytes) -> None:
        """Place a file, between boots."""
        with self.in_use() as fs:
            if "/" in path:
                fs.makedirs(path.rpartition("/")[0], exist_ok=True)
            with fs.open(path, "wb") as file:
                file.write(data)


def _read(fs: LittleFS, path: str) -> bytes:
    with fs.open(path, "rb") as file:
        return bytes(file.read())


class FileCalls:
    """The chip's side of guest/fake_fs.py.

    At chip speed the program is in the flash, and reading takes time. Otherwise it lies in front of the
    flash, read-only, so that a save takes the same time whatever is installed.
    """

    def __init__(
        self, flash: Flash, program: dict[str, bytes], stall: Callable[[int], None], chip_speed: bool = False
    ) -> None:
        self._flash = flash
        self._program = program
        self._stall = stall
        self._chip_speed = chip_speed
        self.python_factor = 1.0  # by the chip's frequency
        self._open: dict[int, Any] = {}
        self._paths: dict[int, str] = {}
        self._pieces = bytearray()

    def remount(self, read_size: int) -> None:
        with self._in_use():
            self._flash.mount(read_size)

    def stat(self, path: str) -> tuple[bool, int]:
        path = path.strip("/")
        if path in self._program:
            return False, len(self._program[path])
        if any(name.startswith(path + "/") for name in self._program):
            return True, 0
        with self._in_use() as fs:
            found = fs.stat(path)
            return found.type == found.TYPE_DIR, found.size

    def file_open(self, path: str) -> tuple[int, int]:
        """A handle, and the file's size."""
        data = self._program.get(path.strip("/"))
        if data is not None:
            return self._keep(path, io.BytesIO(data)), len(data)
        with self._in_use() as fs:
            file: Any = fs.open(path, "rb", buffering=0)
            return self._keep(path, file), lfs.file_size(fs.fs, file.fh)

    def file_read(self, handle: int, offset: int, size: int) -> str:
        file = self._open[handle]
        with self._in_use():
            if file.tell() != offset:
                file.seek(offset)
            return bytes(file.read(size)).hex()

    def file_loaded(self, handle: int, size: int) -> None:
        factor = costs.SOURCE_FACTOR if self._paths[handle].endswith(".py") else 1
        self._charge(size * costs.LOAD_US_PER_BYTE * factor * self.python_factor)

    def file_open_to_write(self, path: str, mode: str) -> int:
        if self._flash.slow:
            self._stall(SLOW_SAVE_US)
        with self._in_use() as fs:
            return self._keep(path, fs.open(path, mode, buffering=0))

    def file_piece(self, offset: int, data: str) -> None:
        """Of what the next `file_write` writes."""
        self._pieces[offset:] = bytes.fromhex(data)

    def file_write(self, handle: int, size: int) -> None:
        self._need_room()
        self._charge(size * costs.ENCODE_US_PER_BYTE * self.python_factor)
        with self._in_use():
            self._open[handle].write(bytes(self._pieces[:size]))

    def file_close(self, handle: int) -> None:
        with self._in_use():
            self._open.pop(handle).close()

    def mkdir(self, path: str) -> None:
        self._need_room()
        with self._in_use() as fs:
            fs.mkdir(path)

    def rename(self, old_path: str, new_path: str) -> None:
        self._need_room()
        with self._in_use() as fs:
            fs.rename(old_path, new_path)

    def remove(self, path: str) -> None:
        """It needs no free block, so it works on a full flash."""
        with self._in_use() as fs:
            fs.remove(path)

    def room(self) -> tuple[int, int, int]:
        """The size of a block, their number, and how many are free. The fault `flash-full` takes none."""
        with self._in_use() as fs:
            return BLOCK_BYTES, BLOCKS, BLOCKS - fs.used_block_count

    def listing(self, path: str) -> list[tuple[str, bool]]:
        """Each name, and whether it is a folder."""
        with self._in_use() as fs:
            return [(found.name, found.type == found.TYPE_DIR) for found in fs.scandir(path)]

    @contextmanager
    def _in_use(self) -> Iterator[LittleFS]:
        with self._flash.in_use(self._stall) as fs:
            try:
                yield fs
            finally:
                self._charge(self._flash.take_reading_us())

    def _charge(self, duration_us: float) -> None:
        if self._chip_speed and duration_us:
            self._stall(round(duration_us))

    def _keep(self, path: str, file: Any) -> int:
        handle = max(self._open, default=0) + 1
        self._open[handle], self._paths[handle] = file, path
        return handle

    def _need_room(self) -> None:
        if self._flash.full:
            raise OSError(errno.ENOSPC)
