"""Copies a bundle onto a board. Wherever it stops, the board plays the old version or the new."""

import hashlib
import sys
from collections.abc import Callable

from boards.build.bundle import MAIN, MAIN_MARK, PACKAGE, is_stale
from boards.errors import UserError
from boards.flash.usb import BOOT_PY, Connection

# What the first release left in place during a copy. It carries the mark, so it is replaced without asking.
UNFINISHED_MAIN = MAIN_MARK + b' unfinished copy\nprint("Table Timer: run `tabletimer flash` again.")\n'
_TEMPORARY = f"{PACKAGE}/copy.tmp"


def deploy(
    board: Connection, bundle: dict[str, bytes], confirm: Callable[[str], None], force: bool = False
) -> None:
    """`confirm` asks a question, and raises unless the answer is yes."""
    boot_backup = _backup_for_bad_boot(board, confirm, force)
    backup = _backup_for_foreign_main(board, confirm)
    found = board.call("digests", PACKAGE) | board.call("digests", MAIN)
    changed = [path for path, data in bundle.items() if found.get(path) != _digest(data)]
    stale = [
        path for path, digest in found.items() if digest and is_stale(path, bundle) and path != _TEMPORARY
    ]

    if boot_backup:
        board.call("os.rename", BOOT_PY, boot_backup)
    # main.py goes last: until then, the board starts whatever it started before.
    for number, path in enumerate(sorted(changed, key=lambda path: path == MAIN), 1):
        _progress(f"Copying {number}/{len(changed)}: {path}")
        copy_file(board, path, bundle[path], backup if path == MAIN else None)
    _remove(board, stale + [_TEMPORARY] * (_TEMPORARY in found and not changed), found)
    board.reset()
    _progress(
        f"Copied {len(changed)}, removed {len(stale)}, verified {len(bundle)} files. The board is restarting."
    )
    if sys.stdout.isatty():
        print()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _backup_for_bad_boot(board: Connection, confirm: Callable[[str], None], force: bool) -> str | None:
    if not board.call("has_code", BOOT_PY):
        return None
    if not board.boot_fault or force:
        said = board.boot_fault or "runs before Table Timer at each start, so it can slow it or take its pins"
        print(f"warning: the board's {BOOT_PY} {said}", file=sys.stderr)
        return None
    backup = board.free_backup_name(BOOT_PY)
    print(f"The board's {BOOT_PY} {board.boot_fault}, so Table Timer might never start.")
    confirm(f"Set {BOOT_PY} aside as {backup}?")
    return backup


def _backup_for_foreign_main(board: Connection, confirm: Callable[[str], None]) -> str | None:
    beginning = board.call("beginning", MAIN)
    if not beginning or beginning.startswith(MAIN_MARK):
        return None
    backup = board.free_backup_name(MAIN)
    confirm(f"The board has a {MAIN} that is not Table Timer's. Replace it, and keep it as {backup}?")
    return backup


def copy_file(board: Connection, path: str, data: bytes, backup: str | None = None) -> None:
    """It takes the old file's place in one step, and only once it is known to be whole."""
    board.call("make_folder", PACKAGE)
    board.write(_TEMPORARY, data)
    if board.call("digests", _TEMPORARY) != {_TEMPORARY: _digest(data)}:
        board.call("os.remove", _TEMPORARY)
        raise UserError(f"{path} arrived damaged; try another cable, and run this again")
    if backup:
        board.call("os.rename", path, backup)
    board.call("os.rename", _TEMPORARY, path)


def _remove(board: Connection, stale: list[str], found: dict[str, str]) -> None:
    for path in stale:
        board.call("os.remove", path)
    # A left-over folder would shadow a module of its name.
    kept = [path for path, digest in found.items() if digest and path not in stale]
    for path in sorted(found.keys() - {PACKAGE}, reverse=True):
        if not found[path] and not any(file.startswith(path + "/") for file in kept):
            board.call("os.rmdir", path)


def _progress(text: str) -> None:
    print(f"\r{text}\x1b[K" if sys.stdout.isatty() else f"{text}\n", end="", flush=True)
