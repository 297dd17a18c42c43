"""The team games, the turn clock, the chess clock and the score sheet, beyond their scenarios."""

import pytest

from host_sim import play
from tests.helpers import sounds

CORRECT = "hold back\npress go\nchoose correct\n"


@pytest.fixture
def board(new_board):
    return new_board(games="all")


def turns(players, mode, time="", bonus=""):
    return "".join(f"choose {word}\n" for word in ("turns", players, mode, time, bonus) if word != "")


def chess(time, mode, bonus="", right="same"):
    moves = "" if bonus == "" else "none"
    return "".join(f"choose {word}\n" for word in ("chess", time, right, mode, bonus, moves) if word != "")


def team_turn(points):
    return f"press go\nhold go\nchoose {points}\n"


def test_home_has_the_games_in_order(board):
    games = ("gribouille", "pilule", "teams", "turns", "chess", "scores", "deck", "bomb", "levels", "dice")
    for name in (*games, "life", "race", "timed", "poker", "timer", "settings"):
        play(board, f"expect choice={name}\npress plus")


@pytest.mark.slow
def test_teams_end_after_the_last_round_and_a_correction_never_ends_them(board):
    play(board, "choose teams\nchoose 2\nchoose 10\nchoose 2\nchoose 5\n" + team_turn(1) + team_turn(2))
    play(
        board,
        CORRECT + "choose 999\npress go\nwait 2s\npower cut\nexpect screen=teams.turn round=2 scores=999,2",
    )
    play(board, "press back\nexpect scores=1,2\nhold go\n" + team_turn(9) + "expect scores=1008,2")
    play(
        board,
        "press back\nexpect choice=9 points=9 scores=999,2\npress go\n" + team_turn(0) + "expect winner=1",
    )


def test_a_teams_points_stop_at_their_ends_and_any_number_of_presses_is_saved(board):
    play(
        board,
        "choose teams\nhold go\npress go 2\npress plus 52\nexpect points=50\n"
        "press minus 72\nexpect points=-20",
    )
    play(
        board,
        "press plus 3\npress back\nwait 2s\npower cut\nexpect points=-18\n"
        "press go\nhold go\nhold plus 2700ms\nexpect choice=1",
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "turn", "depth", "presses"),
    [
        ("choose teams\npress go 2\nchoose endless\npress go\n", team_turn(1), 60, 2),
        ("choose scores\nchoose 2\npress go\nchoose 1\nhold go\n", "choose 1\n", 120, 1),
    ],
    ids=["teams", "scores"],
)
def test_back_goes_as_deep_as_promised(board, start, turn, depth, presses):
    play(board, start + turn * (depth + 20) + f"wait 2s\npower cut\npress back {presses * depth}")
    play(board, "expect scores=10,10 round=11")


@pytest.mark.slow
def test_a_sheet_with_no_target_never_ends_and_its_totals_are_exact(board):
    play(board, "start scores players=2 step=1000 target=none\n" + "choose 9999\nchoose -9999\n" * 2)
    play(board, "expect screen=scores.enter scores=19998,-19998 round=3")
    play(board, "press back\nexpect choice=-9999 scores=19998,-9999")


def test_each_turn_starts_afresh_and_back_charges_the_player_before(board):
    play(board, turns(3, "turn", 20) + "press go\nwait 7s\npress go\nexpect player=2 seconds=20\nwait 14s")
    since_us = board.now_us
    play(board, "press back\nexpect player=1 seconds=-2 used=22,0,0 flashing=no\nwait 5s")
    assert max(length for _, length, _ in sounds(board, since_us)) < 100


def test_carried_time_adds_up_and_a_turn_that_begins_overdrawn_has_no_alarm(board):
    play(
        board,
        turns(2, "carry", 10) + "press go\nwait 3s\npress go\nwait 25s\npress go\nexpect player=1 seconds=16",
    )
    since_us = board.now_us
    play(board, "press go\nexpect player=2 seconds=-6 round=2\nwait 5s\nexpect flashing=no")
    assert len(sounds(board, since_us)) == 1


def test_passing_ends_the_alarm_at_once(board):
    play(
        board,
        turns(2, "turn", 5)
        + "press go\nwait 5s\nexpect sound=on clock=running\npress go\nexpect sound=off player=2",
    )


def test_the_stopwatch_counts_up_and_has_nothing_to_correct(board):
    play(
        board,
        turns(2, "stopwatch")
        + "press plus\nexpect player=2\npress go\nwait 12s\nexpect seconds=12 used=0,12 round=1",
    )
    play(
        board,
        "hold go 3s\nexpect player=1 round=1 clock=running\nhold back\n"
        "press go\npress plus\nexpect choice=join",
    )


