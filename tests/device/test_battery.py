import dataclasses

import pytest

from boards.profiles.profile import load_profile
from host_sim import play
from tests.helpers import PILULE, pilule_turn

CORNER = (121, 56, 128, 64)


@pytest.fixture
def board(new_board):
    return new_board("lolin-d32")


@pytest.mark.parametrize(
    ("volts", "percent"),
    [(4.3, "100"), (4.05, "88..92"), (3.63, "38..42"), (3.36, "13..17"), (2.6, "0"), (2.4, "none")],
)
def test_the_gauge_follows_the_cells_curve(board, volts, percent):
    play(board, f"battery {volts}\nwait 30s\nexpect battery={percent}")


@pytest.mark.parametrize("level", [0, 1])
def test_a_divider_with_a_switch_is_switched_on(new_board, level):
    heltec = load_profile("heltec-wifi-kit-32-v3")
    pins = heltec.pins | {"battery.pin": 1, "battery.enable": 37}
    board = new_board(dataclasses.replace(heltec, pins=pins, battery_ratio=4.9, battery_enable_level=level))
    play(board, "battery 3.72\nwait 1m\nexpect battery=45..55")


def test_noise_hardly_moves_the_gauge(board):
    play(board, "battery 3.72\nwait 20s")
    shown = [play(board, "wait 1s") or board.status()["battery"] for _ in range(90)]
    assert sum(one != other for one, other in zip(shown, shown[1:], strict=False)) <= 3  # noqa: RUF007


def test_home_and_the_self_test_show_the_charge_and_every_screen_a_low_one(board):
    for screen, shows_charge in (
        ("", True),
        (PILULE, False),
        ("hold back\nchoose settings\nchoose self_test", True),
    ):
        play(board, screen + "\nbattery 4.0\nwait 5s")
        full = board.picture()
        play(board, "battery 3.5\nwait 5s")
        half = board.picture()
        play(board, "battery 3.292\nwait 5s\nexpect battery=9..10")
        assert (full != half) == shows_charge
        assert full.crop(CORNER) == half.crop(CORNER) != board.picture().crop(CORNER)


@pytest.mark.parametrize("fault", ["bounce", "flash-full"])
def test_a_flat_cell_is_told_of_after_a_minute_and_the_device_sleeps(board, fault):
    play(
        board,
        PILULE
        + pilule_turn(4)
        + f"wait 2s\nfault {fault} on\npress go 2\nbattery 3.28\nwait 58s\nexpect screen=pilule.turn",
    )
    while board.status().get("screen") == "pilule.turn":
        board.wait(100)
    play(board, "expect screen=notice.flat display=on\nwait 3s")
    assert board.asleep()
    play(board, "battery 4\npress go\nexpect screen=pilule.turn spaces=4,0")


def test_a_cell_just_above_flat_or_a_short_dip_does_not_switch_it_off(board):
    play(
        board,
        "battery 3.35\nwait 5m\nbattery 3.0\nwait 40s\nbattery 3.6\nwait 5s\n"
        "battery 3.0\nwait 40s\nexpect screen=home",
    )


@pytest.mark.parametrize(
    ("before", "asleep"),
    [("", True), ("choose timer\n", False), ("battery 0\nwait 3s\n", False)],
    ids=["home", "from a game", "no cell"],
)
def test_holding_back_for_three_seconds_on_home_switches_it_off(board, before, asleep):
    play(board, before + "hold back 2900ms\nexpect screen=home\n" + before + "hold back 3100ms\nwait 3s")
    assert board.asleep() == asleep


def test_without_a_battery_there_is_no_key_and_no_switching_off(new_board):
    board = new_board()
    play(board, "hold back 4s\nwait 5s\nexpect display=on")
    assert "battery" not in board.status()


def test_while_dimmed_the_loop_rests_for_longer_than_the_chip_spins(board):
    play(board, "wait 3m\nexpect display=dim")
    assert board.evaluate("app._rest_ms") >= 40
    play(board, "hold plus 30ms\nexpect display=on choice=pilule")


def test_a_bar_fills_while_back_is_held_to_switch_off_and_goes_when_it_is_let_go(board):
    home, filled = board.picture(), []
    play(board, "down back")
    for _ in range(3):
        play(board, "wait 900ms")
        filled.append(board.picture().crop((71, 58, 118, 62)).convert("L").histogram()[255])
    play(board, "up back\nwait 100ms")
    assert 0 < filled[0] < filled[1] < filled[2] and board.picture() == home


def test_waking_a_box_that_could_not_sleep_takes_the_notice_away(board):
    play(board, "fault flash-full on\n" + PILULE + "hold back\nhold back 3100ms\nwait 3s\nexpect display=off")
    assert not board.asleep()
    play(board, "press go\nexpect screen=home display=on")
