"""The heap, on a 32-bit MicroPython that runs the compiled program. See virtual/guest/meter.py."""

from collections.abc import Iterator
from contextlib import contextmanager

from boards.build.folders import ALL, GameList
from host_sim.bench import plays
from host_sim.bench.plays import Box
from host_sim.bench.twenty_games import copies_of_pilule
from host_sim.scenario.runner import play
from host_sim.virtual.board import Board
from host_sim.virtual.chip import START_UP_US
from host_sim.virtual.flash import Flash
from host_sim.virtual.on_micropython import Measuring32Bits

TIMER_AND_SETTINGS = (
    "hold back\nchoose timer\npress go\nwait 1s\nhold go\nhold back\n"
    "choose settings\nchoose language\nchoose fr\nchoose self_test\nhold back\n"
)
_RARE_EVENTS = (
    "fault display on\nwait 2s\nfault display off\nwait 2s\n"
    "hold back\nchoose settings\nchoose erase\nchoose yes\nwait 2s\n"
)
_MOVES_IN_A_VISIT = 9


@contextmanager
def watched_board(flash: Flash, games: GameList = ALL) -> Iterator[Board]:
    with Board(runtime=Measuring32Bits, powered=False, games=games, flash=flash) as board:
        board.switch_on()
        board.run_until(START_UP_US + 1)
        board.evaluate("meter.watch_heap()")
        board.wait(500)
        yield board


def peak_bytes(board: Board) -> int:
    return int(board.evaluate("meter.peak_heap_bytes"))


def live_bytes(board: Board) -> int:
    return int(board.evaluate("meter.heap_bytes()"))


def use_the_menu(board: Board, game: str) -> None:
    """Whichever of these the game has: a fix on the sheet, a correction, and the two lists."""
    if plays.open_from_menu(board, game, "sheet"):
        play(board, "press go\npress minus\nhold go\nwait 2s")
    if plays.open_from_menu(board, game, "correct"):
        play(board, "press plus\npress go\nhold go\nwait 2s")
    plays.open_from_menu(board, game, "recent")
    if plays.open_from_menu(board, game, "plays"):
        play(board, "press plus\npress go\nwait 2s")
    plays.go_home(board)


def visit(board: Board, game: str) -> None:
    plays.start(board, game)
    plays.play_on(board, _MOVES_IN_A_VISIT)
    play(board, "press back 2\nhold go")
    use_the_menu(board, game)


def _peak_in_one_game_bytes(box: Box, game: str) -> int:
    with watched_board(box.flashes_near_the_end(game)[-1]) as board:
        play(board, "press back 2\nhold go")
        use_the_menu(board, game)
        visit(board, game)
        play(board, TIMER_AND_SETTINGS)
        return peak_bytes(board)


def one_game_figures(box: Box) -> dict[str, float]:
    """Each game from a boot of its own, into a long play with a full sheet."""
    return {"heap_bytes": max(_peak_in_one_game_bytes(box, game) for game in box.games)}


def rare_event_figures(box: Box) -> dict[str, float]:
    with watched_board(box.flash()) as board:
        for game in box.games[:2]:
            visit(board, game)
        play(board, TIMER_AND_SETTINGS + _RARE_EVENTS)
        return {"heap_with_rare_events_bytes": peak_bytes(board)}


def every_game_figures(box: Box) -> dict[str, float]:
    """With no boot in between, MicroPython keeps the names of them all. So the second round is the worse."""
    with watched_board(box.flash()) as board:
        play(board, TIMER_AND_SETTINGS)
        for game in [*box.games] * 2:
            visit(board, game)
        return {"heap_after_every_game_bytes": peak_bytes(board)}


def twenty_games_figures(box: Box) -> dict[str, float]:
    with copies_of_pilule() as (folders, flash), watched_board(flash, folders) as board:
        for folder in folders:
            plays.open_from_menu(board, folder.name, "continue")
            plays.play_on(board, 3)
        play(board, TIMER_AND_SETTINGS)
        return {"heap_with_20_games_bytes": peak_bytes(board)}
