"""Random plays, each with one entry changed on the sheet."""

import random

import pytest

from host_sim import play
from tests.helpers import lasting
from tests.sheets import GAMES, change, played


@pytest.mark.sample(5)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_a_changed_entry_gives_what_playing_it_would_have(new_board, game, seed):
    chance = random.Random(seed)
    entries = chance.choices(GAMES[game][2], k=chance.randint(2, 9))
    board, count = played(new_board, game, entries)
    before = lasting(board.status())
    line = chance.randint(1, count)
    changed = [*entries[: line - 1], chance.choice(GAMES[game][2][-3:]), *entries[line:count]]
    change(board, line, changed[line - 1])
    play(board, "wait 2s\npower cut")
    assert lasting(board.status()) == lasting(played(new_board, game, changed)[0].status())

    # Steps that were dropped are remembered, so changing it back loses nothing.
    change(board, line, entries[line - 1])
    play(board, "hold go" if lasting(board.status()) != before else "")
    assert lasting(board.status()) == before
