"""The backup file: a zip of saves/. boards/installer/page/backup.js reads it by the same rules."""

import io
import re
import struct
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from boards.errors import UserError
from firmware.tabletimer.saving.record import FORMAT_VERSION, MAGIC

Saves = dict[str, bytes]  # by their paths on a board, such as saves/chess.plays/3.sav

_FOLDER = "saves/"
_MOST_BYTES = 4 * 1024 * 1024  # unpacked
_MOST_FILE_BYTES = 2 * _MOST_BYTES  # with room for the zip's own headers
_MOST_ENTRIES = 4096
_LONGEST_PATH = 255
_END_MARK = b"PK\x05\x06"
_ERASED = 0x80  # added to a save's version
# What macOS and Windows add when somebody packs the folder again, and a write that a box did not finish.
_LITTER = re.compile(r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|new\.tmp)\Z", re.I)
_PLAIN_NAME = re.compile(r"(?!\.\.?\Z)[^\x00-\x1f\x7f-\x9f:]{1,100}")
# A box that was stopped in the middle of its boot may still have a game's newest save in latest/.
_GAME = re.compile(r"saves/(?:latest/)?([^/]+)\.(sav\Z|plays/)")

_NOT_A_BACKUP = "is not a Table Timer backup, which is a zip of the folder saves/"
_TOO_BIG = f"unpacks to more than 4 MB or {_MOST_ENTRIES} files, which is more than a box can hold"
_DAMAGED = "is damaged"


class _Refusal(Exception):
    """The caller adds which file."""


def write_backup(saves: Saves, path: Path) -> None:
    """An older file of that name stays whole until the new one is."""
    unfinished = path.with_name(path.name + ".unfinished")
    try:
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in sorted(saves):
                if not _LITTER.search(name):
                    archive.writestr(name, saves[name])
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def read_backup(path: Path) -> Saves:
    """All of them, checked."""
    try:
        saves = _unpack(path)
        if name := newer_than(FORMAT_VERSION, saves):
            raise _Refusal(f"is from a newer release, as {name!r} shows; update Table Timer first")
    except _Refusal as refusal:
        raise UserError(f"{path} {refusal}; nothing was changed") from None
    return saves


def newer_than(save_format: int, saves: Saves) -> str | None:
    """The first save that a firmware with this format could not open."""
    for name, data in saves.items():
        has_version = name.endswith(".sav") and data.startswith(MAGIC) and len(data) > len(MAGIC)
        if has_version and data[len(MAGIC)] & ~_ERASED > save_format:
            return name
    return None


def games_in(saves: Saves) -> list[str]:
    """The settings and home are saved as games are, so they may be among them."""
    return sorted({_game_of(name) for name in saves} - {""})


def after_restore(present: Saves, backup: Saves) -> Saves:
    """A game in the backup comes with its own earlier plays, and no others."""
    games, tops = games_in(backup), {_top_of(name) for name in backup}

    def stays(name: str) -> bool:
        game, top = _game_of(name), _top_of(name)
        return game not in games and _FOLDER + top not in backup if game else top not in tops

    return {name: data for name, data in present.items() if stays(name)} | backup


def _game_of(name: str) -> str:
    """Empty if it is no game's, like the crash report or a file that was set aside."""
    return found[1] if (found := _GAME.match(name)) else ""


def _top_of(name: str) -> str:
    return name.split("/")[1]


def _unpack(path: Path) -> Saves:
    with path.open("rb") as file:
        data = file.read(_MOST_FILE_BYTES + 1)
    if not data.startswith(b"PK"):
        raise _Refusal(_NOT_A_BACKUP)
    if len(data) > _MOST_FILE_BYTES:
        raise _Refusal(_TOO_BIG)
    if not zipfile.is_zipfile(io.BytesIO(data)):
        raise _Refusal("is cut short")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile ignores the count at the zip's end, and so damage can hide entries from it.
            (count,) = struct.unpack_from("<10xH", data, data.rindex(_END_MARK))
            if count != len(archive.infolist()):
                raise _Refusal(_DAMAGED)
            return _saves_in(archive)
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, ValueError):
        raise _Refusal(_DAMAGED) from None


def _saves_in(archive: zipfile.ZipFile) -> Saves:
    named = [
        (entry.orig_filename.replace("\\", "/").removeprefix("./"), entry) for entry in archive.infolist()
    ]
    entries = [(name, entry) for name, entry in named if name[-1:] not in "/" and not _LITTER.search(name)]
    wrapper = _wrapper_of([name for name, _ in entries])
    if len(named) > _MOST_ENTRIES or sum(entry.file_size for _, entry in entries) > _MOST_BYTES:
        raise _Refusal(_TOO_BIG)
    saves = {}
    for name, entry in entries:
        is_locked = entry.flag_bits & 1
        if is_locked or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _Refusal(_NOT_A_BACKUP)
        with archive.open(entry) as packed:
            # With a size, zipfile never unpacks more than the entry claims. Its end checks the checksum.
            saves[name.removeprefix(wrapper)] = packed.read(entry.file_size + 1)
    folders = {str(parent) for name in saves for parent in PurePosixPath(name).parents}
    if len(saves) < len(entries) or folders & saves.keys():
        raise _Refusal(_DAMAGED)
    return saves


def _wrapper_of(names: list[str]) -> str:
    """Windows unpacks saves/ into a folder named after the zip, and people pack that. Checks each name."""
    is_bare = not names or any(name.startswith(_FOLDER) for name in names)
    wrapper = "" if is_bare else names[0].split("/")[0] + "/"
    if not any(name.startswith(wrapper + _FOLDER) for name in names):
        raise _Refusal(_NOT_A_BACKUP)
    for name in names:
        is_plain = len(name) <= _LONGEST_PATH and all(map(_PLAIN_NAME.fullmatch, name.split("/")))
        if not (is_plain and name.startswith(wrapper + _FOLDER)):
            raise _Refusal(f"has a name outside saves/: {name[:100]!r}")
    return wrapper
