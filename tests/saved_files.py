"""The saves that releases wrote, and what a box does with a changed one."""

import functools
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


@functools.cache
def converted_samples():
    """What becomes of the samples of format 1 on a box where none is damaged."""
    with Board(flash=flash_with(sample_files())) as board:
        play(board, "hold back\nwait 3s")
        return board.flash.saves()


def boot_with(name, data, runtime="cpython"):
    """Whether the device reported damage, having checked that it did no harm."""
    good = sample_files()
    path = f"saves/{name}.sav"
    with Board(runtime=runtime, flash=flash_with(good | {path: data})) as board:
        if board.status()["screen"] != "notice.damaged":  # home looks into the numbers of version 1
            play(board, "hold back\nwait 300ms")
        damaged = board.status()["screen"] == "notice.damaged"
        if damaged:
            play(board, "wait 300ms")
            files = board.flash.saves()
            assert files[f"{name}.sav.bad1"] == data
            # Docteur Pilule was on screen, and going home changes its save.
            for other in (f"{each}.sav" for each in NAMES if each not in (name, "pilule")):
                assert files[other] in (good["saves/" + other], converted_samples()[other]), other
            assert name == "pilule" or record.unpack(files["pilule.sav"]).progress != record.NO_PLAY
        play(board, f"hold back 30ms\nhold back\nchoose {'timer' if name == 'home' else name}\npress go 2")
        return damaged
