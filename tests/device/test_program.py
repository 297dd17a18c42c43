"""The one file that holds the program, and the tables within it."""

import dataclasses
from binascii import crc32

import pytest

from boards.build import bundle
from boards.profiles.profile import load_profile
from host_sim import play
from host_sim.bench.boards import module_of
from host_sim.virtual.board import RUNTIMES
from tests.helpers import loaded, play_on, sounds

LETTERS = "bc"


def key_with_checksum(wanted):
    """A CRC is linear, so 40 letters, each of two kinds, can be chosen to give any."""
    base = crc32(b"b" * 40)
    basis = {}  # by highest bit: a change of the CRC, and the letters that make it
    for at in range(40):
        change, letters = crc32(b"b" * at + b"c" + b"b" * (39 - at)) ^ base, 1 << at
        while change and change.bit_length() in basis:
            other = basis[change.bit_length()]
            change, letters = change ^ other[0], letters ^ other[1]
        if change:
            basis[change.bit_length()] = change, letters
    left, letters = wanted ^ base, 0
    while left:
        other = basis[left.bit_length()]
        left, letters = left ^ other[0], letters ^ other[1]
    return "".join(LETTERS[letters >> at & 1] for at in range(40))


def keys_that_match_across_entries(index):
    for at in range(1, 8):
        wanted = int.from_bytes(index[8 + at : 12 + at], "little")
        key = key_with_checksum(wanted)
        assert crc32(key.encode()) == wanted
        yield key


def test_a_table_finds_no_key_across_two_entries(board):
    table = board.evaluate(f"{loaded('ui.assets')}.Table('en')")
    assert table.get("yes")
    assert not any(map(table.get, keys_that_match_across_entries(table._data)))


def test_the_program_finds_no_file_across_two_entries(board):
    program = board.evaluate("sys.modules['loader'].Program('/tabletimer/program.bin')")
    assert program.stat("/tabletimer/app.mpy")
    for key in keys_that_match_across_entries(program._index):
        with pytest.raises(OSError):
            program.stat(key)


def garbled(program, text):
    at = program.index(text)
    return program[:at] + b"?" + program[at + 1 :]


DAMAGES = {
    "missing": lambda program: None,
    "empty": lambda program: b"",
    "zeros": lambda program: bytes(len(program)),
    "erased": lambda program: b"\xff" * len(program),
    "cut in the index": lambda program: program[:200],
    "cut in half": lambda program: program[: len(program) // 2],
    "one byte of the loop": lambda program: garbled(program, b"_catch_up"),
    "one byte of the profile": lambda program: garbled(program, b'"buzzer"'),
}


def with_damage(runtime, damage):
    class Damaged(RUNTIMES[runtime]):
        def program(self, profile):
            files = super().program(profile)
            files[bundle.PROGRAM] = damage(files[bundle.PROGRAM])
            return {path: data for path, data in files.items() if data is not None}

    return Damaged


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("active_low", [False, True])
def test_a_missing_or_damaged_program_beeps_and_says_why(new_board, runtime, damage, active_low):
    profile = dataclasses.replace(load_profile(), buzzer_active_low=active_low)
    board = new_board(profile, with_damage(runtime, DAMAGES[damage]))
    board.wait(30_000)
    assert [round(length_ms, -1) for _, length_ms, _ in sounds(board)] == [400] * 3
    assert not board.buzzer.energised
    assert "program.bin is missing or damaged.\nFlash the box again" in board.console


def test_damage_that_keeps_even_the_crash_notice_off_the_screen_beeps_too(new_board, runtime):
    board = new_board(
        runtime=with_damage(runtime, lambda program: program.replace(b"Table Timer", b"?" * 11))
    )
    board.wait(30_000)
    assert sounds(board) and not board.buzzer.energised
    assert "program.bin is damaged at /assets/en" in board.console


def test_damage_in_one_game_leaves_the_others_working(new_board, runtime):
    board = new_board(runtime=with_damage(runtime, lambda program: garbled(program, b"name_winner")))
    play_on(board, "choose pilule\nexpect screen=notice.broken\npress go")
    assert "program.bin is damaged at /tabletimer/games/pilule/" in board.console
    play(board, "choose gribouille\nexpect screen=gribouille.level")


@pytest.mark.parametrize(("profile", "loading_mhz"), [("esp32-devkit", 240), ("esp32-c3-supermini", 160)])
def test_the_chip_runs_at_its_fastest_only_while_it_loads(new_board, profile, loading_mhz):
    board = new_board(profile, chip_speed=True, powered=False)
    board.switch_on()
    speeds = []
    for scenario in ("wait 700ms", "wait 1s", "down go\nwait 30ms", "up go\nwait 500ms"):
        play(board, scenario)
        speeds.append(board.cpu_hz() // 1_000_000)
    assert speeds == [loading_mhz, 160, loading_mhz, 160]


def test_the_limit_on_garbage_ends_with_a_boot_that_loads_no_game(new_board):
    board = new_board(chip_speed=True)
    play(board, "choose timer\nhold back\nwait 3s\npower cut\nwait 3s\nexpect screen=home choice=timer")
    link = module_of(board, "link")
    assert link.garbage_limit == link.FREE_HEAP_BYTES
