"""Crashes and hangs, in games that are written to go wrong, and in the kit."""

import re

import pytest

from host_sim import play
from host_sim.bench.boards import charged_board
from tests.helpers import GAMES, PILULE, append_to, play_on, write_script

A_ROUND = "press go\nhold go\n"
IN_THE_KIT = """
_draw = Home.draw
def _broken(self, canvas):
    if self.choice().label() == "settings":
        {}
    _draw(self, canvas)
Home.draw = _broken
"""
RAISE = "raise ZeroDivisionError('planted')"
HANG = "__import__('time').sleep_ms(60_000)"


@pytest.fixture
def sabotaged(new_board, firmware_copy, runtime):
    def make(module, code):
        append_to(firmware_copy / "tabletimer" / module, code)
        return new_board(runtime=runtime, firmware=firmware_copy)

    return make


@pytest.fixture
def faulty(new_board, runtime):
    return new_board(runtime=runtime, games=[GAMES / "faulty"])


def test_a_game_that_raises_is_silenced_recorded_and_shown_and_its_play_comes_back(faulty):
    board = faulty
    play(board, "start faulty fault=raises\n" + A_ROUND + "press go\nwait 29550ms\nexpect sound=on")
    play_on(board, "down plus\nwait 5ms\nexpect sound=off\nup plus\nwait 1s\nexpect screen=notice.broken")
    play(board, "press go\nchoose timer\npress go\nexpect clock=running\nhold back")
    play(
        board, "choose faulty\nchoose continue\nexpect screen=faulty.turn clock=paused round=2 seconds=10..15"
    )
    report = board.flash.files()["saves/crash.txt"].decode()
    assert "ZeroDivisionError: planted" in report
    assert re.search(r'faulty/screens.m?py", line \d+, in _count', report)


def test_a_crash_in_the_kit_is_shown_and_the_device_restarts(sabotaged):
    board = sabotaged("screens/home.py", IN_THE_KIT.format(RAISE))
    home = board.picture()
    play_on(board, "press minus\nwait 1s\nexpect display=on sound=off")
    assert board.picture() != home and "screen" not in board.status()
    play(board, "wait 3s\nexpect screen=home choice=gribouille")
    assert b"ZeroDivisionError: planted" in board.flash.files()["saves/crash.txt"]


def test_a_heap_too_full_even_to_report_it_restarts_the_device(sabotaged, firmware_copy):
    append_to(
        firmware_copy / "tabletimer/system/recovery.py", "if not power.crashes_in_a_row(): raise MemoryError"
    )
    board = sabotaged("screens/home.py", IN_THE_KIT.format("raise MemoryError"))
    play_on(board, "press minus\nwait 3s\nexpect screen=home choice=gribouille sound=off")


def test_a_heap_that_stays_too_full_stops_it_rather_than_looping(sabotaged, firmware_copy):
    append_to(firmware_copy / "tabletimer/system/recovery.py", "raise MemoryError")
    board = sabotaged("screens/home.py", IN_THE_KIT.format("raise MemoryError"))
    play_on(board, "press minus\nwait 30s\nexpect sound=off")
    assert "screen" not in board.status() and board.console.rstrip().rstrip(":").endswith("MemoryError")


def test_the_crash_file_is_bounded(faulty):
    play_on(faulty, "start faulty fault=rambles\npress go\npress plus\nwait 4s")
    assert len(faulty.flash.files()["saves/crash.txt"]) == 4096


def test_hangs_far_apart_never_cost_the_play(faulty):
    play(faulty, "start faulty fault=hangs\n" + A_ROUND)
    play_on(faulty, "press go\npress plus\nwait 50s\n" * 5 + "expect round=2")
    assert faulty.crashes == 5


def test_a_play_that_hangs_again_at_once_is_set_aside_and_the_setup_stays(faulty):
    play(faulty, "start faulty fault=stuck\n" + A_ROUND + "wait 2s")
    play_on(faulty, f"{A_ROUND}wait 12s\nexpect screen=faulty.turn round=2\n{A_ROUND}wait 12s")
    play(faulty, "expect screen=notice.crashed\npress go\npress go\nexpect screen=faulty.fault choice=stuck")
    assert "saves/faulty.sav.bad1" in faulty.flash.files()


@pytest.mark.parametrize("fault", [RAISE, HANG])
def test_a_firmware_that_cannot_run_stops_instead_of_looping(sabotaged, fault):
    board = sabotaged("screens/home.py", f"\ndef _broken(self, canvas):\n    {fault}\nHome.draw = _broken\n")
    board.wait(120_000)
    crashes = board.crashes
    play(board, "wait 10m\nexpect display=on sound=off")
    assert 4 <= crashes <= 5
    assert board.picture().getbbox()


