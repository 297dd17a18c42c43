"""The plain Timer: its penalties, and putting back its time."""

import pytest

from host_sim import play
from tabletimer.rules import events
from tests.helpers import flash_with, pitches_during, pitches_of
from tests.saved_files import sample_files

PAUSED_AT_110 = "choose timer\nchoose 120\nwait 9700ms\npress go\nexpect clock=paused seconds=110\n"


def test_a_minute_is_added_and_taken_off_a_paused_timer_but_never_the_last_one(board):
    play(board, PAUSED_AT_110 + "press plus 2\nwait 2s\npower cut\nexpect clock=paused seconds=230")
    play(board, "press minus 3\nexpect seconds=50")
    assert pitches_during(board, "press minus") == pitches_of(events.REFUSE)
    play(board, "expect seconds=50\npress go\nwait 50s\nexpect clock=over\npress plus\nexpect clock=over")
    play(board, "wait 5s\nexpect clock=ready seconds=120")


def test_the_bar_keeps_the_scale_of_added_minutes_through_a_cut(board):
    play(board, PAUSED_AT_110 + "press plus 5\npress minus 4\nwait 2s")
    bar = board.picture().crop((0, 0, 128, 16))
    play(board, "power cut")
    assert board.picture().crop((0, 0, 128, 16)) == bar


def test_a_save_of_layout_2_opens_with_its_bar(new_board):
    board = new_board(flash=flash_with(sample_files("4-timer-2")))
    play(board, "choose timer\nexpect clock=paused seconds=170")
    assert board.picture().crop((0, 13, 128, 15)).getbbox()[2] == 54  # 170 s of 410


def test_the_time_never_passes_what_the_display_can_show(board):
    play(board, "choose timer\nchoose 5940\nwait 5s\npress plus 2\nexpect seconds=5994..5995")


def test_a_minute_that_is_added_in_the_last_seconds_ends_their_ticks(board):
    play(board, "choose timer\nchoose 5\nwait 2s\npress plus")
    assert pitches_during(board, "wait 20s") == ()


@pytest.mark.parametrize("between", ["", "press plus", "wait 2s\npower cut", "press back\nchoose timer"])
def test_the_time_that_back_wiped_is_put_back(board, between):
    play(board, f"{PAUSED_AT_110}press plus\npress back\nexpect clock=ready seconds=120\n{between}")
    play(board, "hold go 700ms\nexpect clock=ready\nhold go\nexpect clock=paused seconds=170")


def test_a_timer_that_was_ended_is_revived_wiped_and_put_back_until_go_starts_it_afresh(board):
    play(board, PAUSED_AT_110 + "hold go\nexpect clock=ready\npress back\nexpect clock=paused seconds=109")
    play(board, "press back\nhold go\nexpect clock=paused seconds=109")
    play(board, "press back\npress go\nexpect clock=running seconds=120\nhold go\nexpect clock=ready")
