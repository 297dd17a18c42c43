import itertools
import random

import pytest

from boards.profiles.profile import BUTTONS
from host_sim import play
from host_sim.virtual import chip
from tests.helpers import GRIBOUILLE, PILULE, TO_PREPARE, run_until_stalled


@pytest.mark.parametrize("bounce", ["on", "off"])
@pytest.mark.parametrize("down_ms", [30, 31, 45, 200, 900])
def test_a_tap_counts_once(board, bounce, down_ms):
    play(board, f"fault bounce {bounce}\n{PILULE}press go\n")
    play(board, f"down plus\nwait {down_ms}ms\nup plus\nwait 40ms\n" * 25 + "expect words=25")


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("order", list(itertools.permutations(BUTTONS)))
def test_all_four_at_once_act_no_more_than_once_each(board, order):
    play(board, PILULE + "press go\npress plus 5")
    play(board, "".join(f"down {button}\nwait 3ms\n" for button in order) + "wait 500ms")
    play(board, "".join(f"up {button}\n" for button in order) + "wait 2s")
    play(board, f"expect screen=pilule.turn clock=paused words={4 if order[-1] == 'back' else 5}")


@pytest.mark.slow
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


@pytest.fixture(params=[False, True], ids=["free", "chip speed"])
def turn(request, new_board):
    """A running turn of Docteur Pilule."""
    board = new_board(chip_speed=request.param)
    play(board, PILULE + "press go\n")
    return board


@pytest.mark.slow
@pytest.mark.parametrize("gap_ms", [3, 8, 15, 25, 28])
def test_chatter_of_any_length_is_one_press(turn, gap_ms):
    chatter = f"wait {gap_ms}ms\ndown plus\nwait 3ms\nup plus\n"
    play(turn, f"down plus\nwait 61.3ms\nup plus\n{chatter * 5}wait 147ms\n" * 20 + "expect words=20")


def test_chatter_on_go_confirms_only_one_screen(turn):
    play(turn, "hold back\nchoose gribouille\nwait 1s\ndown go\nwait 90ms\nup go\nwait 25ms\nhold go 3ms")
    play(turn, "expect screen=gribouille.players")


@pytest.mark.slow
@pytest.mark.parametrize("bounce", ["on", "off"])
def test_at_twelve_taps_a_second_many_saves_hide_at_most_two(turn, bounce):
    play(turn, f"fault bounce {bounce}")
    lost = 0
    for _ in range(4):
        for button, words in (("plus", 25), ("minus", 1)) * 7:
            taps = abs(words - int(turn.status()["words"]))
            play(turn, f"down {button}\nwait 43ms\nup {button}\nwait 40ms\n" * taps + "wait 150ms")
            lost += abs(words - int(turn.status()["words"]))
        play(turn, "hold go\nchoose 0\npress go")
    # Of 1,300. A save that tidies the folder can erase two blocks, and two taps in one stall count as one.
    assert lost <= (2 if turn.chip_speed else 1)


@pytest.mark.parametrize(("closed_ms", "words"), [(1, 0), (2, 25)])
def test_a_spike_is_nothing_and_two_milliseconds_are_a_press(turn, closed_ms, words):
    for index in range(25):
        # Half way between seconds, where neither a transfer nor a save can hide it.
        turn.run_until(turn.now_us + 1_000_000 - closed_ms * 1000 + index * 13)
        play(turn, f"down plus\nwait {closed_ms}ms\nup plus")
    play(turn, f"wait 50ms\nexpect words={words}")


def test_no_spike_counts_in_any_part_of_a_redraw(turn):
    play(turn, "wait 480ms")
    for _ in range(200):
        if not turn.stalled():
            play(turn, "down plus\nwait 1ms\nup plus")
        turn.wait(101.1)
    play(turn, "expect words=0")


def test_short_closures_add_up_to_a_press(board):
    play(board, "down plus\nwait 0.5ms\nup plus\nwait 4ms\n" * 4 + "wait 50ms\nexpect choice=pilule")


def test_a_hold_ends_at_the_last_opening(board):
    play(board, f"{PILULE}press go\nhold go 985ms\nwait 1s\nexpect screen=pilule.turn clock=paused")
    play(board, "down go\nwait 985ms\nup go\nwait 25ms\nhold go 3ms\nexpect screen=pilule.count")


def test_back_acts_as_soon_as_another_button_goes_down(board):
    play(board, f"{PILULE}press go\npress plus 3\ndown back\nwait 50ms\nup back\nwait 5ms\ndown go\nwait 5ms")
    play(board, "expect words=2 clock=paused")


def test_a_stall_does_not_count_towards_repeats(board):
    play(board, f"{PILULE}press go\nhold go\nwait 2s\nfault flash-slow on\ndown plus")
    run_until_stalled(board)
    reached = int(board.status()["choice"])
    play(board, f"wait 10ms\nup plus\nwait 2s\nexpect choice={reached}..{reached + 1}")
    play(board, "wait 1s\npress minus")
    run_until_stalled(board)
    before = int(board.status()["choice"])
    play(board, "wait 450ms\ndown plus")
    run_until_stalled(board)
    reached = int(board.status()["choice"])
    play(board, f"wait 440ms\nexpect choice={reached}..{reached + 1}")
    assert reached > before


