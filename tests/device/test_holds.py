"""A held button shows what it is about to do."""

import pytest

from host_sim import play
from tests.helpers import PILULE, hint_of, pilule_turn


def bar_pixels(board):
    return board.picture().crop((71, 58, 118, 62)).convert("L").histogram()[255]


@pytest.mark.parametrize(
    ("before", "button"),
    [
        (PILULE + "press go\n", "go"),
        (PILULE + pilule_turn(3) + "press back 2\n", "go"),
        ("choose pilule\n", "go"),
        (PILULE + "press go\n", "back"),
    ],
    ids=["finish", "put back", "accept", "home"],
)
def test_a_bar_fills_and_letting_go_takes_it_away(board, before, button):
    play(board, f"{before}down {button}\nwait 400ms")
    screen, filled = board.status()["screen"], []
    for _ in range(3):
        filled.append(bar_pixels(board))
        play(board, "wait 190ms")
    held = hint_of(board)
    play(board, f"up {button}\nwait 1s\nexpect screen={screen}")
    assert 0 < filled[0] < filled[1] < filled[2] and hint_of(board) != held


def test_a_hold_that_will_do_nothing_shows_nothing(board):
    play(board, PILULE + "down go\nwait 200ms")
    hint = hint_of(board)
    play(board, "wait 600ms")
    assert hint_of(board) == hint
