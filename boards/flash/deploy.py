"""Copies a bundle onto a board. Wherever it stops, the board plays the old version or the new."""

import sys
from collections.abc import Callable

from boards.build.bundle import MAIN, MAIN_MARK
from boards.flash.usb import BOOT_PY, Connection, digest


def deploy(
    board: Connection, bundle: dict[str, bytes], confirm: Callable[[str], None], force: bool = False
) -> None:
    """`confirm` asks a question, and raises unless the answer is yes."""
    boot_backup = _backup_for_bad_boot(board, confirm, force)
    backup = _backup_for_foreign_main(board, confirm)
    outdated = board.call("outdated", {path: digest(data) for path, data in bundle.items()})
    # In the bundle's order, main.py goes last: until then, the board starts whatever it started before.
    changed = [path for path in bundle if path in outdated]

    if boot_backup:
        board.call("os.rename", BOOT_PY, boot_backup)
    for number, path in enumerate(changed, 1):
        _progress(f"Copying {number}/{len(changed)}: {path}")
        board.write(path, bundle[path], backup if path == MAIN else None)
    removed = board.call("remove_older_files", list(bundle))
    board.reset()
    _progress(
        f"Copied {len(changed)}, removed {removed}, verified {len(bundle)} files. The box is restarting."
    )
    if sys.stdout.isatty():
        print()


def _backup_for_bad_boot(board: Connection, confirm: Callable[[str], None], force: bool) -> str | None:
    if not board.call("has_code", BOOT_PY):
        return None
    if not board.boot_fault or force:
        said = board.boot_fault or "runs before Table Timer at each start, so it can slow it or take its pins"
        print(f"warning: the board's {BOOT_PY} {said}", file=sys.stderr)
        return None
    backup = str(board.call("free_backup_name", BOOT_PY))
    print(f"The board's {BOOT_PY} {board.boot_fault}, so Table Timer might never start.")
    confirm(f"Set {BOOT_PY} aside as {backup}?")
    return backup


def _backup_for_foreign_main(board: Connection, confirm: Callable[[str], None]) -> str | None:
    if not board.call("has_foreign_main", MAIN_MARK.decode()):
        return None
    backup = str(board.call("free_backup_name", MAIN))
    confirm(f"The board has a {MAIN} that is not Table Timer's. Replace it, and keep it as {backup}?")
    return backup


def _progress(text: str) -> None:
    print(f"\r{text}\x1b[K" if sys.stdout.isatty() else f"{text}\n", end="", flush=True)
