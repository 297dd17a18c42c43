"""Crashes and hangs, planted in a copy of the firmware."""

import re

import pytest

from host_sim import play
from host_sim.bench.boards import charged_board
from tests.helpers import GRIBOUILLE, PILULE, append_to, gribouille_round, pilule_turn, play_on

ON_A_WORD = """
def _broken(self, direction):
    {}
PilulePlay._count = _broken
"""
IN_ROUND_TWO = """
def _broken(canvas, play):
    if play.round() == 2 and play.level == 2:
        {}
STEPS["write"] = _broken
"""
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


def test_a_game_that_raises_is_silenced_recorded_and_shown_and_its_play_comes_back(sabotaged):
    board = sabotaged("games/pilule/rules.py", ON_A_WORD.format(RAISE))
    play(board, PILULE + pilule_turn(6) + "press go\nwait 29550ms\nexpect sound=on")
    play_on(board, "down plus\nwait 5ms\nexpect sound=off\nup plus\nwait 1s\nexpect screen=notice.broken")
    play(board, "press go\nchoose timer\npress go\nexpect clock=running\nhold back")
    play(
        board,
        "choose pilule\nchoose continue\nexpect screen=pilule.turn clock=paused spaces=6,0 seconds=10..15",
    )
    report = board.flash.files()["saves/crash.txt"].decode()
    assert "ZeroDivisionError: planted" in report
    assert re.search(r'pilule/rules.m?py", line \d+, in _broken', report)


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


def test_the_crash_file_is_bounded(sabotaged):
    board = sabotaged("games/pilule/rules.py", ON_A_WORD.format("raise ValueError('x' * 2500)"))
    play_on(board, PILULE + "press go\npress plus\nwait 4s")
    assert len(board.flash.files()["saves/crash.txt"]) == 2304


def test_hangs_far_apart_never_cost_the_play(sabotaged):
    board = sabotaged("games/pilule/rules.py", ON_A_WORD.format(HANG))
    play_on(board, PILULE + pilule_turn(6) + "press go\npress plus\nwait 50s\n" * 5 + "expect spaces=6,0")
    assert board.crashes == 5


def test_a_play_that_hangs_again_at_once_is_set_aside_and_the_records_stay(sabotaged):
    board = sabotaged("games/gribouille/views.py", IN_ROUND_TWO.format(HANG))
    play(board, GRIBOUILLE + gribouille_round(3) * 3 + "press go\nhold go\n" + gribouille_round(1))
    play_on(board, "press go\nwait 12s\nexpect screen=gribouille.doctor round=2\npress go\nwait 12s")
    play(board, "expect screen=notice.crashed\npress go\npress go\npress minus\nexpect choice=1 best=1")
    assert "saves/gribouille.sav.bad1" in board.flash.files()


@pytest.mark.parametrize("fault", [RAISE, HANG])
def test_a_firmware_that_cannot_run_stops_instead_of_looping(sabotaged, fault):
    board = sabotaged("screens/home.py", f"\ndef _broken(self, canvas):\n    {fault}\nHome.draw = _broken\n")
    board.wait(120_000)
    crashes = board.crashes
    play(board, "wait 10m\nexpect display=on sound=off")
    assert 4 <= crashes <= 5
    assert board.picture().getbbox()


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


# The names of the other game have filled the heap. This mark lasts until a restart, as they do.
TOO_MANY_NAMES = "__import__('tabletimer').full = True\n"
IF_TOO_MANY = "if hasattr(__import__('tabletimer'), 'full'): raise MemoryError"


@pytest.mark.parametrize(
    ("fault", "scenario"),
    [
        (f"\n{IF_TOO_MANY}\n", "choose pilule\nwait 2s\nexpect screen=pilule.players"),
        (
            ON_A_WORD.format(IF_TOO_MANY),
            PILULE + "press go\nwait 2s\npress plus\nwait 2s\nexpect clock=paused",
        ),
    ],
    ids=["opening", "playing"],
)
def test_a_heap_that_other_games_have_filled_is_emptied_by_a_restart(
    sabotaged, firmware_copy, fault, scenario
):
    append_to(firmware_copy / "tabletimer/screens/timer.py", TOO_MANY_NAMES)
    board = sabotaged("games/pilule/rules.py", fault)
    play(board, f"choose timer\nchoose 40\nhold back\n{scenario}")
    assert not board.evaluate("hasattr(__import__('tabletimer'), 'full')")
    play(board, "hold back\nchoose timer\nexpect clock=paused")


@pytest.mark.parametrize("flash_full", ["on", "off"])
def test_a_game_that_never_fits_is_reported_and_nothing_unsaved_is_lost(sabotaged, flash_full):
    board = sabotaged("games/pilule/rules.py", "\nraise MemoryError\n")
    play(board, f"fault flash-full {flash_full}\nchoose timer\nchoose 40\nhold back")
    play_on(board, "choose pilule\nwait 3s\nexpect screen=notice.broken\npress go")
    play(board, "choose timer\nexpect clock=paused")
