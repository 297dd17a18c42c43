"""Plays that go on for hours."""

import pytest

from host_sim import play
from host_sim.bench import long_plays
from host_sim.bench.plays import Box
from host_sim.bench.report import AT_MOST


def let_pass(board, minutes, sweeping):
    if sweeping:
        board.wait(minutes * 60_000)
    else:
        board.evaluate(f"app.shell.advance({minutes} * 60_000)")  # in one step, as on a phone that slept


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("game", "answers", "moves", "short_moves", "times"),
    [
        ("turns", "players=8 mode=bank time=5940 bonus=60", "press go\nwait 119s\n", "press go\n", 30),
        ("scores", "players=2", "choose 1\nchoose -1\n", "choose 1\nchoose -1\n", 72),
    ],
    ids=["four hours", "288 rounds"],
)
def test_a_long_evening_leaves_heap_and_save_flat(
    new_board, micropython, sweeping, game, answers, moves, short_moves, times
):
    board = new_board(runtime="micropython", games="all")
    play(board, f"start {game} {answers}")
    sizes = []
    for _ in range(4 if sweeping else 2):
        play(board, (moves if sweeping else short_moves) * times + "wait 2s")
        sizes.append((board.evaluate("meter.heap_bytes()"), len(board.flash.saves()[f"{game}.sav"])))
    assert sizes[-1][0] - sizes[0][0] < 1000 and sizes[-1][1] - sizes[0][1] < 20


@pytest.mark.sample(1)
def test_levels_pause_after_six_hours_without_a_press(new_board, sweeping):
    board = new_board(games="levels")
    play(board, "start levels time=3600 count=endless\npress go\nwait 10m\npress minus")
    let_pass(board, 359, sweeping)
    play(board, "expect clock=running level=7\nwait 2m\nexpect clock=paused level=7 seconds=2995..3000")


def test_a_timed_turn_pauses_an_hour_after_zero_or_after_the_last_press(new_board):
    board = new_board(games="timed")
    play(board, "start timed time=600\npress go\nwait 69m\nexpect clock=running\nwait 2m")
    play(board, "expect clock=paused seconds=-3600\npress go\nwait 59m\nexpect clock=running")
    play(board, "wait 2m\nexpect clock=paused")


@pytest.mark.sample(1)
def test_a_forgotten_turn_clock_pauses_after_an_hour_and_the_device_sleeps(new_board, sweeping):
    board = new_board(games="all")
    play(board, "choose turns\nchoose 2\nchoose stopwatch\npress go")
    let_pass(board, 59, sweeping)
    play(board, "expect clock=running\nwait 17m")
    assert board.asleep()
    play(board, "press go\nwait 1s\nexpect clock=paused used=3600,0")


def test_ten_evenings_of_dice_take_hardly_more_memory_than_one(micropython32):
    figures = long_plays.growth_figures(Box(["dice"]))
    for key in ("long_game_heap_growth_bytes", "long_game_save_bytes"):
        assert figures[key] <= AT_MOST[key]
