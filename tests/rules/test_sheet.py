"""Changing an entry on the sheet gives what playing it that way would have given."""

from host_sim import play
from tests.helpers import GRIBOUILLE, PILULE, RESUME, TO_PREPARE, lasting, offered, pilule_turn
from tests.sheets import TURN, change, played


def test_a_game_that_now_ends_sooner_remembers_even_the_turn_in_progress(new_board):
    board, _ = played(new_board, "teams", [1, 2, 3, 4])
    play(board, "press go\npress plus 2\nwait 3s\npress go")
    before = lasting(board.status())
    change(board, 1, 20)
    play(board, "expect screen=teams.result scores=20,2")
    change(board, 1, 1)
    play(board, "expect screen=teams.turn round=2\nhold go")
    assert lasting(board.status()) == before


def test_a_finished_game_goes_on_when_a_changed_entry_no_longer_ends_it(board):
    play(board, PILULE + pilule_turn(17) + pilule_turn(3))
    change(board, 1, 7)
    play(board, "expect screen=pilule.turn team=1 spaces=7,3 last_round=no\npress back 3\nexpect choice=7")


def test_a_later_entry_stays_although_the_deck_no_longer_had_so_many_cards(new_board):
    board = new_board(games="deck")
    play(board, f"press go\nchoose 2\nchoose 10\nchoose 30\npress go\n{TURN}choose 3\n{TURN}choose 5")
    change(board, 1, 8)
    play(board, "expect screen=deck.turn team=1 round=1 left=1 scores=8,5")
    change(board, 1, 3)
    play(board, "expect screen=deck.turn team=1 round=1 left=2 scores=3,5")


def test_the_sheet_reaches_as_far_back_as_back_does(board):
    play(board, GRIBOUILLE + TO_PREPARE + TURN + RESUME)
    assert "sheet" not in offered(board)
    play(board, "press go\nchoose 1\n" + RESUME + "choose correct\npress plus\nhold go\n" + RESUME)
    assert "sheet" in offered(board)
    play(board, "press go\n" + TO_PREPARE + TURN + "choose 2\n" + RESUME + "choose sheet\npress minus")
    play(board, "expect choice=1 entry=1\npress plus")
    play(board, "expect choice=2 entry=2\npress go\npress plus\npress back\nexpect screen=sheet entry=2")
