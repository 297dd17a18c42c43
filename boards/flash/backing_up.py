"""`tabletimer backup` and `tabletimer restore`."""

import shlex
from pathlib import Path

from boards.errors import UserError
from boards.flash import backup_file, board_saves
from boards.flash.backup_file import Saves
from boards.flash.box import box_on
from boards.flash.ports import find_port
from boards.flash.usb import Connection, connect
from boards.flash.wishes import Confirm

_SPARE_BLOCKS = 4  # for the file in transit, and for the box's next save


def back_up(path: Path, port: str | None, confirm: Confirm) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"{path}: give the name of a file in a folder that exists, such as games.zip")
    if path.exists():
        confirm(f"{path} exists already. Replace it?")
    with connect(find_port(port)) as board:
        board.check_file_system()
        box_on(board)  # which quietens its buzzer
        saves = board_saves.read_saves(board)
    if not backup_file.games_in(saves):
        raise UserError("the box has no saved games, so no file was written")
    backup_file.write_backup(saves, path)
    print(f"Wrote the saves of {', '.join(backup_file.games_in(saves))} to {path}")


def restore(path: Path, port: str | None, confirm: Confirm) -> None:
    backup = backup_file.read_backup(path)
    with connect(find_port(port)) as board:
        board.check_file_system()
        box = box_on(board)
        if not box or not box.save_format:
            raise UserError("the board has no working Table Timer; run `tabletimer flash` first")
        if backup_file.newer_than(box.save_format, backup):
            raise UserError(
                f"{path} is from a newer release than the box's {box.version}; run `tabletimer flash` first"
            )
        present = board_saves.read_saves(board)
        after = backup_file.after_restore(present, backup)
        replaced = {name: data for name, data in present.items() if after.get(name) != data}
        new = {name: data for name, data in backup.items() if present.get(name) != data}
        _check_room(board, new, replaced)
        if games := backup_file.games_in(replaced):
            confirm(f"This replaces the box's saves of {', '.join(games)}. A copy of them is kept. Go on?")
        if replaced:
            _keep(present)
        for name in replaced.keys() - after.keys():
            board.call("remove", name)
        for name, data in new.items():
            board.write(name, data)
    print(f"Restored {', '.join(backup_file.games_in(backup))}. The box is restarting.")


def _check_room(board: Connection, new: Saves, replaced: Saves) -> None:
    free, block_bytes = board.call("free_blocks")
    if new and _blocks(new, block_bytes) + _SPARE_BLOCKS > free + _blocks(replaced, block_bytes):
        raise UserError("these saves don't fit in the board's flash; nothing was changed")


def _blocks(files: Saves, block_bytes: int) -> int:
    """At the most. Each folder takes two."""
    folders = {name.rpartition("/")[0] for name in files}
    return 2 * len(folders) + sum(len(data) // (block_bytes - 8) + 1 for data in files.values())


def _keep(present: Saves) -> None:
    kept = board_saves.new_folder_for_a_copy() / "before-restore.zip"
    backup_file.write_backup(present, kept)
    print(f"To get back what the box had before, run:\n  tabletimer restore {shlex.quote(str(kept))}")
