"""After random play in each game, holding GO puts back all that a run of BACK took."""

import random

import pytest

from host_sim import play
from tests.helpers import GAMES, lasting

# Every game that leaves GO and BACK to the kit, with its setup.
SETUPS = {
    "gribouille": "hold go",
    "pilule": "choose 7\nchoose 2",
    "teams": "choose 3\nchoose 10\nchoose 2\nchoose 5",
    "scores": "choose 3\nchoose lowest\nchoose 10\nchoose 30",
    "deck": "choose 2\nchoose 10\nchoose 10",
    "bomb": "choose 3\nchoose short\nchoose 5",
    "levels": "choose 20\nchoose 8",
    "dice": "hold go",
    GAMES / "mime": "choose 4",
    GAMES / "relay": "",
}
FORWARD = ["press go"] * 4 + ["hold go"] * 3 + ["press plus", "press plus 3", "press minus", "wait 11s"]


def name_of(game):
    return getattr(game, "name", game)


def settled(board):
    """The state of the play, once no clock is running and any number is back at its first place."""
    while board.status()["clock"] in ("running", "over"):
        play(board, "press go" if board.status()["clock"] == "running" else "wait 1s")
    play(board, "press back" if board.status().get("place") == "1" else "")
    return lasting(board.status())


@pytest.mark.sample(5)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", SETUPS, ids=name_of)
def test_any_number_of_backs_and_a_held_go_give_the_same_state_again(new_board, game, seed):
    chance = random.Random(seed)
    board = new_board(games=[game])
    play(board, f"press go\n{SETUPS[game]}")
    first_state, tried = settled(board), 0
    for _ in range(14):
        for step in chance.choices(FORWARD, k=chance.randint(1, 5)):
            if board.status()["screen"].endswith(".result"):
                break
            play(board, step)
        state = settled(board)
        if {**state, "choice": None} == {**first_state, "choice": None}:
            continue  # BACK would leave the play
        backs = chance.choice((1, 2, 3, 7, 20))
        while backs > 0 or board.status()["clock"] == "paused":  # holding GO ends a started timer
            backs -= 1
            play(board, "press back\n" + "wait 2s\npower cut" * (chance.random() < 0.15))
        assert lasting(board.status()) != state
        play(board, "hold go")
        assert lasting(board.status()) == state
        tried += 1
        if state["screen"].endswith(".result"):
            play(board, f"press go\n{SETUPS[game] and 'hold go'}")
            first_state = settled(board)
    assert tried > 8
