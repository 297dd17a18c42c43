"""The turn clock's rounds, a player who joins, and its result."""

import pytest

from host_sim import play
from tabletimer.games.turns.clock import BANK, STOPWATCH, TURN
from tabletimer.games.turns.rules import TurnsPlay
from tests.helpers import ROOT, flash_with, run_until_stalled

RESUME = "hold back\nchoose turns\n"
CUT = "wait 2s\npower cut\n"


@pytest.fixture
def board(new_board):
    board = new_board(games="turns")
    yield board
    assert board.crashes == 0, board.console


def turns(*answers):
    return "".join(f"choose {word}\n" for word in ("turns", *answers))


def test_a_round_begins_with_the_player_who_started(board):
    play(board, turns(4, "stopwatch", 3))
    for number in "11122223":
        play(board, f"press go\nexpect round={number}")


def test_skipping_the_starter_begins_a_round_and_back_takes_that_back(board):
    play(board, turns(4, "stopwatch", 3) + "press go 2\npress plus\n" + CUT)
    play(board, "choose 4\nexpect player=4 round=2\npress back\nexpect player=1 round=1")


def test_after_a_reset_another_player_may_start(board):
    play(board, turns(3, "stopwatch", 3) + "press plus\npress back\nchoose 2\npress go 2\nexpect round=1")
    play(board, "press go\nexpect player=2 round=2")


def test_a_play_that_1_1_saved_has_player_1_as_its_starter(new_board):
    saved = {"saves/turns.sav": (ROOT / "tests/saves/2/turns.sav").read_bytes()}
    board = new_board(games="turns", flash=flash_with(saved))
    play(board, "choose turns\nchoose continue\nexpect player=2 used=10,3,0\npress go 2\nexpect round=1")
    play(board, "press go\nexpect player=1 round=2")


@pytest.mark.parametrize(
    ("setup", "seconds"),
    [(("turn", 30), 30), (("carry", 30), 30), (("bank", 30, 5), 30), (("stopwatch",), 0)],
)
def test_a_player_who_joins_has_a_fresh_clock(board, setup, seconds):
    play(board, turns(2, *setup) + "press go 4\n" + RESUME + "choose join\n" + CUT)
    play(board, f"expect player=2 round=2\npress go 2\nexpect player=3 round=2 seconds={seconds}")
    play(board, "press go\nexpect player=1 round=3\n" + RESUME + "choose new\nexpect choice=3")


def test_back_takes_a_join_back_only_as_the_next_press(board):
    play(board, turns(2, "stopwatch") + "press go 2\n" + RESUME + "choose join\nexpect used=0,1,0")
    play(board, "press back\nexpect used=0,1 player=2\npress back\nexpect player=1\npress go 2\n")
    play(board, RESUME + "choose join\npress plus\npress back 2\nexpect player=2 used=2,1,0 clock=paused")


def test_the_ninth_player_can_not_join(board):
    play(board, turns(7, "stopwatch") + RESUME + "choose join\nchoose 8\nexpect player=8\n" + RESUME)
    for option in ("continue", "end", "plays", "new", "continue"):
        play(board, f"expect choice={option}\npress plus")


def test_the_result_has_each_total_and_back_returns_to_the_paused_clock(board):
    play(board, turns(2, "bank", 60, 5) + "press go\nwait 9s\npress go\nwait 3s\n" + RESUME + "choose end\n")
    play(board, CUT + "press plus\nexpect screen=turns.result clock=none used=9,4")
    assert "choice" not in board.status()
    play(board, "press back\nexpect screen=turns.play clock=paused player=2 choice=2 used=9,4")
    play(board, "press back\nexpect player=1 used=14,0")


def test_a_clock_that_is_started_and_paused_within_one_slow_save_never_runs_backwards(board):
    play(board, turns(4, "stopwatch") + "wait 3s\nfault flash-slow on\npress plus")
    run_until_stalled(board)
    play(board, "hold go 30ms\nhold plus 30ms\nwait 1s\nexpect clock=paused seconds=0")
    play(board, CUT + "expect screen=turns.play used=0,0,0,0")


@pytest.mark.parametrize(
    ("mode", "time_s", "pressed_s", "pauses_s"),
    [(TURN, 5940, 0, 9540), (BANK, 60, 0, 3660), (TURN, 60, 600, 4200), (STOPWATCH, 5940, 0, 3600)],
)
def test_it_pauses_an_hour_after_the_last_press_or_zero(mode, time_s, pressed_s, pauses_s):
    turns = TurnsPlay({"players": 2, "mode": mode, "time": time_s, "bonus": 0})
    turns.go()
    clock, heard = turns.clocks, []
    while clock.ticking:
        heard.append(clock.advance(clock.due_ms))
        if clock.turn_ms == pressed_s * 1000:
            turns.back()
    assert clock.turn_ms == pauses_s * 1000
    assert heard.count("alarm") == (mode != STOPWATCH)


def test_the_summary_has_the_clocks_and_at_the_end_the_time_used(board):
    summary = "app.shell.activity.kept_play().summary()"
    play(board, turns(2, "bank", 5, 0) + "press go\nwait 6500ms\npress go 2\npress plus")
    assert board.evaluate(summary) == (2, ["-0:02", "0:05"])
    play(board, RESUME + "choose end")
    assert board.evaluate(summary) == (2, ["0:07", "0:00"])
