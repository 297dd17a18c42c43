"""Figures at chip speed: Python, imports and flash reads all take their modelled time."""

import statistics

from boards.build.bundle import shipped_games
from boards.build.folders import ALL, GameList
from host_sim.bench import pins
from host_sim.bench.boards import module_of
from host_sim.bench.long_plays import script_figures, sheet_figures
from host_sim.bench.twenty_games import COPIES as COPIES
from host_sim.bench.twenty_games import copies_of_pilule as copies_of_pilule
from host_sim.scenario.runner import play
from host_sim.virtual.board import Board
from host_sim.virtual.flash import Flash

# These take any game from its first screen on: they start timers, end them and confirm choices.
ONWARDS = ("press go", "press plus", "hold go") * 4
_SAVES_PRESSED_INTO = 60  # enough to meet the save that compacts the folder


def chip_board(games: GameList = ALL, flash: Flash | None = None) -> Board:
    return Board(chip_speed=True, games=games, flash=flash)


def _to_finished_picture_ms(board: Board, scenario: str) -> float:
    board.wait(1500)
    since_us = board.now_us
    play(board, scenario)
    return (board.oled.changed_us - since_us) / 1000


def boot_and_open_ms(board: Board, games: list[str]) -> tuple[float, float]:
    """The slowest boot into any screen of a play, and the slowest opening, with a play and without."""
    boots, openings = [], []

    def open_after_the_timer(game: str) -> None:
        play(board, "hold back\nchoose timer\nhold back")
        while board.status()["choice"] != game:
            play(board, "press minus")
        openings.append(_to_finished_picture_ms(board, "press go"))

    for game in games:
        open_after_the_timer(game)
        play(board, "choose new\nhold go" if board.status()["screen"] == "resume" else "hold go")
        for step in ONWARDS:
            boots.append(_to_finished_picture_ms(board, "power cut"))
            play(board, step)
        open_after_the_timer(game)
    return max(boots), max(openings)


def an_evening(board: Board) -> list[float]:
    """Plays each game for a while. Returns how long each save took, in ms."""
    saves_ms = []
    saver, link = board.evaluate("app.saver"), module_of(board, "link")
    save_one = saver.save_one

    def timed(before_writing: object) -> None:
        since_us, operations = link.now_us, board.flash.operations
        save_one(before_writing)
        if board.flash.operations > operations:
            saves_ms.append((link.now_us - since_us) / 1000)

    saver.save_one = timed
    for game in shipped_games():
        play(
            board,
            f"choose {game}\nhold go\n" + "".join(f"{step}\nwait 4s\n" for step in ONWARDS * 2) + "hold back",
        )
    return saves_ms


def press_during_save_ms(board: Board) -> float:
    """The worst from an edge at the very start of a save to its tone."""
    worst_us = 0
    play(board, "hold back\nchoose timer\nchoose 5940")
    for _ in range(_SAVES_PRESSED_INTO):
        while not board.stalled():
            board.wait(1 if board.status()["clock"] == "running" else 0.1)
        edge_us = board.now_us
        play(board, "press go\nwait 1s")
        worst_us = max(worst_us, pins.first_tone_us(board, edge_us)[0] - edge_us)
        play(board, "press go")
    return worst_us / 1000


def boot_with_copies_ms() -> float:
    with copies_of_pilule() as (folders, flash), chip_board(folders, flash) as board:
        return boot_and_open_ms(board, [folders[-1].name])[0]


def saving_figures() -> dict[str, float]:
    with chip_board() as board:
        saves_ms = an_evening(board)
        return {
            "save_chip_ms": statistics.median(saves_ms),
            "press_during_save_chip_ms": press_during_save_ms(board),
        }


def loading_figures() -> dict[str, float]:
    with chip_board() as board:
        boot_ms, open_ms = boot_and_open_ms(board, list(shipped_games()))
    return {
        "boot_chip_ms": boot_ms,
        "open_chip_ms": open_ms,
        "boot_with_20_games_chip_ms": boot_with_copies_ms(),
    }


def alarm_figures() -> dict[str, float]:
    cases = (
        pins.alarm_error_ms,
        pins.alarm_error_with_panel_returning_ms,
        pins.alarm_error_with_go_in_a_collection_ms,
    )
    return {"alarm_error_chip_ms": max(error_ms(chip_board) for error_ms in cases)}


def press_figures() -> dict[str, float]:
    sounds_ms, pictures_ms = zip(
        pins.press_latencies_ms(chip_board, pins.CHIP_SITUATIONS),
        pins.press_in_a_collection_ms(chip_board),
        strict=True,
    )
    return {
        "press_to_sound_chip_ms": max(*sounds_ms, pins.quick_presses_to_sound_ms(chip_board)),
        "press_to_picture_chip_ms": max(pictures_ms),
        "press_to_picture_before_cue_chip_ms": pins.press_latencies_ms(chip_board, pins.BEFORE_A_CUE)[1],
    }


GROUPS = (alarm_figures, press_figures, saving_figures, loading_figures, script_figures, sheet_figures)
