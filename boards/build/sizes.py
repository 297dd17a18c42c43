"""Whether a game fits the chip's heap, and the program its flash."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from boards.build.folders import is_script
from boards.build.languages import Warn
from boards.errors import UserError

KB = 1024
# The file system has 2 MB. It holds the saves, and two programs while one replaces the other.
_LARGEST_PROGRAM_BYTES = 900 * KB


class Room(NamedTuple):
    """Modelled: games were grown, by code, words or bytes, until they failed on the virtual board."""

    sure_bytes: int  # each kind still fitted; short strings grow the most as they are loaded
    most_bytes: int  # no kind came near this


def room_for(folder: Path) -> Room:
    """What the kit leaves of the heap. A script has less, since the code that runs it is loaded too."""
    return Room(12 * KB, 20 * KB) if is_script(folder) else Room(20 * KB, 40 * KB)


def need_room_for_game(sizes: Mapping[Path, int], room: Room, warn: Warn) -> None:
    """`sizes` has the bytes that each of the game's files takes once it is packed."""
    largest = max(sizes, key=lambda path: sizes[path])
    needed = sum(sizes.values()) + sizes[largest]  # a file is in memory twice while it is loaded
    facts = (
        f"it needs at least {needed // KB} KB of memory, and has {room.most_bytes // KB} KB at most. "
        f"This is its largest file ({sizes[largest] // KB} KB when packed)"
    )
    if needed > room.most_bytes:
        raise UserError(f"{largest}: the game is too big for the chip: {facts}")
    if needed > room.sure_bytes:
        warn(
            f"{largest}: the game may be too big for the chip: {facts}. "
            "Try it with `tabletimer replay --runtime micropython`"
        )


def need_room_for_program(program: bytes) -> None:
    if len(program) > _LARGEST_PROGRAM_BYTES:
        raise UserError(
            f"these games are too big for the chip's flash together: the program is {len(program) // KB} KB, "
            f"and {_LARGEST_PROGRAM_BYTES // KB} KB fit. List fewer games"
        )
