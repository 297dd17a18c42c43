"""Keeps the virtual flash's saves in a folder between runs, as the very files that a board holds."""

import contextlib
import re
import shutil
from pathlib import Path

import filelock
import platformdirs

from host_sim.virtual.flash import BLOCK_BYTES, Flash

_PREFIX = "saves/"
_OURS = re.compile(r"[a-z][a-z0-9_-]{0,39}\.sav(\.bad[1-9])?|crash\.txt")
_PARTIAL = ".partial"  # in the folder itself, which may be a link to another disk


def default_folder() -> Path:
    return platformdirs.user_data_path("tabletimer", appauthor=False) / "saves"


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

    def _paths(self) -> list[Path]:
        return [
            path for path in sorted(self._folder.glob("*")) if _OURS.fullmatch(path.name) and path.is_file()
        ]

    def _load(self) -> None:
        for path in self._paths():
            with path.open("rb") as file:
                self._kept[path.name] = file.read(BLOCK_BYTES)  # no good save is near that size
            self.flash.put(_PREFIX + path.name, self._kept[path.name])

    def _move_to_previous(self) -> None:
        paths, previous = self._paths(), self._folder.with_suffix(".previous")
        if paths:
            previous.mkdir(exist_ok=True)
            for old in previous.iterdir():
                if _OURS.fullmatch(old.name):
                    old.unlink()
        for path in paths:
            shutil.move(path, previous / path.name)

    def _give_up(self, cause: str) -> None:
        self._may_write = False
        self.problem = f"can't keep saves in {self._folder}: {cause}"

    def _write(self) -> None:
        files = {path.removeprefix(_PREFIX): data for path, data in self.flash.files().items()}
        files = {name: data for name, data in files.items() if _OURS.fullmatch(name)}
        partial = self._folder / _PARTIAL
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            # A file set aside is written under its new name before the old name is reused.
            for name in sorted(files, key=lambda name: name in self._kept):
                if files[name] != self._kept.get(name):
                    partial.write_bytes(files[name])
                    partial.replace(self._folder / name)
            for name in self._kept.keys() - files.keys():
                (self._folder / name).unlink(missing_ok=True)
            self._kept, self.problem = files, ""
        except OSError as error:
            self.problem = f"can't keep saves in {self._folder}: {error.strerror}"
            with contextlib.suppress(OSError):
                partial.unlink()
