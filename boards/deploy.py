"""Copies a bundle onto a board. Wherever it stops, the board plays the old version or the new."""

import hashlib
import itertools
import sys
from collections.abc import Callable

from boards.bundle import MAIN, MAIN_MARK, PACKAGE, is_stale
from boards.errors import UserError
from boards.usb import Connection

# What the first release left in place during a copy. It carries the mark, so it is replaced without asking.
UNFINISHED_MAIN = MAIN_MARK + b' unfinished copy\nprint("Table Timer: run `tabletimer flash` again.")\n'
_TEMPORARY = f"{PACKAGE}/copy.tmp"


def deploy(board: Connection, bundle: dict[str, bytes], confirm: Callable[[str], None]) -> None:
    """`confirm` asks a question, and raises unless the answer is yes."""
    backup = _backup_for_foreign_main(board, confirm)
    found = board.call("digests", PACKAGE) | board.call("digests", MAIN)
    changed = [path for path, data in bundle.items() if found.get(path) != _digest(data)]
    stale = [
        path for path, digest in found.items() if digest and is_stale(path, bundle) and path != _TEMPORARY
    ]

    if PACKAGE not in found:
        board.call("os.mkdir", PACKAGE)
    # main.py goes last: until then, the board starts whatever it started before.
    for number, path in enumerate(sorted(changed, key=lambda path: path == MAIN), 1):
        _copy_to_temporary(board, path, bundle[path], f"Copying {number}/{len(changed)}: {path}")
        if path == MAIN and backup:
            board.call("os.rename", MAIN, backup)
        board.call("os.rename", _TEMPORARY, path)
    _remove(board, stale + [_TEMPORARY] * (_TEMPORARY in found and not changed), found)
    board.reset()
    _progress(
        f"Copied {len(changed)}, removed {len(stale)}, verified {len(bundle)} files. The board is restarting."
    )
    if sys.stdout.isatty():
        print()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _backup_for_foreign_main(board: Connection, confirm: Callable[[str], None]) -> str | None:
    beginning = board.call("beginning", MAIN)
    if not beginning or beginning.startswith(MAIN_MARK):
        return None
    names = (f"{MAIN}.bak{number or ''}" for number in itertools.count())
    backup = next(name for name in names if board.call("beginning", name) is None)
    confirm(f"The board has a {MAIN} that is not Table Timer's. Replace it, and keep it as {backup}?")
    return backup


def _copy_to_temporary(board: Connection, path: str, data: bytes, message: str) -> None:
    _progress(message)
    board.write(_TEMPORARY, data)
    if board.call("digests", _TEMPORARY) != {_TEMPORARY: _digest(data)}:
        board.call("os.remove", _TEMPORARY)
        raise UserError(f"{path} arrived damaged; try another cable, and run this again")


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
