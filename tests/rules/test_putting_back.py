"""BACK remembers what it takes, and holding GO puts it back."""

import pytest

from host_sim import play
from tests.helpers import (
    GRIBOUILLE,
    PILULE,
    RESUME,
    ROOT,
    TO_PREPARE,
    gribouille_round,
    hint_of,
    pilule_turn,
)

RELAY = ROOT / "tests" / "games" / "relay"


def test_going_forward_by_hand_each_choice_starts_on_the_value_that_it_had(new_board):
    board = new_board(games="scores")
    play(board, "press go\nhold go\nchoose 12\nchoose -7\nchoose 40\npress plus 2\npress back 3")
    for points in (12, -7, 40, 20):
        play(board, f"expect choice={points} place=10\npress go 2")


def test_going_forward_by_hand_a_timer_has_the_length_that_was_chosen(board):
    play(board, GRIBOUILLE + "press go\npress plus\npress back\npress go\nexpect clock=ready seconds=30")


def test_a_step_that_no_longer_fits_stops_the_putting_back_and_stays_remembered(board):
    play(
        board,
        GRIBOUILLE + gribouille_round(3) + gribouille_round(4) + "press back 8\nexpect round=1 choice=1",
    )
    play(board, "press plus\nhold go\nexpect screen=gribouille.doctor round=2 choice=1 health=-5")
    play(board, "press back 4\npress minus\nhold go\nexpect screen=gribouille.doctor round=3 health=-1")


def test_another_value_may_take_the_place_of_one_that_no_longer_fits(board):
    play(board, GRIBOUILLE + gribouille_round(3) + gribouille_round(4) + "press back 8\npress plus\nhold go")
    play(board, "hold go\nexpect screen=gribouille.doctor round=3 choice=3 health=-1")


def test_a_game_that_now_ends_sooner_keeps_its_later_turns_until_it_is_mended(board):
    play(board, PILULE + pilule_turn(1) + pilule_turn(2) + pilule_turn(3) + "press back 5\npress plus 16")
    play(board, "hold go\nexpect screen=pilule.result spaces=17,2\npress back 3\npress minus 15\nhold go")
    play(board, "expect screen=pilule.turn team=2 spaces=5,2")


def test_tokens_that_back_returned_are_spent_again(board):
    play(board, GRIBOUILLE + TO_PREPARE + "press go\npress plus 2\npress minus\nhold go\npress plus 3")
    play(board, "press back 6\nexpect screen=gribouille.write bells=5 errors=5\nhold go")
    play(board, "expect screen=gribouille.score choice=3 bells=3 errors=4")


def test_a_revived_timer_that_counts_on_gives_its_new_count(board):
    play(board, PILULE + "press go\npress plus 3\nhold go\npress plus\npress back\nhold go\nexpect choice=4")
    play(board, "press back\npress plus 4\nhold go\nexpect screen=pilule.count choice=7")


@pytest.mark.parametrize(
    "forgetting",
    ["press go\nhold go\nchoose 0", RESUME + "choose correct\npress plus\nhold go", RESUME + "choose join"],
    ids=["a timer played afresh", "a correction", "a new team"],
)
def test_what_makes_it_forget(new_board, forgetting):
    board = new_board(games="teams")
    play(board, "press go\nhold go\n" + "press go\nhold go\nchoose 5\n" * 3 + "press back 6\n" + forgetting)
    play(board, "hold go\nexpect screen=teams.turn clock=running round=1")


def test_back_can_not_leave_the_play_while_anything_is_remembered(board):
    play(board, PILULE + pilule_turn(4) + "press back 9\nexpect screen=pilule.turn team=1\nhold go")
    play(board, "expect team=2 spaces=4,0")


def test_the_hint_says_so_only_while_there_is_something_to_put_back(board):
    play(board, PILULE)
    usual = hint_of(board)
    play(board, pilule_turn(4))
    after_a_count = hint_of(board)
    play(board, "press back 2")
    assert len({usual, after_a_count, hint_of(board)}) == 3
    play(board, "hold go")
    assert hint_of(board) == after_a_count


@pytest.mark.slow
def test_the_farthest_steps_are_forgotten_when_the_save_would_be_too_long(new_board, tmp_path):
    (tmp_path / "relay").mkdir()
    code = (
        (RELAY / "screens.py")
        .read_text("utf-8")
        .replace("return row(self.points)", "return [0] * 3700 + row(self.points)")
    )
    code = code.replace(
        "self.points = reader", "[reader.number() for _ in range(3700)]\n        self.points = reader"
    )
    (tmp_path / "relay" / "screens.py").write_text(code, "utf-8")
    (tmp_path / "relay" / "en.txt").write_text("title = Relay", "utf-8")
    board = new_board(games=[tmp_path / "relay"])
    play(board, "press go\n" + "press go\nhold go\npress go\nhold go\npress go\n" * 25)
    play(board, "expect steps=75\npress back 75\nwait 2s\npower cut\nexpect steps=0\nhold go")
    assert 5 < int(board.status()["steps"]) < 75


def test_a_timer_that_follows_another_counts_from_nothing_and_back_revives_the_first(new_board, runtime):
    board = new_board(runtime=runtime, games=[RELAY])
    play(
        board, "press go\npress go\npress plus 2\npress minus\nhold go\nexpect screen=relay.second counted=0"
    )
    play(board, "press back\nexpect screen=relay.first clock=paused counted=4\nhold go\npress go\nhold go")
    play(board, "expect screen=relay.rest total=4\npress go\nexpect screen=relay.first steps=3")
