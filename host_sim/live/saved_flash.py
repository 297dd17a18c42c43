"""Keeps the virtual flash's saves in a folder between runs, as the very files that a board holds."""

import shutil
import sys
from pathlib import Path

import platformdirs

from host_sim.virtual.flash import BLOCK_BYTES, Flash

_PREFIX = "saves/"


def default_folder() -> Path:
    return platformdirs.user_data_path("tabletimer", appauthor=False) / "saves"


class SavedFlash:
    def __init__(self, folder: Path, fresh: bool) -> None:
        """A fresh start moves the old saves to FOLDER.previous."""
        self.flash = Flash()
        self._folder = folder
        self._kept: dict[str, bytes] = {}
        self._complained = False
        if fresh and folder.exists():
            previous = folder.with_suffix(".previous")
            shutil.rmtree(previous, ignore_errors=True)
            folder.rename(previous)
        for path in sorted(folder.glob("*")):
            if path.is_file():
                with path.open("rb") as file:
                    self._kept[path.name] = file.read(BLOCK_BYTES)  # no good save is near that size
                self.flash.put(_PREFIX + path.name, self._kept[path.name])
        self._seen_operations = self.flash.operations

    def keep(self) -> None:
        """Mirror what changed. A folder that can't be written does not stop the game."""
        if self.flash.operations == self._seen_operations:
            return
        self._seen_operations = self.flash.operations
        files = {path.removeprefix(_PREFIX): data for path, data in self.flash.files().items()}
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            # A file set aside is written under its new name before the old name is reused.
            for name in sorted(files, key=lambda name: name in self._kept):
                if files[name] != self._kept.get(name):
                    partial = self._folder.with_suffix(".partial")
                    partial.write_bytes(files[name])
                    partial.replace(self._folder / name)
            for name in self._kept.keys() - files.keys():
                (self._folder / name).unlink(missing_ok=True)
            self._kept = files
        except OSError as error:
            if not self._complained:
                print(f"tabletimer: can't keep saves in {self._folder}: {error.strerror}", file=sys.stderr)
            self._complained = True