def test_back_resets_a_paused_clock_only_if_no_pass_was_made_and_goes_twenty_deep(board):
    play(board, turns(3, "bank", 60, 0) + "press minus\npress go\nwait 5s\npress back\nexpect clock=running")
    play(board, "press plus\npress back\nexpect clock=ready player=3 seconds=60 used=0,0,0")
    play(
        board,
        "press go 25\npress plus\nwait 2s\npower cut\npress back 30\nexpect clock=paused player=1 round=2",
    )


def test_a_correction_that_stays_adds_time_and_ends_undo(board):
    play(board, turns(2, "bank", 60, 0) + "press go 2\n" + CORRECT + "choose 30\nchoose -300")
    play(board, "expect player=2 seconds=-241 flashing=no\npress go\npress plus\npress back")
    play(board, "expect player=2\npress go 2\nexpect seconds=89")


@pytest.mark.parametrize(
    ("mode", "bonus", "start", "after_1_s", "after_5_s"),
    [
        ("increment", 3, "63,63", "65,63", "65,61"),
        ("delay", 3, "60,60", "60,60", "60,58"),
        ("bronstein", 3, "63,63", "63,63", "63,61"),
        ("hourglass", "", "60,60", "59,62", "65,56"),
    ],
)
def test_what_a_move_costs_and_that_back_gives_it_back(board, mode, bonus, start, after_1_s, after_5_s):
    play(
        board,
        chess(60, mode, bonus) + f"expect times={start}\npress plus\nwait 1050ms\ndown minus\nwait 40ms",
    )
    play(board, f"expect times={after_1_s}\nup minus\nwait 5300ms")
    before = board.status()["times"]
    play(
        board,
        f"down plus\nwait 40ms\nexpect times={after_5_s}\nup plus\nwait 3s\npress go\nwait 2s\npower cut",
    )
    play(board, f"press back\nexpect times={before} side=right moves=1,0")


def test_back_goes_ten_moves_deep_revives_an_ended_game_and_never_a_flag(board):
    play(
        board,
        chess(60, "increment", 0)
        + "press go\n"
        + "press minus\npress plus\n" * 7
        + "press back\nexpect moves=7,7",
    )
    play(board, "hold go\nexpect flag=none\npress back 15\nexpect clock=paused moves=2,2")
    play(board, "press go\nwait 64s\npress back\nwait 2s\npower cut\nexpect screen=chess.result flag=left")


def test_a_correction_leaves_at_least_a_second(board):
    play(
        board,
        chess(60, "increment", 0) + "press go\n" + CORRECT + "choose -300\nchoose 15\nexpect times=1,75",
    )


def test_cues_sound_each_time_that_running_time_crosses_them(board):
    play(board, chess(10, "increment", 2) + "wait 1s")
    since_us = board.now_us
    play(board, "press go\nwait 2500ms\npress minus\npress plus\nwait 15s")
    starts = [round(start, -1) for start, length, _ in sounds(board, since_us) if length > 40]
    assert starts == [0, 2000, 4200, 9200, 10_200, 11_200, 12_200, 13_200, 14_200]


@pytest.mark.slow
@pytest.mark.parametrize("time_s", [15, 180])
def test_a_move_every_150_ms_at_chip_speed_loses_no_press_and_no_time(new_board, runtime, time_s):
    board = new_board(runtime=runtime, games="all", chip_speed=True)
    play(board, chess(time_s, "increment", 0))
    for _ in range(4):  # until a save has to erase
        play(board, "wait 2s\nhold plus 30ms")
        operations = board.flash.operations
        play(board, "hold minus 30ms\nhold plus 30ms\n" * 30 + "press go\nexpect moves=30,30")
        assert board.flash.operations > operations
        left_ms = board.evaluate("[app.shell.activity.clock().left_ms(side) for side in (0, 1)]")
        assert left_ms == pytest.approx([time_s * 1000 - 31 * 150, time_s * 1000 - 30 * 150], abs=50)
        play(board, "hold go\npress go\nhold go")  # ends the game, and accepts the same setup


def test_a_scramble_in_which_a_cue_is_always_near_is_saved_all_the_same(board):
    play(board, chess(5, "bronstein", 1) + "press plus\nwait 2300ms\npress minus\nwait 2300ms\npress plus")
    play(
        board,
        "wait 100ms\npress minus\nwait 100ms\npress plus\n" * 30 + "power cut\nexpect moves=23..31,22..31",
    )


@pytest.mark.parametrize("after_ms", [1900, 2400])
def test_a_pass_to_a_player_who_rings_at_once_is_saved_in_time(board, after_ms):
    play(board, turns(2, "bank", 30, 0) + f"press go\nwait 29s\npress go\nwait {after_ms}ms\npress go")
    play(board, f"wait {4200 - after_ms}ms\npower cut\nexpect player=1 round=2")
