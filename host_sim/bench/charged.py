"""Figures at chip speed: Python, imports and flash reads all take their modelled time."""

import statistics
from collections.abc import Sequence

from boards.build.folders import ALL, GameList
from host_sim.bench import pins, plays
from host_sim.bench.boards import module_of
from host_sim.bench.plays import Box
from host_sim.bench.twenty_games import copies_of_pilule
from host_sim.scenario.runner import play
from host_sim.virtual.board import Board
from host_sim.virtual.flash import Flash

_MOVES_BOOTED_INTO = 12
_MOVES_IN_AN_EVENING = 24
_CHECKPOINTS_S = 420  # long enough for littlefs to tidy the folder


def chip_board(games: GameList = ALL, flash: Flash | None = None) -> Board:
    return Board(chip_speed=True, games=games, flash=flash)


def _to_finished_picture_ms(board: Board, scenario: str) -> float:
    board.wait(3000)  # until every save is in its place
    since_us = board.now_us
    play(board, scenario)
    return (board.oled.changed_us - since_us) / 1000


def point_home_at(board: Board, game: str) -> None:
    """With the Timer as the activity in memory."""
    play(board, "hold back\nchoose timer\nhold back")
    while board.status()["choice"] != game:
        play(board, "press minus")


def _boot_and_open_ms(board: Board, games: Sequence[str]) -> tuple[float, float]:
    """The slowest boot into any screen of a play, and the slowest opening."""
    boots, openings = [], []
    for game in games:
        point_home_at(board, game)
        openings.append(_to_finished_picture_ms(board, "press go"))
        plays.start(board, game)
        for _ in range(_MOVES_BOOTED_INTO):
            plays.play_on(board, 1)
            board.wait(1500)
            with chip_board(board.games, Flash(board.flash.blocks)) as after_a_cut:
                boots.append(after_a_cut.oled.changed_us / 1000)
        point_home_at(board, game)
        openings.append(_to_finished_picture_ms(board, "press go"))
    return max(boots), max(openings)


def loading_figures(box: Box) -> dict[str, float]:
    with chip_board(flash=box.flash()) as board:
        boot_ms, open_ms = _boot_and_open_ms(board, box.games)
    return {"boot_chip_ms": boot_ms, "open_chip_ms": open_ms}


def twenty_games_figures(box: Box) -> dict[str, float]:
    with copies_of_pilule() as (folders, flash), chip_board(folders, flash) as board:
        return {"boot_with_20_games_chip_ms": _boot_and_open_ms(board, [folders[-1].name])[0]}


def watch_writes(board: Board) -> list[float]:
    """The list gains the length in ms of each step of the loop that writes to the flash."""
    writes_ms = []
    app, link = board.evaluate("app"), module_of(board, "link")
    step = app.step

    def timed() -> int:
        since_us, operations = link.now_us, board.flash.operations
        rest_ms: int = step()
        if board.flash.operations > operations:
            writes_ms.append((link.now_us - since_us) / 1000)
        return rest_ms

    app.step = timed
    return writes_ms


def saving_figures(box: Box) -> dict[str, float]:
    """A press at the very start of a write waits for all of it, so the longest write gives the worst."""
    with chip_board(flash=box.flash()) as board:
        writes_ms = watch_writes(board)
        in_plays_ms = []
        for game in box.games:
            plays.start(board, game)
            board.wait(2000)
            before = len(writes_ms)
            for _ in range(_MOVES_IN_AN_EVENING):
                plays.play_on(board, 1)
                board.wait(4000)
            in_plays_ms += writes_ms[before:]
        play(board, "hold back\nchoose timer\nchoose 600\nwait 2s")
        before = len(writes_ms)
        board.wait(_CHECKPOINTS_S * 1000)
        with_a_clock_ms = writes_ms[before:]
        to_tone_ms = _tone_after_a_write_ms(board)
    return {
        "save_chip_ms": statistics.median(in_plays_ms),
        "press_during_save_chip_ms": max(in_plays_ms + with_a_clock_ms) + to_tone_ms,
        "save_with_a_clock_chip_ms": max(with_a_clock_ms),
        "longest_write_chip_ms": max(writes_ms),
    }


def _tone_after_a_write_ms(board: Board) -> float:
    """How long after the end of a write a press sounds that came during it."""
    while not board.stalled():
        board.wait(0.1)
    edge_us = last_stalled_us = board.now_us
    board.set_button("go", True)
    while not board.buzzer.sounding():
        last_stalled_us = board.now_us if board.stalled() else last_stalled_us
        board.wait(0.1)
    return (pins.first_tone_us(board, edge_us)[0] - last_stalled_us) / 1000


def alarm_figures(box: Box) -> dict[str, float]:
    cases = (
        pins.alarm_error_ms,
        pins.alarm_error_with_panel_returning_ms,
        pins.alarm_error_with_go_in_a_collection_ms,
    )
    return {"alarm_error_chip_ms": max(error_ms(chip_board) for error_ms in cases)}


def press_figures(box: Box) -> dict[str, float]:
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
