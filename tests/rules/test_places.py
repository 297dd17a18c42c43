"""Numbers that are entered place by place."""

import pytest

from host_sim import play
from tests.helpers import RESUME


@pytest.fixture
def hundreds(new_board):
    board = new_board(games="scores")
    play(board, "press go\nchoose 3\nchoose highest\nchoose 100\nexpect place=1000\nchoose none")
    return board


def quick_go(times):
    return "down go\nwait 60ms\nup go\nwait 90ms\n" * times


def test_moving_a_place_is_not_guarded_against_a_double_tap_but_confirming_is(hundreds):
    play(hundreds, "press plus\n" + quick_go(3) + "expect player=2 place=100 scores=100,0,0")
    play(hundreds, "down go\nwait 40ms\nup go\nwait 65ms\nexpect place=100")  # within 250 ms of confirming
    play(hundreds, "down go\nwait 30ms\nup go\nwait 35ms\n" * 3 + "expect player=2 place=1")


def test_a_held_button_repeats_at_its_place_and_never_speeds_up(hundreds):
    play(hundreds, "press go\nhold minus 3s\nexpect choice=-220..-210 place=10")


def test_it_stops_at_its_ends(hundreds):
    play(hundreds, "hold plus 15s\nexpect choice=9999\nhold go\nhold minus 15s\nexpect choice=-9999")


@pytest.mark.parametrize("places_down", [0, 1, 2])
def test_holding_go_confirms_only_the_entry_on_which_it_began(hundreds, places_down):
    play(hundreds, "press plus\n" + "press go\n" * places_down + "hold go 3s\nexpect player=2 scores=100,0,0")


def test_an_entry_opens_at_the_first_place_also_when_back_leads_to_it(hundreds):
    play(hundreds, "choose 123\npress go\npress back\nexpect player=2 place=100\npress back")
    play(hundreds, "expect player=1 choice=123 place=100")


def test_corrections_and_the_sheet_go_by_places_too(hundreds):
    play(hundreds, "choose 250\n" + RESUME + "choose sheet\npress go\nexpect place=100\npress plus\nhold go")
    play(hundreds, "expect screen=sheet entry=350\n" + RESUME + "choose correct\nexpect place=100 choice=350")
    play(hundreds, "press go\npress minus\nhold go\nhold go\nhold go\nexpect scores=340,0,0")


def test_the_place_is_marked_on_the_number(hundreds):
    pictures = set()
    for _ in range(3):
        pictures.add(hundreds.picture().crop((0, 16, 76, 56)).tobytes())
        play(hundreds, "press go")
    assert len(pictures) == 3


def test_with_a_step_of_1_go_confirms_and_a_held_button_speeds_up(new_board):
    board = new_board(games="scores")
    play(
        board, "press go\nchoose 2\nchoose highest\nchoose 1\npress go\nhold plus 3s\nexpect choice=100..130"
    )
    play(board, "press go\nexpect player=2")
    assert "place" not in board.status()


def test_the_place_stays_through_a_power_cut_and_a_join_that_is_taken_back(hundreds):
    play(hundreds, "press plus\npress go\nwait 2s\npower cut\nexpect choice=100 place=10")
    play(hundreds, RESUME + "choose join\npress back\nexpect scores=0,0,0 choice=100 place=10")


def test_holding_go_in_a_correction_confirms_that_player_alone(new_board):
    board = new_board(games="scores")
    play(board, "choose scores\nchoose 3\nhold go\nchoose 20\nhold back\npress go\nchoose correct")
    play(board, "press plus\nhold go\nexpect screen=correct.player2 place=10")
    play(board, "press go\nhold go\nexpect screen=correct.player3\nhold go\nexpect scores=30,0,0")
