"""What opening a game offers: results that are kept, corrections, joining, ending and recent setups."""

import pytest

from host_sim import play
from tests.helpers import (
    GRIBOUILLE,
    PILULE,
    RESUME,
    gribouille_round,
    hint_of,
    lasting,
    offered,
    pilule_turn,
)

TEAMS = "press go\nchoose 2\nchoose 30\nchoose 2\nchoose 10\n"


def turn(points):
    return f"press go\nhold go\nchoose {points}\n"


@pytest.fixture
def teams(new_board):
    board = new_board(games="teams")
    play(board, TEAMS)
    return board


def test_the_order_of_the_entries(new_board):
    board = new_board(games="teams")
    play(board, TEAMS + turn(1) + RESUME + "choose new\nchoose 3\nhold go\n" + turn(1) + RESUME)
    assert offered(board) == ["continue", "correct", "sheet", "join", "end", "plays", "recent", "new"]


def test_a_finished_play_is_kept_until_the_next_setup_is_complete(board):
    play(
        board, PILULE + pilule_turn(17) + pilule_turn(0) + "press go\nchoose 6\nhold back\nwait 2s\npower cut"
    )
    play(board, "press go")
    assert offered(board) == ["continue", "sheet", "new"]
    play(board, "choose continue\nexpect screen=pilule.result winner=1\npress go\nhold go\n" + RESUME)
    assert offered(board) == ["continue", "correct", "plays", "new"]


def test_home_does_not_call_a_finished_play_in_progress(board):
    fresh = (play(board, "press plus"), board.picture())[1]
    play(board, "press go\nchoose 4\nchoose 1\n" + pilule_turn(17) + "hold back")
    assert board.picture() != fresh
    play(board, "press go 2\n" + pilule_turn(0) + "hold back")
    assert board.picture() == fresh


def test_the_best_and_the_next_level_follow_the_result_as_it_finally_stands(board):
    play(
        board, GRIBOUILLE + gribouille_round(4) * 3 + "press go\nexpect choice=2\npress minus\nexpect best=4"
    )
    play(
        board, "press back\n" + RESUME + "choose correct\nchoose -1\nhold go\nexpect result=not-cured best=-1"
    )
    play(board, "press go\nexpect choice=1 best=-1\nhold go\nwait 2s\npower cut\nexpect level=1 best=-1")


def test_a_correction_lets_a_game_go_on_that_only_its_target_had_ended(teams):
    play(
        teams, turn(10) + turn(3) + RESUME + "choose correct\nchoose 11\nhold go\nexpect screen=teams.result"
    )
    play(
        teams,
        "wait 2s\npower cut\nexpect screen=teams.result\n" + RESUME + "choose correct\nchoose 9\nhold go",
    )
    play(teams, "expect screen=teams.turn round=2 scores=9,3\n" + turn(0) + turn(0))
    play(teams, RESUME + "choose correct\nchoose 1\nhold go\nexpect screen=teams.result winner=2")


def test_bringing_the_winner_back_passes_the_win_to_the_next_team_that_got_out(board):
    play(board, "choose pilule\nchoose 8\nchoose 3\n" + pilule_turn(17) * 3 + RESUME + "choose correct")
    play(board, "choose out\npress plus 20\nexpect choice=out")
    play(
        board,
        "press minus\nexpect choice=14\npress go\nchoose 5\nhold go",
    )
    play(board, "expect spaces=17,14,5,17 last_round=yes\n" + pilule_turn(0) + "expect winner=4 escaped=1")


def test_a_correction_shows_what_it_changed_until_the_next_press(teams):
    play(teams, turn(1))
    usual = hint_of(teams)
    play(teams, RESUME + "choose correct\nchoose 4\nhold go")
    four = hint_of(teams)
    play(teams, RESUME + "choose correct\nchoose 5\nhold go")
    assert len({usual, four, hint_of(teams)}) == 3
    play(teams, "press plus")
    assert hint_of(teams) == usual


def test_a_correction_says_when_it_means_the_value_before_this_turn(teams):
    play(teams, RESUME + "choose correct")
    usual = teams.picture()
    play(teams, "hold go\npress go\nhold go\n" + RESUME + "choose correct\nexpect choice=0")
    assert teams.picture() != usual


def test_a_team_that_joins_leaves_the_turn_as_it_is_and_is_in_the_next_setup(teams):
    play(teams, turn(1) + turn(2) + turn(3) + "press go\npress plus 2\n" + RESUME + "choose join")
    play(teams, "wait 2s\npower cut\nexpect team=2 round=2 points=2 clock=paused scores=4,2,0")
    play(teams, "hold go\npress go\nexpect team=3 round=2\npress back 9\nexpect scores=0,0\nhold go")
    play(teams, turn(5) + "expect screen=teams.result scores=4,4,5\npress go\nexpect choice=3")


@pytest.mark.parametrize("between", ["", "wait 2s\npower cut"])
def test_back_takes_a_join_back_and_the_steps_that_it_replaced_are_an_earlier_game(teams, between):
    play(teams, turn(1) + turn(2) + turn(3) + "press back 2")
    before = lasting(teams.status())
    play(teams, RESUME + f"choose join\n{between}\npress back")
    assert lasting(teams.status()) == before
    play(teams, RESUME + "choose plays\npress go\nexpect scores=4,2\npress back 5\nexpect choice=1")


def test_nobody_can_join_a_full_table(new_board):
    board = new_board(games="scores")
    play(board, "press go\nchoose 7\nhold go\n" + RESUME + "choose join\n" + RESUME)
    assert "join" not in offered(board)


def test_ending_leaves_out_an_unconfirmed_count_and_back_brings_it_back(teams):
    play(teams, turn(2) + "press go\npress plus 5\npress go")
    before = lasting(teams.status())
    play(teams, RESUME + "choose end\nchoose keep\nexpect screen=teams.result scores=2,0 winner=1")
    play(teams, "press go\npress back\nwait 2s\npower cut\nexpect screen=teams.result\npress back")
    assert lasting(teams.status()) == before


def test_an_ended_play_stays_ended_through_the_sheet_and_a_correction(teams):
    play(teams, turn(2) + RESUME + "choose end\nchoose keep")
    play(teams, RESUME + "choose sheet\npress go\nchoose -1\npress back")
    play(teams, "expect screen=teams.result winner=2\n" + RESUME + "choose correct\nchoose 3\nhold go")
    play(teams, "expect screen=teams.result scores=3,0\npress back\nexpect screen=teams.result scores=-1,0")


def test_the_last_five_different_setups_come_back_newest_first(teams):
    for count in (3, 4, 3, 5, 6):
        play(teams, RESUME + f"choose new\nchoose {count}\nhold go")
    play(
        teams,
        RESUME + "choose new\npress go\nchoose 45\nhold go\nwait 2s\npower cut\n" + RESUME + "choose recent",
    )
    assert offered(teams) == ["1", "2", "3", "4", "5"]
    play(teams, "press back\nexpect screen=resume\nchoose recent\nchoose 5\nexpect scores=0,0,0,0 seconds=30")
    play(teams, RESUME + "choose recent\nchoose 2\nexpect scores=0,0,0,0,0,0 seconds=45")


def test_back_takes_back_the_correction_of_a_result_and_then_its_last_entry(teams):
    play(teams, turn(10) + turn(3) + RESUME + "choose correct\nchoose 11\nhold go\nexpect scores=11,3")
    play(teams, "press back\nexpect screen=teams.result scores=10,3\npress back\nexpect choice=3")
    play(teams, "hold go\nexpect screen=teams.result scores=11,3")
