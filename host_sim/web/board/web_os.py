"""`os` in a browser. The files are in memory, and the page copies each change to the browser's storage.

The firmware writes every file under a temporary name, and then renames it. So a change that the storage
refuses fails there, as on a full flash, and the firmware never claims what did not happen.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NO_SPACE = 28  # ENOSPC, as littlefs gives it

page: "Any" = None  # see device.js

listdir, mkdir, rmdir, stat = os.listdir, os.mkdir, os.rmdir, os.stat


def statvfs(path: str) -> tuple[int, ...]:
    """The firmware asks after a refusal. It finds no free blocks only if removing a file would help."""
    return (0 if page.takesWrites() else 4096,) * 10


def rename(path: str, new_path: str) -> None:
    stat(path)  # raises if it is not there
    if not page.keepRename(path, new_path):
        raise OSError(_NO_SPACE)
    os.rename(path, new_path)


def remove(path: str) -> None:
    stat(path)
    if not page.keepRemoval(path):
        raise OSError(_NO_SPACE)
    os.remove(path)
