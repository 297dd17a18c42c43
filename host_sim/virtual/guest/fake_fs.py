"""The virtual flash as a file system. It is mounted at the root, on either runtime."""

import gc
import io

import link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CHUNK_BYTES = 255
_WRITTEN_CHUNK_BYTES = 128
_GET_BUFFER_SIZE = 11  # the importer's question to a stream


class ReadFile(io.IOBase):
    """Reads in small pieces, as littlefs does: whole files would fragment the heap under test."""

    def __init__(self, path: str) -> None:
        self._handle, self._size = link.call("file_open", path)
        self._offset = 0

    def seek(self, offset: int, whence: int = 0) -> int:
        self._offset = offset + (0, self._offset, self._size)[whence]
        return self._offset

    def read(self, size: int = 1 << 20) -> bytes:
        size = max(0, min(size, self._size - self._offset))
        chunks = []
        for at in range(0, size, _CHUNK_BYTES):
            wanted = min(size - at, _CHUNK_BYTES)
            chunks.append(bytes.fromhex(link.call("file_read", self._handle, self._offset, wanted)))
            self._offset += wanted
        if link.costs_us:
            link.call("file_loaded", self._handle, size)
            link.allocate_for_reading(size)
        gc.collect()  # or the importer's objects would be scattered among the link's garbage
        return b"".join(chunks)  # one block of this size, as on a chip

    def close(self) -> None:
        link.call("file_close", self._handle)

    def readinto(self, buffer: bytearray) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def ioctl(self, request: int, argument: int) -> int:
        return _CHUNK_BYTES if request == _GET_BUFFER_SIZE else 0

    def __iter__(self) -> "Iterator[bytes]":
        rest = b""
        while chunk := self.read(_CHUNK_BYTES):
            lines = (rest + chunk).split(b"\n")
            rest = lines.pop()
            for line in lines:
                yield line + b"\n"
        if rest:
            yield rest

    def __enter__(self) -> "ReadFile":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class WrittenFile:
    def __init__(self, path: str, mode: str) -> None:
        self._handle = link.call("file_open_to_write", path, mode)

    def write(self, data: bytes) -> int:
        link.allocate("save")
        for at in range(0, len(data), _WRITTEN_CHUNK_BYTES):  # a chip needs no heap for a copy of it all
            link.call("file_piece", at, data[at : at + _WRITTEN_CHUNK_BYTES].hex())
        link.call("file_write", self._handle, len(data))  # one call in C, which Ctrl-C can't cut short
        return len(data)

    def close(self) -> None:
        link.call("file_close", self._handle)

    def __enter__(self) -> "WrittenFile":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class FileSystem:
    def mount(self, readonly: bool, mkfs: bool) -> None:
        """It is always there."""

    def umount(self) -> None:
        """Nothing is left to write."""

    def chdir(self, path: str) -> None:
        if path != "/":
            raise OSError("the firmware stays in the root")

    def open(self, path: str, mode: str = "r") -> object:
        if mode in ("wb", "r+b"):
            return WrittenFile(path, mode)
        if mode == "rb":
            return ReadFile(path)
        with ReadFile(path) as file:
            return io.StringIO(file.read().decode())

    def stat(self, path: str) -> tuple[int, ...]:
        is_folder, size = link.call("stat", path)
        return 0x4000 if is_folder else 0x8000, 0, 0, 0, 0, 0, size, 0, 0, 0

    def statvfs(self, path: str) -> tuple[int, ...]:
        block_bytes, blocks, free = link.call("room")
        return block_bytes, block_bytes, blocks, free, free, 0, 0, 0, 0, 255

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int]]":
        return iter(
            [(name, 0x4000 if is_folder else 0x8000, 0) for name, is_folder in link.call("listing", path)]
        )

    def remove(self, path: str) -> None:
        link.call("remove", path)

    def mkdir(self, path: str) -> None:
        link.call("mkdir", path)

    def rename(self, old_path: str, new_path: str) -> None:
        link.call("rename", old_path, new_path)
