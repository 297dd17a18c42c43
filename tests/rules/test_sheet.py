"""Changing an entry on the sheet gives what playing it that way would have given."""

import random

import pytest

from host_sim import play
from tests.helpers import GRIBOUILLE, PILULE, RESUME, TO_PREPARE, lasting, offered, pilule_turn

TURN = "press go\nhold go\n"
# Each game's setup, the presses that lead to an entry, and the entries to choose from.
GAMES = {
    "gribouille": ("hold go", TO_PREPARE + TURN, range(5)),
    "pilule": ("choose 6\nchoose 2", TURN, range(12)),
    "teams": ("choose 2\nchoose 10\nchoose endless\nchoose 15", TURN, range(-3, 10)),
    "scores": ("choose 3\nchoose lowest\nchoose 10\nchoose 60", "", range(-12, 45)),
    "bomb": ("choose 3\nchoose short\nchoose 6", TURN, range(1, 4)),
}


def played(new_board, game, entries):
    """A board on which as many of the entries as the game takes were played, and how many that was."""
    setup, to_entry, _ = GAMES[game]
    board = new_board(games=game)
    play(board, "press go\n" + setup)
    for count, entry in enumerate(entries):
        if board.status()["screen"].endswith("result"):
            return board, count
        play(board, f"{to_entry}choose {entry}")
    return board, len(entries)


def change(board, line, value):
    play(board, RESUME + f"choose sheet\nchoose {line}\nexpect screen=sheet.edit\nchoose {value}")
    play(board, f"expect screen=sheet choice={line} entry={value}\npress back")


@pytest.mark.slow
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