def test_a_play_that_makes_the_chip_panic_is_set_aside(new_board, runtime):
    board, panics = new_board(runtime=runtime), 0
    play(board, "start pilule\nwait 2s")
    while board.status()["screen"] == "pilule.turn" and panics < 5:
        board.hard_reset()
        board.wait(1000)
        panics += 1
    assert panics == 2
    play(board, "expect screen=notice.crashed\nwait 2s")
    assert "saves/pilule.sav.bad1" in board.flash.files()


def test_panics_in_the_middle_of_every_boot_stop_the_box(new_board):
    board, panics = new_board(chip_speed=True), 0
    while not board.crashes and panics < 10:
        board.hard_reset()
        while not board.crashes and not board.evaluate("hasattr(globals().get('app'), 'saver')"):
            board.wait(1)
        panics += 1
    play_on(board, "wait 1m\nexpect display=on")
    assert panics == 5 and "keeps hanging or panicking" in board.console and "screen" not in board.status()


def test_the_restart_that_ends_a_visit_over_usb_is_no_crash(new_board, runtime):
    board = new_board(runtime=runtime)
    play(board, "start pilule\nwait 2s")
    for _ in range(5):
        board.ctrl_c()
        board.wait(100)
        board.hard_reset()
        board.wait(1000)
        assert board.status()["screen"] == "pilule.turn"


def test_a_chip_too_busy_for_its_chores_is_not_taken_for_hung():
    with charged_board(step_ms=1, draw_ms=130, collect_ms=5) as board:
        play(board, "choose timer\nhold plus 14s\nexpect screen=timer")


def test_ctrl_c_silences_the_alarm_and_gives_the_repl(new_board, runtime):
    board = new_board(runtime=runtime)
    play(board, "choose timer\nchoose 5\nwait 5s\nexpect sound=on")
    board.ctrl_c()
    board.wait(5)
    assert "KeyboardInterrupt" in board.console
    assert not board.buzzer.energised
    board.wait(3_600_000)  # long enough for any copy
    assert "watchdog" not in board.console
    assert "screen" not in board.status()


@pytest.mark.slow
@pytest.mark.parametrize("after_us", range(0, 1500, 100))
def test_ctrl_c_in_the_middle_of_a_save_harms_no_file(board, after_us):
    play(board, PILULE + "press go\nhold go\nwait 2s\npress plus 3")
    while not board.stalled():
        board.wait(0.05)
    board.wait(after_us / 1000)
    board.ctrl_c()
    board.wait(100)
    board.crashes = 0
    play(board, "power cut\nexpect screen=pilule.count choice=0..3")


# The names of this game fill the heap. Its mark lasts until a restart, as they do.
FILLS_THE_HEAP = "__import__('tabletimer').full = True\n"
NEEDS_THE_HEAP = "if hasattr(__import__('tabletimer'), 'full'): raise MemoryError\n"
A_TIMER = "def play_round(table):\n    yield Timer('turn', 30)\n"


@pytest.mark.parametrize(
    "scenario",
    [
        "choose big\nwait 2s\nexpect screen=big.turn",
        "start faulty fault=starves\npress go\nwait 2s\npress plus\nwait 2s\nexpect clock=paused",
    ],
    ids=["opening", "playing"],
)
def test_a_heap_that_other_games_have_filled_is_emptied_by_a_restart(new_board, runtime, tmp_path, scenario):
    hog = write_script(tmp_path / "hog", FILLS_THE_HEAP + A_TIMER, "turn = Turn")
    big = write_script(tmp_path / "big", NEEDS_THE_HEAP + A_TIMER, "turn = Turn")
    board = new_board(runtime=runtime, games=[hog, big, GAMES / "faulty"])
    play(board, f"start hog\npress go\nhold back\n{scenario}")
    assert not board.evaluate("hasattr(__import__('tabletimer'), 'full')")
    play(board, "hold back\nchoose hog\nchoose continue\nexpect clock=paused")


@pytest.mark.parametrize("flash_full", ["on", "off"])
def test_a_game_that_never_fits_is_reported_and_nothing_unsaved_is_lost(
    new_board, runtime, tmp_path, flash_full
):
    big = write_script(tmp_path / "big", "raise MemoryError\n" + A_TIMER, "turn = Turn")
    board = new_board(runtime=runtime, games=[big])
    play(board, f"fault flash-full {flash_full}\nchoose timer\nchoose 40\nhold back")
    play_on(board, "choose big\nwait 3s\nexpect screen=notice.broken\npress go")
    play(board, "choose timer\nexpect clock=paused")
