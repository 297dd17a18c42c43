"""The life counters, the race to an exact finish, the timed scores and the blinds, by their buttons."""

import pytest

from host_sim import play
from tests.helpers import RESUME, offered, pitches_during, sounds


@pytest.fixture
def board(new_board):
    board = new_board(games="life,race,timed,poker")
    yield board
    assert board.crashes == 0, board.console


def run(board, steps):
    play(board, steps.replace(";", "\n").replace("menu", RESUME + "choose"))


def entries(*numbers):
    return "".join(f";choose {number}" for number in numbers)


def header_of(board):
    return board.picture().crop((0, 0, 128, 16)).tobytes()


@pytest.mark.parametrize(
    ("game", "answers", "then"),
    [
        ("life", {"players": "2", "life": "20"}, "play"),
        ("race", {"players": "2", "rules": "501"}, "enter"),
        ("timed", {"players": "2", "limit": "turn", "time": "120"}, "turn"),
        ("poker", {"time": "900", "small": "25"}, "play"),
    ],
)
def test_first_setups(board, game, answers, then):
    run(board, f"choose {game}")
    for question, answer in answers.items():
        run(board, f"expect screen={game}.{question} choice={answer}; press go")
    run(board, f"expect screen={game}.{then}")


@pytest.mark.parametrize(
    ("steps", "menu"),
    [
        ("start life; press minus; press go", "continue correct sheet new"),
        ("start race; choose 5", "continue correct sheet end new"),
        ("start timed; press go 2; choose 5", "continue correct sheet join end new"),
        ("start poker; press go", "continue correct new"),
    ],
)
def test_menus(board, steps, menu):
    run(board, steps + ";" + RESUME)
    assert offered(board) == menu.split()


def test_life_repeats_goes_below_zero_and_comes_back_whole(board):
    run(board, "start life players=3 life=5; hold minus 1500ms")
    scores = board.status()["scores"]
    assert int(scores.split(",")[0]) < 0
    run(board, "press go; press plus; press go 2; expect screen=life.play player=1; press back")
    run(board, f"expect scores={scores} player=2; press back; expect scores=5,5,5 player=1")


def test_life_has_no_guard_and_a_go_without_a_change_is_no_entry(board):
    run(board, "start life players=6; press minus" + "; down go; wait 50ms; up go; wait 50ms" * 4)
    run(board, "expect player=5; press minus 2; press plus 2; press go; menu sheet; expect choice=1 entry=-1")


def test_a_pending_change_of_life_comes_through_a_correction_a_fix_and_a_cut(board):
    run(board, "start life; press minus 2; press go; press minus 3; menu correct; expect choice=18")
    run(board, "choose 30; expect choice=17; choose 10; expect scores=30,10 player=2")
    run(board, "press back; expect scores=18,17; hold go; expect scores=30,10; wait 2s; power cut")
    run(board, "expect scores=30,10 player=2; press minus; press go; expect scores=30,9 player=1")
    run(board, "start life; press minus 2; press go; press minus 3; menu sheet; press go; choose -7")
    run(board, "press back; expect scores=13,17 player=2; press back; expect scores=13,20")


def test_back_takes_a_pending_change_of_life_whole_and_holding_go_puts_it_back(board):
    run(board, "start life; press minus 3; press back; expect screen=life.play scores=20,20")
    run(board, "hold go; expect scores=17,20 player=1")


@pytest.mark.parametrize(("points", "left"), [(119, 2), (120, 121), (122, 121), (180, 121), (0, 121)])
def test_a_bust_scores_nothing_and_is_shown(board, points, left):
    run(board, "start race rules=301; choose 180; choose 0; choose 0")
    plain = header_of(board)
    run(board, f"press back; expect place=10; choose {points}; expect scores={left},301 player=2 round=2")
    assert (header_of(board) != plain) == (points >= 120)


def test_darts_go_from_0_to_180_and_the_first_on_0_wins_at_once(board):
    run(
        board,
        "start race players=3 rules=301; press minus; expect choice=0; press plus 20; expect choice=180",
    )
    run(board, entries(180, 1, 2, 121) + "; expect screen=race.result winner=1 scores=0,300,299")
    run(board, "wait 2s; power cut; press back; expect screen=race.enter player=1 choice=121; choose 100")
    run(board, "expect scores=21,300,299 player=2")


def test_molkky_falls_back_to_25_and_ends_on_50(board):
    run(board, "start race rules=molkky; press plus 15; expect choice=12" + entries(*[12] * 8, 3))
    run(board, "expect scores=25,48 player=2; choose 2; expect screen=race.result winner=2 scores=25,50")


def test_three_zeros_in_a_row_put_a_player_out_and_the_last_one_wins(board):
    run(board, "start race players=3 rules=molkky" + entries(12, 0, 1, 0, 0, 0, 0, 1, 0, 0))
    run(board, "expect player=2 round=4" + entries(0, 1) + "; expect player=2 round=5; wait 2s; power cut")
    run(board, entries(0, 0, 0) + "; expect screen=race.result winner=3 scores=12,1,2")


