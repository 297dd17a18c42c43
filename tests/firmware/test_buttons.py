import itertools

import pytest

from boards.profile import BUTTONS
from host_sim import play
from tests.helpers import GRIBOUILLE, PILULE, TO_PREPARE, run_until_stalled


@pytest.mark.parametrize("bounce", ["on", "off"])
@pytest.mark.parametrize("down_ms", [30, 31, 45, 200, 900])
def test_a_tap_counts_once(board, bounce, down_ms):
    play(board, f"fault bounce {bounce}\n{PILULE}press go\n")
    play(board, f"down plus\nwait {down_ms}ms\nup plus\nwait 33ms\n" * 25 + "expect words=25")


@pytest.mark.parametrize("bounce", ["on", "off"])
@pytest.mark.parametrize("after_ms", [1, 200, 365, 380, 396, 399])
@pytest.mark.parametrize(
    ("button", "outcome"), [("plus", "words=3"), ("back", "words=1"), ("go", "clock=paused")]
)
def test_a_lone_tap_in_a_slow_save_counts_once(board, bounce, after_ms, button, outcome):
    play(board, f"{PILULE}press go\npress plus 2\nfault bounce {bounce}\nfault flash-slow on")
    run_until_stalled(board)
    play(board, f"wait {after_ms}ms\ndown {button}\nwait 30ms\nup {button}\nwait 1s\nexpect {outcome}")


def test_taps_of_different_buttons_in_one_save_keep_their_order(board):
    play(board, f"{GRIBOUILLE}{TO_PREPARE}press go\npress plus\nfault flash-slow on")
    run_until_stalled(board)
    play(board, "hold back 30ms\nhold minus 30ms\nwait 1s\nexpect bells=5 errors=4")


def test_a_spike_of_noise_is_no_tap(board):
    board.wait(100.5)
    play(board, "down plus\nwait 0.05ms\nup plus\nwait 1s\nexpect choice=gribouille")


@pytest.mark.parametrize("stuck", BUTTONS)
def test_a_button_stuck_since_power_on_does_nothing_and_blocks_nothing(board, stuck):
    play(board, f"{PILULE}press go\npress go\nwait 2s\ndown {stuck}\nwait 30ms\npower cut\nwait 3s")
    play(board, "expect screen=pilule.turn clock=paused words=0")
    play(board, "press plus\nexpect words=1" if stuck != "plus" else "press go\nexpect clock=running")
    before = board.status()
    play(board, f"up {stuck}\nwait 50ms\nexpect clock={before['clock']} words={before['words']}")


@pytest.mark.parametrize("order", list(itertools.permutations(BUTTONS)))
def test_all_four_at_once_act_no_more_than_once_each(board, order):
    play(board, PILULE + "press go\npress plus 5")
    play(board, "".join(f"down {button}\nwait 3ms\n" for button in order) + "wait 500ms")
    play(board, "".join(f"up {button}\n" for button in order) + "wait 2s")
    play(board, f"expect screen=pilule.turn clock=paused words={4 if order[-1] == 'back' else 5}")


@pytest.mark.parametrize("phase_ms", [tenths / 10 for tenths in range(20)])
def test_time_counts_from_the_first_edge_of_a_chattering_go(board, phase_ms):
    play(
        board,
        f"fault bounce on\nchoose timer\nwait 2s\nwait {phase_ms}ms\ndown go\nwait 5ms\nexpect sound=on",
    )
    play(board, "wait 75ms\nup go\nwait 24915ms\nexpect sound=off\nwait 10ms\nexpect sound=on")


@pytest.mark.parametrize("slow", ["on", "off"])
def test_a_double_tap_is_one_press_on_a_timer_and_on_a_result(board, slow):
    double_tap = "hold go 60ms\nhold go 60ms\nwait 2s\n"
    play(board, f"{PILULE}wait 2s\nfault flash-slow {slow}\n{double_tap}expect clock=running")
    play(
        board,
        "hold go\nchoose 17\npress go\nhold go\nwait 2s\npress go\nwait 2s\nexpect screen=pilule.result",
    )
    play(board, double_tap + "expect screen=pilule.players")


@pytest.mark.parametrize("after_ms", [1, 100, 200, 300, 399])
@pytest.mark.parametrize(("held", "screen"), [("700ms", "pilule.turn"), ("1200ms", "pilule.count")])
def test_a_slow_save_turns_neither_a_press_into_a_hold_nor_the_reverse(board, after_ms, held, screen):
    play(board, PILULE + "press go\nfault flash-slow on")
    run_until_stalled(board)
    play(board, f"wait {after_ms}ms\nhold go {held}\nwait 1s\nexpect screen={screen}")
