"""Keeps the virtual flash's saves in a folder between runs, as the very files that a board holds."""

import contextlib
import re
import shutil
from pathlib import Path

import filelock
import platformdirs

from host_sim.virtual.flash import BLOCK_BYTES, LOADER_READ_SIZE, Flash

_PREFIX = "saves/"
_GAME = r"[a-z][a-z0-9_-]{0,39}"
_OUR_FOLDER = re.compile(rf"{_GAME}\.[a-z]{{1,20}}")  # such as dice.plays
# The owner's own files in the folder are left alone.
_OURS = re.compile(
    rf"{_GAME}\.sav(\.bad[1-9])?|crash\.txt|{_OUR_FOLDER.pattern}(/[a-z0-9][a-z0-9_.-]{{0,49}})+"
)
_LONGEST_BYTES = 4 * BLOCK_BYTES  # no good save is near that size
_PARTIAL = ".partial"  # in the folder itself, which may be a link to another disk


def default_folder() -> Path:
    return platformdirs.user_data_path("tabletimer", appauthor=False) / "saves"


def _names_in(folder: Path) -> list[str]:
    """The saves' paths within it, with the present plays first."""
    paths = sorted(folder.glob("*"))
    paths += [path for top in paths if _OUR_FOLDER.fullmatch(top.name) for path in sorted(top.rglob("*"))]
    names = [path.relative_to(folder).as_posix() for path in paths]
    return [name for name in names if _OURS.fullmatch(name) and (folder / name).is_file()]


def _remove(folder: Path, name: str) -> None:
    """With any sub-folder that this leaves empty."""
    (folder / name).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


class SavedFlash:
    def __init__(self, folder: Path, fresh: bool) -> None:
        """A fresh start moves the old saves to FOLDER.previous."""
        self.flash = Flash()
        self.problem = ""  # why the saves are not being kept
        self._folder = folder
        self._kept: dict[str, bytes] = {}
        self._lock = filelock.FileLock(folder.with_suffix(".lock"))
        self._may_write = True
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            self._give_up("another simulator is using them")
        except OSError:
            pass  # if nothing can be written there, `keep` will say so
        try:
            if not fresh:
                self._load()
            elif self._may_write:
                self._move_to_previous()
        except OSError as error:
            self._give_up(f"{error.filename or 'one'} can't be read or moved ({error.strerror})")
        self._seen_operations = self.flash.operations

    def keep(self) -> None:
        """Mirror what changed. A folder that can't be written does not stop the game."""
        if self._may_write and self.flash.operations != self._seen_operations:
            self._seen_operations = self.flash.operations
            self._write()

    def close(self) -> None:
        """Tries once more, if that is needed, and leaves the folder to others."""
        if self._may_write and self.problem:
            self._write()
        self._lock.release()

    def _load(self) -> None:
        for name in _names_in(self._folder):
            with (self._folder / name).open("rb") as file:
                self._kept[name] = file.read(_LONGEST_BYTES)
            self.flash.put(_PREFIX + name, self._kept[name])

    def _move_to_previous(self) -> None:
        names, previous = _names_in(self._folder), self._folder.with_suffix(".previous")
        if names:
            for name in _names_in(previous):
                _remove(previous, name)
        for name in names:
            (previous / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(self._folder / name, previous / name)
            _remove(self._folder, name)

    def _give_up(self, cause: str) -> None:
        self._may_write = False
        self.problem = f"can't keep saves in {self._folder}: {cause}"

    def _write(self) -> None:
        files = {
            name: data for name, data in self.flash.saves(LOADER_READ_SIZE).items() if _OURS.fullmatch(name)
        }
        partial = self._folder / _PARTIAL
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            # A file that was set aside, or became an earlier play, is written before its old name is reused.
            for name in sorted(files, key=lambda name: (name in self._kept, "/" not in name)):
                if files[name] != self._kept.get(name):
                    partial.write_bytes(files[name])
                    (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                    partial.replace(self._folder / name)
            for name in self._kept.keys() - files.keys():
                _remove(self._folder, name)
            self._kept, self.problem = files, ""
        except OSError as error:
            self.problem = f"can't keep saves in {self._folder}: {error.strerror}"
            with contextlib.suppress(OSError):
                partial.unlink()
