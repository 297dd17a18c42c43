"""Sent to the board after survey.py, to read and write its files. Bytes travel in base64."""

import binascii
import hashlib
import os

_PACKAGE = "tabletimer"
_TEMPORARY = _PACKAGE + "/copy.tmp"
_copy = None


def remount(read_bytes: int) -> None:
    """Release 1.1 wrote with 256, and the stock 32 fails on some of its longer saves. Write only with 32."""
    try:
        import vfs
        from flashbdev import bdev

        again = vfs.VfsLfs2(bdev, readsize=read_bytes)  # type: ignore[abstract]
    except (ImportError, OSError):
        return  # it is not littlefs, or a MicroPython on which we never ran
    vfs.umount("/")
    vfs.mount(again, "/")


def listing(folder: str) -> list[tuple[str, int | None, str]]:
    """The path, size and SHA-256 of each file in it. A folder has no size. A tree might fill the heap."""
    paths = [folder + "/" + name for name in os.listdir(folder)] if _is_folder(folder) else []
    return [(path, None if _is_folder(path) else os.stat(path)[6], _digest(path)) for path in paths]


def contents(path: str, start: int, size: int) -> str:
    with open(path, "rb") as file:
        file.seek(start)
        return binascii.b2a_base64(file.read(size)).decode()


def free_blocks() -> tuple[int, int]:
    """How many, and the bytes in each."""
    facts = os.statvfs("/")
    return facts[3], facts[0]


def outdated(digests: dict[str, str]) -> list[str]:
    return [path for path in digests if _digest(path) != digests[path]]


def begin_copy() -> None:
    global _copy
    _make_parents(_TEMPORARY)
    _copy = open(_TEMPORARY, "wb")  # noqa: SIM115


def add_to_copy(piece: str) -> None:
    _copy.write(binascii.a2b_base64(piece))  # type: ignore[union-attr]


def finish_copy(path: str, digest: str, keep_old_as: str | None) -> bool:
    """It takes the old file's place in one step, and only if it is whole. Returns whether it was."""
    _copy.close()  # type: ignore[union-attr]
    if _digest(_TEMPORARY) != digest:
        os.remove(_TEMPORARY)
        return False
    _make_parents(path)
    if keep_old_as:
        os.rename(path, keep_old_as)
    os.rename(_TEMPORARY, path)
    return True


def remove(path: str) -> None:
    """With each folder that this leaves empty."""
    os.remove(path)
    folder = path.rpartition("/")[0]
    while folder and not os.listdir(folder):
        os.rmdir(folder)
        folder = folder.rpartition("/")[0]


def remove_older_files(wanted: list[str], folder: str = _PACKAGE) -> int:
    """Ours only, such as the modules of release 1.0. Returns how many there were."""
    removed = 0
    for name in os.listdir(folder):
        path = folder + "/" + name
        if _is_folder(path):
            removed += remove_older_files(wanted, path)
            if not os.listdir(path):
                os.rmdir(path)  # it would shadow a module of its name
        elif path not in wanted and _is_ours(path):
            os.remove(path)
            removed += 1
    return removed


def _is_ours(path: str) -> bool:
    is_code = path.rpartition(".")[2] in ("py", "mpy", "tmp")
    return is_code or path == _PACKAGE + "/board.json" or path.startswith(_PACKAGE + "/ui/languages/")


def _is_folder(path: str) -> bool:
    try:
        return bool(os.stat(path)[0] & 0x4000)
    except OSError:
        return False


def _make_parents(path: str) -> None:
    parent = path.rpartition("/")[0]
    if parent and not _is_folder(parent):
        _make_parents(parent)
        os.mkdir(parent)


def _digest(path: str) -> str:
    """Empty if it can't be read."""
    digest = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            while chunk := file.read(512):
                digest.update(chunk)
    except OSError:
        return ""
    return binascii.hexlify(digest.digest()).decode()
