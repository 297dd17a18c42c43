"""MicroPython's mount table, for CPython. It stands in for `vfs`, `os` and `open`."""

import errno
from typing import Any


class Mounts:
    def __init__(self) -> None:
        self._mounted: dict[str, Any] = {}

    def mount(self, file_system: Any, point: str) -> None:
        if point in self._mounted:
            raise OSError(errno.EPERM)
        file_system.mount(False, False)
        self._mounted[point] = file_system

    def umount(self, point: str) -> None:
        if point not in self._mounted:
            raise OSError(errno.EINVAL)
        self._mounted.pop(point).umount()

    def open(self, path: str, mode: str = "r") -> Any:
        file_system, path = self._find(path)
        return file_system.open(path, mode)

    def stat(self, path: str) -> Any:
        file_system, path = self._find(path)
        return file_system.stat(path)

    def statvfs(self, path: str) -> Any:
        file_system, path = self._find(path)
        return file_system.statvfs(path)

    def listdir(self, path: str) -> list[str]:
        file_system, path = self._find(path)
        return [entry[0] for entry in file_system.ilistdir(path)]

    def remove(self, path: str) -> None:
        file_system, path = self._find(path)
        file_system.remove(path)

    def mkdir(self, path: str) -> None:
        file_system, path = self._find(path)
        file_system.mkdir(path)

    def rename(self, old_path: str, new_path: str) -> None:
        file_system, old_path = self._find(old_path)
        file_system.rename(old_path, self._find(new_path)[1])

    def _find(self, path: str) -> tuple[Any, str]:
        for point, file_system in self._mounted.items():
            if (path + "/").startswith(point + "/"):
                return file_system, path.removeprefix(point) or "/"
        return self._mounted["/"], path
