"""When GO is a tap, a hold, or half of a double tap."""

import pytest

from host_sim import play
from tests.quick_box import QuickBox


def started(game, **answers):
    return QuickBox("scores", "teams", "life").start(game, **answers)


def after_two_turns():
    return started("teams").press("go").hold("go").choose(4).press("go").hold("go").choose(6)


@pytest.mark.parametrize(("down_ms", "scores"), [(400, [1, 0]), (440, [0, 0]), (960, [0, 0]), (1000, [4, 2])])
def test_while_something_can_be_put_back_go_acts_by_how_long_it_was_down(down_ms, scores):
    box = started("scores", players=2, step="1").choose(1, 2, 3).press("back", 3)
    box.press("go", down_ms=down_ms).shows(scores=scores)


def test_a_hold_puts_back_a_paused_timers_count_if_the_last_press_was_back():
    box = after_two_turns().press("go").press("plus", 3).press("go").press("back", 2)
    box.after_a_cut().hold("go").shows(screen="teams.turn", clock="paused", points=3)


@pytest.mark.parametrize("last", [["go"], ["go", "go"], ["plus"]])
def test_after_any_other_press_a_hold_finishes_the_timer(last):
    box = after_two_turns().press("back", 4).press("go").press("plus", 2).press("go").press("back")
    for button in last:
        box.press(button)
    box.hold("go").shows(screen="teams.count", scores=[0, 0])


def test_a_hold_finishes_a_running_timer_even_after_back():
    box = after_two_turns().press("back", 4).press("go").press("plus", 2).press("back")
    box.hold("go").shows(screen="teams.count", choice="1")


def test_the_plain_timers_time_is_put_back():
    box = started("teams").open("timer").press("go")
    box.wait(5000)
    seconds = box.press("go")["seconds"]
    box.press("back").after_a_cut().hold("go").shows(clock="paused", seconds=seconds)


def double_tap(box, apart_ms):
    return box.press("go", up_ms=apart_ms - 80).press("go")


@pytest.mark.parametrize(("apart_ms", "counts"), [(240, False), (260, True)])
def test_in_a_menu_a_setup_and_after_an_entry_a_go_within_250_ms_does_nothing(apart_ms, counts):
    box = started("scores", players=2)
    assert double_tap(box.press("go"), apart_ms)["place"] == (1 if counts else 10)
    double_tap(box.open().dial("new"), apart_ms).shows(setup="wins" if counts else "players")
    double_tap(box.open().choose("new"), apart_ms).shows(setup="step" if counts else "wins")


@pytest.mark.parametrize(("apart_ms", "clock"), [(390, "running"), (410, "paused")])
def test_in_a_play_a_go_within_400_ms_does_nothing(apart_ms, clock):
    double_tap(started("teams"), apart_ms).shows(clock=clock)


def test_moving_to_the_ones_and_marking_the_next_life_have_no_guard():
    double_tap(started("scores"), 120).shows(player=2)
    double_tap(started("life", players=3), 120).shows(player=3)


def test_going_home_while_go_is_still_down_keeps_the_turn(board):
    play(board, "start pilule\npress go\ndown go\nwait 200ms\nhold back\nup go\nwait 1s\nexpect screen=home")
    play(board, "press go 2\nexpect screen=pilule.turn clock=paused")
