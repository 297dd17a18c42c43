"""The saves that releases wrote, and what a box does with a changed one."""

import struct
from binascii import crc32

from host_sim import Board, play
from tabletimer.saving import record
from tests.helpers import ROOT, flash_with

SAMPLES = ROOT / "tests" / "saves"


NAMES = ("gribouille", "pilule", "timer", "settings", "home")


def sample_files(version="1"):
    folder = SAMPLES / version
    return {
        f"saves/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in folder.rglob("*.sav")
    }


def sealed(body):
    return body + struct.pack("<I", crc32(body))


def numbers_in(data):
    """Of a save of formats 1 to 3."""
    return record.decode(data[3:-4])


def old_save(numbers, version=1):
    return sealed(b"TT" + bytes([version]) + record.encode(numbers))


def saves(flash):
    return {f"saves/{name}": data for name, data in flash.saves().items() if name.endswith(".sav")}


def boot_with(name, data, runtime="cpython"):
    """Whether the device reported damage, having checked that it did no harm."""
    good = sample_files()
    path = f"saves/{name}.sav"
    with Board(runtime=runtime, flash=flash_with(good | {path: data})) as board:
        if board.status()["screen"] != "notice.damaged":  # home looks into the numbers of version 1
            play(board, "hold back\nwait 300ms")
            del good["saves/pilule.sav"]  # it was on screen, so going home has rewritten it
        damaged = board.status()["screen"] == "notice.damaged"
        if damaged:
            play(board, "wait 300ms")
            files = board.flash.files()
            assert files[path + ".bad1"] == data
            assert all(files[other] == good[other] for other in good if other != path)
        play(board, f"hold back 30ms\nhold back\nchoose {'timer' if name == 'home' else name}\npress go 2")
        return damaged
