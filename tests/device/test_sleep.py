import dataclasses

import pytest

from boards.profiles.profile import built_in_names, load_profile
from host_sim import play
from tests.helpers import PILULE, pilule_turn, sounds

IN_PLAY = PILULE + pilule_turn(4)


@pytest.mark.slow
@pytest.mark.parametrize("profile", built_in_names())
def test_it_dims_sleeps_and_wakes_by_go_alone(new_board, profile):
    board = new_board(profile)
    play(
        board,
        IN_PLAY + "wait 119s\nexpect display=on\nwait 1s\nexpect display=dim\nwait 779s\nexpect display=dim",
    )
    play(board, "wait 1s\nexpect display=off\npress plus\npress back\nwait 10h\nexpect display=off")
    assert board.asleep()
    asleep_us = board.now_us
    play(board, "fault bounce on\nhold go 3s\nexpect display=on screen=pilule.turn clock=ready spaces=4,0")
    assert sounds(board, asleep_us) == []


def test_a_panel_that_lost_power_in_the_dark_wakes_too(board):
    play(board, "fault flash-full on\n" + IN_PLAY + "wait 2s")
    before = board.picture()
    play(board, "wait 16m\nfault display on\nwait 20ms\nfault display off\nwait 2s\npress go")
    assert board.picture() == before


def test_a_paused_timer_sleeps_and_keeps_its_time(board):
    play(
        board,
        "choose timer\nchoose 40\nwait 9700ms\npress go\nwait 16m\npress go\nexpect clock=paused seconds=30",
    )


@pytest.mark.slow
@pytest.mark.parametrize("stuck", ["plus", "minus", "back"])
def test_a_stuck_button_does_not_keep_it_awake(board, stuck):
    play(board, f"choose timer\ndown {stuck}\nwait 16m")
    assert board.asleep()


def test_with_go_stuck_it_goes_dark_and_sleeps_once_go_is_free(board):
    play(board, IN_PLAY + "wait 1s\ndown go\npower cut\nwait 16m\nexpect display=off")
    play(board, "press plus\nexpect display=on clock=ready\nwait 16m\nfault bounce on\nup go\nwait 1s")
    assert board.asleep()


def test_an_unsaved_play_is_not_given_up_to_deep_sleep(board):
    play(board, "fault flash-full on\n" + IN_PLAY + "wait 16m\npress plus\nexpect display=off")
    play(board, "hold go\nexpect display=on clock=ready spaces=4,0")


def test_a_profile_can_turn_sleep_off(new_board):
    board = new_board(dataclasses.replace(load_profile(), sleep=False))
    play(board, "wait 31m\nexpect display=dim\npress plus\nexpect display=on choice=pilule")


def test_an_active_low_buzzer_sounds_alike_and_draws_nothing_at_rest(new_board, board):
    inverted = new_board(dataclasses.replace(load_profile(), buzzer_active_low=True))
    assert not inverted.buzzer.energised
    for each in (board, inverted):
        play(each, IN_PLAY)
    assert inverted.buzzer.tones == board.buzzer.tones
    assert not inverted.buzzer.energised


@pytest.mark.slow
@pytest.mark.parametrize("chip_speed", [False, True])
@pytest.mark.parametrize("asleep", ["", "fault flash-full on\n"], ids=["deep sleep", "only dark"])
def test_no_tap_counts_until_250_ms_after_the_picture_is_back(new_board, asleep, chip_speed):
    board = new_board(chip_speed=chip_speed)
    play(board, asleep + IN_PLAY)
    for after_ms, clock in ((0, "ready"), (230, "ready"), (280, "running")):
        play(board, "wait 16m\nexpect display=off\ndown go\nwait 10ms\nup go")
        while board.oled.state() == "off" or "screen" not in board.status():
            board.wait(1)
        play(board, f"wait {after_ms}ms\nhold go 30ms\nwait 1s\nexpect clock={clock}")


def test_a_bouncy_release_of_the_press_that_woke_it_does_nothing(board):
    play(board, IN_PLAY + "wait 16m\ndown go\nwait 900ms\nup go\nwait 25ms\nhold go 3ms\nexpect clock=ready")


def test_an_active_low_buzzer_is_driven_before_the_big_imports(new_board):
    board = new_board(
        dataclasses.replace(load_profile(), buzzer_active_low=True), chip_speed=True, powered=False
    )
    board.switch_on()
    board.wait(580)
    assert board.buzzer.driven and not board.buzzer.energised


@pytest.mark.parametrize("after_ms", [700, 900, 3000])
def test_an_active_low_buzzer_stays_quiet_after_ctrl_c_and_a_soft_reset(new_board, after_ms):
    board = new_board(
        dataclasses.replace(load_profile(), buzzer_active_low=True), chip_speed=True, powered=False
    )
    board.switch_on()
    board.wait(after_ms)
    board.ctrl_c()
    board.wait(300)  # it takes effect only after the module that is being loaded
    assert "KeyboardInterrupt" in board.console
    board.soft_reset()
    assert not board.buzzer.energised


def test_the_timer_says_when_it_rang_until_a_press_or_sleep(board):
    play(board, "choose timer\nexpect rang=none")
    play(board, "choose 5\nwait 5s\nexpect clock=over rang=0\nwait 3m\nexpect rang=180 display=dim")
    told = board.picture()
    play(board, "wait 1s")
    assert board.picture() != told
    play(
        board,
        "fault flash-full on\npress go\nexpect rang=none\nwait 16m\npress go\nexpect rang=none clock=ready",
    )