def test_a_tap_while_a_game_loads_counts(new_board):
    for after_ms in range(5, 110, 7):
        board = new_board(chip_speed=True)
        play(board, f"down go\nwait {after_ms}ms\nup go\nhold plus 30ms\nwait 200ms\nexpect choice=2")


def test_a_tap_soon_after_a_stall_that_hid_another_counts_too(board):
    play(board, f"{PILULE}press go\nfault flash-slow on")
    run_until_stalled(board)
    play(board, "hold plus 30ms")
    while board.stalled():
        board.wait(1)
    play(board, "wait 18ms\npress plus\nexpect words=2")


def test_a_release_and_a_press_within_one_stall_are_a_second_press(board):
    play(board, f"{PILULE}press go\nfault flash-slow on\ndown plus")
    run_until_stalled(board)
    play(board, "wait 50ms\nup plus\nwait 100ms\nhold plus 500ms\nexpect words=2")


@pytest.mark.slow
@pytest.mark.parametrize("early_ms", [0.3, 1, 1.7, 2.5, 3.8, 4.6])
def test_a_release_that_still_chatters_as_a_stall_ends_is_no_new_press(new_board, early_ms):
    def held_into_a_stall():
        board = new_board()
        play(board, f"{PILULE}press go\nfault flash-slow on\nfault bounce on\ndown plus")
        run_until_stalled(board)
        return board

    rehearsal, board = held_into_a_stall(), held_into_a_stall()
    while rehearsal.stalled():
        rehearsal.wait(0.1)
    board.run_until(rehearsal.now_us - round(early_ms * 1000))
    play(board, "up plus\nwait 1s\nexpect words=1")


@pytest.mark.slow
@pytest.mark.parametrize("bounce", ["on", "off"])
@pytest.mark.parametrize("up_ms", [(40, 60), (60, 200), (900, 1200)])
def test_no_word_is_lost_on_a_bus_whose_transfers_wait_200_ms(turn, monkeypatch, bounce, up_ms):
    monkeypatch.setattr(chip, "_STUCK_BUS_US", 200_000)
    luck = random.Random(1)
    play(turn, f"fault bounce {bounce}\nfault bus-stuck on\nwait 1s")
    for _ in range(25):
        play(turn, f"down plus\nwait {luck.randint(30, 120)}ms\nup plus\nwait {luck.randint(*up_ms)}ms")
    play(turn, "wait 500ms\nexpect words=25\nfault bus-stuck off\nwait 2s\nexpect display=on")


@pytest.mark.slow
@pytest.mark.parametrize("gap_ms", range(410, 1000, 45))
@pytest.mark.parametrize("down_ms", [30, 150])
def test_no_go_is_lost_to_a_slow_save(turn, gap_ms, down_ms):
    play(turn, "wait 1s\nfault flash-slow on")
    play(turn, f"down go\nwait {down_ms}ms\nup go\nwait {gap_ms - down_ms}ms\n" * 2)
    play(turn, "wait 1s\nexpect clock=running")


@pytest.mark.parametrize("after_ms", [1, 100, 200, 300, 399])
def test_a_chess_move_in_a_slow_save_is_charged_at_most_half_of_it(new_board, after_ms):
    board = new_board(games="chess")
    play(board, "choose chess\nhold go\nwait 2s")
    start_us = board.now_us
    play(board, "press plus\nwait 1500ms\nfault flash-slow on")
    run_until_stalled(board)
    board.wait(after_ms)
    mover = board.evaluate("app.shell.ticking.side")
    had_ms = board.evaluate(f"app.shell.ticking.before_ms[{mover}]")
    bonus_ms = board.evaluate("app.shell.ticking._bonus_ms")
    thought_ms = (board.now_us - start_us) / 1000
    play(board, f"press {'plus' if mover else 'minus'}\nwait 1s")
    charged_ms = had_ms + bonus_ms - board.evaluate(f"app.shell.ticking.left_ms({mover})")
    assert abs(charged_ms - thought_ms) <= 202


@pytest.mark.parametrize(("button", "reached"), [("plus", 20), ("minus", 10)])
def test_a_held_button_repeats_after_half_a_second_and_then_eight_times_a_second(board, button, reached):
    play(board, f"{PILULE}press go\npress plus 15\nhold go\nwait 2s\nhold {button} 940ms")
    play(board, f"expect choice={reached}")


def test_a_slow_tap_shows_no_hold_bar(board):
    play(board, f"{PILULE}wait 1s")
    before = board.picture()
    play(board, "down back\nwait 270ms")
    assert board.picture() == before


def test_a_press_during_the_work_on_an_earlier_one_is_timed_from_its_own_edge(new_board):
    """PLUS comes while GO opens the game, so its edge is later than the time that this step began."""
    for after_ms in range(10, 100, 15):
        board = new_board(chip_speed=True)
        play(board, f"down go\nwait {after_ms}ms\ndown plus\nwait 30ms\nup go\nwait 390ms\nup plus\nwait 1s")
        play(board, "expect choice=2")
