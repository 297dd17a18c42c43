"""Rules of the first two games that no scenario reaches."""

from host_sim import Board, play
from tests.helpers import GRIBOUILLE, TO_PREPARE


def test_no_token_can_be_spent_during_the_alarm(board):
    play(board, f"{GRIBOUILLE}{TO_PREPARE}press go\nwait 120s\nexpect clock=over\npress plus\npress minus")
    play(board, "expect bells=5 errors=5")


def test_any_team_can_be_first_at_random():
    firsts = set()
    for seed in range(25):
        with Board(seed=seed) as board:
            play(board, "choose pilule\nchoose 12\nchoose random")
            firsts.add(board.status()["team"])
    assert firsts == set("123456")


def test_a_correction_that_changes_nothing_keeps_the_tokens_undo(board):
    play(board, f"{GRIBOUILLE}{TO_PREPARE}press go\npress plus\nhold back\npress go\nchoose correct")
    play(board, "press plus\npress minus\nhold go\npress back\nexpect bells=5\npress back 2")
    play(board, "expect screen=gribouille.write")
