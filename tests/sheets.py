"""Plays a game from a list of entries, and changes one on its sheet."""

from host_sim import play
from tests.helpers import RESUME, TO_PREPARE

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
