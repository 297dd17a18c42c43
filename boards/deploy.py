"""Copies a bundle onto a board. Running it again mends a copy that was interrupted."""

import hashlib
import itertools
import sys
from collections.abc import Callable

from boards.bundle import MAIN, MAIN_MARK, PACKAGE, is_stale
from boards.errors import UserError
from boards.usb import Connection

# In place during a copy, so that a mixture of two versions never runs on the saved games.
UNFINISHED_MAIN = MAIN_MARK + b' unfinished copy\nprint("Table Timer: run `tabletimer flash` again.")\n'
_TEMPORARY = f"{PACKAGE}/main.tmp"


def deploy(board: Connection, bundle: dict[str, bytes], confirm: Callable[[str], None]) -> None:
    """`confirm` asks a question, and raises unless the answer is yes."""
    _keep_foreign_main(board, confirm)
    wanted = {path: hashlib.sha256(data).hexdigest() for path, data in bundle.items()}
    found = board.call("digests", PACKAGE) | board.call("digests", MAIN)
    changed = [path for path in bundle if found.get(path) != wanted[path] and path != MAIN]
    stale = [path for path, digest in found.items() if digest and is_stale(path, bundle)]

    if changed or stale or found.get(MAIN) != wanted[MAIN]:
        folders = {path[:at] for path in bundle for at, char in enumerate(path) if char == "/"}
        for folder in sorted(folders - found.keys()):
            board.call("os.mkdir", folder)
        _replace_main(board, UNFINISHED_MAIN)
        _remove(board, stale, found, folders)
        for number, path in enumerate(changed, 1):
            _progress(f"Copying {number}/{len(changed)}: {path}")
            board.write(path, bundle[path])
        _verify(board, PACKAGE, {path: digest for path, digest in wanted.items() if path != MAIN})
        _replace_main(board, bundle[MAIN])
        _verify(board, MAIN, {MAIN: wanted[MAIN]})
    board.reset()
    _progress(
        f"Copied {len(changed)}, removed {len(stale)}, verified {len(bundle)} files. The board is restarting."
    )
    if sys.stdout.isatty():
        print()


def _keep_foreign_main(board: Connection, confirm: Callable[[str], None]) -> None:
    beginning = board.call("beginning", MAIN)
    if beginning and not beginning.startswith(MAIN_MARK):
        names = (f"{MAIN}.bak{number or ''}" for number in itertools.count())
        backup = next(name for name in names if board.call("beginning", name) is None)
        confirm(f"The board has a {MAIN} that is not Table Timer's. Replace it, and keep it as {backup}?")
        board.call("os.rename", MAIN, backup)


def _replace_main(board: Connection, data: bytes) -> None:
    """In one step: half a main.py could not be told from somebody else's."""
    board.write(_TEMPORARY, data)
    board.call("os.rename", _TEMPORARY, MAIN)


def _remove(board: Connection, stale: list[str], found: dict[str, str], folders: set[str]) -> None:
    for path in stale:
        board.call("os.remove", path)
    # A left-over folder would shadow a module of its name.
    kept = [path for path, digest in found.items() if digest and path not in stale]
    for path in sorted(found.keys() - folders, reverse=True):
        if not found[path] and not any(file.startswith(path + "/") for file in kept):
            board.call("os.rmdir", path)


def _verify(board: Connection, under: str, wanted: dict[str, str]) -> None:
    found = board.call("digests", under)
    wrong = [path for path in wanted if found.get(path) != wanted[path]]
    if wrong:
        raise UserError(f"{wrong[0]} arrived damaged; try another cable, and run this again")


def _progress(text: str) -> None:
    print(f"\r{text}\x1b[K" if sys.stdout.isatty() else f"{text}\n", end="", flush=True)
