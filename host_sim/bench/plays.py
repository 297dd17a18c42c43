"""Plays any game by its buttons, going only by what `status()` says. A new game needs no entry here."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from boards.build.bundle import shipped_games
from boards.build.folders import ALL, is_script
from host_sim.scenario.runner import play
from host_sim.virtual.board import Board
from host_sim.virtual.flash import Blocks, Flash

USUAL_MOVES = 90  # a turn takes three: its timer starts, its timer ends, and its count is confirmed
LONG_MOVES = 10 * USUAL_MOVES
EARLIER_PLAYS = 20
_MOVES_IN_AN_EARLIER_PLAY = 4
LAST_MOVES = 10  # a script runs again from its last checkpoint, and those are up to so far apart

# The answers that make a play as large and as long as it gets.
_LARGEST = {
    "pilule": "players=13 first=1",
    "teams": "teams=6 time=30 rounds=endless target=none",
    "turns": "players=8",
    "scores": "players=8 target=none",
    "deck": "teams=6 cards=80 time=30",
    "bomb": "players=8 fuse=short rounds=20",
    "levels": "time=60 count=endless",
    "dice": "sides=100 count=6",
    "life": "players=6",
    "race": "players=8",
    "timed": "players=8",
}
# Where holding GO is not the way on from a running clock.
_WHILE_RUNNING = {
    "chess": "press plus\npress minus",
    "turns": "press go",
    "timed": "press go",
    "bomb": "wait 34s",
}


def start(board: Board, game: str) -> None:
    play(board, f"start {game} {_LARGEST.get(game, '')}")


def is_over(board: Board) -> bool:
    return board.status()["screen"].endswith(".result")


def move(board: Board) -> None:
    """Takes the play one step on: it starts or ends a timer, or enters a small number."""
    status = board.status()
    game, clock = status["screen"].partition(".")[0], status["clock"]
    if clock == "running":
        play(board, _WHILE_RUNNING.get(game, "press plus\nhold go"))
    elif clock == "over":
        play(board, "wait 4s\npress go")
    elif clock == "none":
        play(board, "press plus\npress go")
    else:
        play(board, "press plus" if (game, clock) == ("chess", "ready") else "press go")


def play_on(board: Board, moves: int) -> int:
    """Stops at the result. Returns how many moves were made."""
    for made in range(moves):
        if is_over(board):
            return made
        move(board)
    return moves


def choices(board: Board) -> list[str]:
    """All that PLUS and MINUS reach on this screen."""
    found = [board.status()["choice"]]
    for button in ("plus", "minus"):
        passed = []
        while (choice := board.status()["choice"]) not in passed:
            passed.append(choice)
            play(board, f"press {button}")
        found += passed
    return list(dict.fromkeys(found))


def go_home(board: Board) -> None:
    play(board, "hold back\nwait 1s\nexpect screen=home")


def open_from_menu(board: Board, game: str, entry: str) -> bool:
    """Returns whether the game's menu has that entry."""
    go_home(board)
    play(board, f"choose {game}")
    if board.status()["screen"] != "resume" or entry not in choices(board):
        return False
    play(board, f"choose {entry}")
    return True


def go_to_oldest_entry(board: Board) -> None:
    """On the sheet."""
    while board.status()["choice"] != "1":
        play(board, "hold minus 3s" if int(board.status()["choice"]) > 40 else "press minus")


@functools.cache
def _after_many_evenings() -> Blocks:
    with Board(games=ALL) as board:
        for game in shipped_games():
            # Each new play puts the one before on the list. It takes a block there, however short it is.
            for moves in [_MOVES_IN_AN_EARLIER_PLAY] * EARLIER_PLAYS + [USUAL_MOVES // 2]:
                start(board, game)
                play_on(board, moves)
        play(board, "hold back\nchoose timer\nchoose 30\nhold go\nhold back\nwait 2s")
        return board.flash.blocks


@functools.cache
def _near_the_end(game: str, moves: int, is_new: bool) -> list[Blocks]:
    with Board(games=ALL, flash=Box(is_new=is_new).flash()) as board:
        start(board, game)
        made = play_on(board, moves - LAST_MOVES)
        ends: list[Blocks] = []
        while len(ends) < LAST_MOVES and not is_over(board):
            board.wait(2000)
            ends.append(dict(board.flash.blocks))
            move(board)
    return ends or _near_the_end(game, max(made, LAST_MOVES), is_new)


@dataclass(frozen=True)
class Box:
    """What is measured. Every shipped game is installed, whichever of them are measured."""

    games: Sequence[str] = tuple(shipped_games())
    is_new: bool = False  # or else every game has a play, and a full list of earlier plays

    def flash(self) -> Flash:
        return Flash(None if self.is_new else _after_many_evenings())

    def scripts(self) -> list[str]:
        return [game for game in self.games if is_script(shipped_games()[game])]

    def flashes_near_the_end(self, game: str, moves: int = LONG_MOVES) -> list[Flash]:
        """One for each of the last moves of a play that is this long, or that ends sooner."""
        return [Flash(blocks) for blocks in _near_the_end(game, moves, self.is_new)]


def list_figures(box: Box) -> dict[str, float]:
    """The shortest list of earlier plays that the other figures were measured with."""
    with Board(games=ALL, flash=box.flash()) as board:
        lengths = [len(choices(board)) if open_from_menu(board, game, "plays") else 0 for game in box.games]
    return {"earlier_plays": min(lengths)}