def test_a_fix_that_lets_a_player_back_in_moves_no_entry_to_them(board):
    run(board, "start race players=3 rules=molkky" + entries(0, 1, 2) * 3 + entries(5, 6))
    run(board, "menu sheet; choose 1; choose 4; press back; expect scores=4,3,6 player=1 round=4")


@pytest.mark.parametrize(
    ("rules", "throws", "ending", "winner"),
    [
        ("501", (20, 60), "", 2),
        ("501", (20, 60, 100), "choose drop", 2),
        ("501", (20, 60, 100), "choose keep", 1),
        ("molkky", (7, 3), "", 1),
    ],
)
def test_after_an_end_the_nearest_wins(board, rules, throws, ending, winner):
    run(board, f"start race rules={rules}{entries(*throws)}; menu end; {ending}; expect winner={winner}")
    run(board, "press back; expect screen=race.enter; hold go; expect screen=race.result")


def test_who_is_out_does_not_win_after_an_end(board):
    run(board, "start race players=3 rules=molkky" + entries(12, 1, 1) + entries(0, 1, 2) * 3)
    run(board, "menu end; expect scores=12,4,7 winner=3")


def test_a_timed_turn_pauses_and_its_score_is_entered_with_the_clock_stopped(board):
    run(board, "start timed time=60; press go; wait 5s; press plus; wait 9s; expect clock=paused seconds=55")
    run(
        board, "press go; press minus; expect clock=paused; press go; expect clock=running; press go; wait 1m"
    )
    run(board, "expect screen=timed.enter place=10 seconds=54; choose -999; expect scores=-999,0 seconds=60")
    run(board, "press go; choose 999; expect player=1 round=2 clock=running seconds=60")


def test_back_on_a_running_turn_returns_to_the_last_score(board):
    run(board, "start timed limit=game time=60; press go; wait 9s; press go; choose 24; wait 20s; press back")
    run(board, "expect screen=timed.enter player=1 choice=24 scores=0,0; choose 25")
    run(board, "expect scores=25,0 player=2 clock=running seconds=39..40; press back 2")
    run(board, "expect screen=timed.turn player=1 clock=paused seconds=51; hold go")
    run(board, "expect scores=25,0 player=2 clock=paused seconds=39..40")


def test_the_time_below_zero_carries_over_a_cut_and_a_latecomer_has_all_of_theirs(board):
    run(board, "start timed limit=game time=10; press go; wait 15s; press go; choose 1; menu join")
    run(board, "expect scores=1,0,0 clock=paused; press go 2; choose 2; expect player=3 seconds=10; press go")
    run(board, "choose 3; expect player=1 clock=running seconds=-6..-5; wait 7s; power cut")
    run(board, "expect clock=paused seconds=-13..-7; press go 2; choose 4; menu end")
    run(board, "expect screen=timed.result scores=5,2,3 winner=1; press go; expect choice=3")


def test_go_acts_during_the_alarm_of_a_turn(board):
    run(board, "start timed time=5; press go; wait 5s; expect flashing=yes sound=on clock=running; press go")
    run(board, "expect screen=timed.enter; wait 1s; expect sound=off flashing=no")


def test_a_turn_rings_once(board):
    run(board, "start timed time=5; press go")
    since_us = board.now_us
    run(board, "wait 70s; expect clock=running seconds=-65")
    assert len([length for _, length, _ in sounds(board, since_us) if length > 1000]) == 1


def test_a_fix_on_the_sheet_leaves_the_timed_turn_as_it_was(board):
    run(board, "start timed time=60; press go 2; choose 5; wait 70s; menu sheet; press go; choose 50")
    run(board, "press back; expect scores=50,0 player=2 clock=paused seconds=-12..-10")


def test_the_blinds_rise_until_level_24(board):
    factors = [1, 2, 3]
    while len(factors) < 24:
        factors.append(2 * factors[-2])
    run(board, "start poker time=5 small=100; press go")
    for level, factor in enumerate(factors + factors[-1:] * 2, 1):
        run(board, f"expect level={level} small={100 * factor} big={200 * factor} clock=running; wait 5s")


def test_a_level_of_poker_rings_and_can_be_skipped_taken_back_and_corrected(board):
    run(board, "start poker time=30 small=5; press go; wait 29s")
    assert len(pitches_during(board, "wait 4s")) > 8
    run(
        board, "hold go; expect level=3; press back; expect level=2 clock=paused seconds=26..27; menu correct"
    )
    run(board, "choose 7; expect level=7 small=60 seconds=26..27; wait 2s; power cut; press go; wait 28s")
    run(board, "expect level=8 small=80 big=160")
