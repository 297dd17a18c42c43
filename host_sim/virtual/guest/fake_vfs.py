"""The part of `vfs` that Table Timer uses."""

import vfs

import link
from fake_fs import FileSystem

mount = vfs.mount
umount = vfs.umount


class VfsLfs2(FileSystem):
    def __init__(
        self, block_dev: object, readsize: int = 32, progsize: int = 32, *, mtime: bool = True
    ) -> None:
        link.call("remount", readsize)
        # littlefs keeps a read cache and a write cache on the heap, and one more for each open file.
        # The program is always open, and a save often.
        self._caches = bytearray(4 * 4 * max(readsize, progsize))
