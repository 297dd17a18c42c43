"""Plays of ten times the usual length. Times are at chip speed, with the rules' own work charged."""

from boards.build.folders import ALL
from host_sim.bench import heap, plays
from host_sim.bench.charged import chip_board, watch_writes
from host_sim.bench.pins import RELEASE_MS
from host_sim.bench.plays import LAST_MOVES, LONG_MOVES, USUAL_MOVES, Box
from host_sim.bench.rules_work import ChargingRules
from host_sim.scenario.runner import play
from host_sim.virtual.board import Board
from host_sim.virtual.flash import Flash
from host_sim.virtual.on_micropython import Measuring32Bits


def _charged_board(flash: Flash) -> Board:
    return Board(runtime=ChargingRules, chip_speed=True, games=ALL, flash=flash)


def _to_picture_ms(board: Board, button: str) -> float:
    """Below zero if the press changed nothing."""
    board.wait(1000)
    since_us = board.now_us
    board.set_button(button, True)
    board.wait(40)
    if button == "back":
        since_us = board.now_us + RELEASE_MS * 1000
    board.set_button(button, False)
    board.wait(900)
    return (board.oled.changed_us - since_us) / 1000


def _boot_and_back_ms(box: Box, moves: int) -> tuple[float, float]:
    boots_ms, backs_ms = [], []
    for script in box.scripts():
        for flash in box.flashes_near_the_end(script, moves):
            with _charged_board(flash) as board:
                assert board.status()["screen"].startswith(script + ".")
                boots_ms.append(board.oled.changed_us / 1000)
                backs_ms.append(_to_picture_ms(board, "back"))
    return max(boots_ms), max(backs_ms)


def script_figures(box: Box) -> dict[str, float]:
    if not box.scripts():
        return {}
    boot_ms, back_ms = _boot_and_back_ms(box, LONG_MOVES)
    return {"script_back_chip_ms": back_ms, "script_boot_chip_ms": boot_ms}


def usual_script_figures(box: Box) -> dict[str, float]:
    if not box.scripts():
        return {}
    boot_ms, back_ms = _boot_and_back_ms(box, USUAL_MOVES)
    return {"usual_script_back_chip_ms": back_ms, "usual_script_boot_chip_ms": boot_ms}


def _sheet_edit_ms(box: Box, game: str) -> list[float]:
    """Each GO, of those that open the oldest entry and confirm a change to it. None if there is no sheet."""
    with _charged_board(box.flashes_near_the_end(game)[-1]) as board:
        if not plays.open_from_menu(board, game, "sheet"):
            return []
        plays.go_to_oldest_entry(board)
        times_ms = [_to_picture_ms(board, "go")]
        play(board, "expect screen=sheet.edit\npress minus")
        while board.status()["screen"] == "sheet.edit":
            times_ms.append(_to_picture_ms(board, "go"))
    return times_ms


def sheet_figures(box: Box) -> dict[str, float]:
    times_ms = [ms for game in box.games for ms in _sheet_edit_ms(box, game)]
    return {"sheet_edit_chip_ms": max(times_ms)} if times_ms else {}


def write_figures(box: Box) -> dict[str, float]:
    """A long save needs a block of its own. To find the first after a boot, littlefs visits every file."""
    longest_ms = 0.0
    for game in box.games:
        with chip_board(flash=box.flashes_near_the_end(game)[0]) as board:
            writes_ms = watch_writes(board)
            plays.play_on(board, 3)
            board.wait(4000)
        longest_ms = max([longest_ms, *writes_ms])
    return {"long_game_write_chip_ms": longest_ms}


def _largest_heap_and_save_bytes(board: Board, game: str) -> tuple[int, int]:
    """Over the next few moves, because old entries are dropped several at a time."""
    heaps, saves = [], []
    for _ in range(LAST_MOVES):
        plays.play_on(board, 1)
        board.wait(2000)
        heaps.append(heap.live_bytes(board))
        saves.append(len(board.flash.saves()[game + ".sav"]))
    return max(heaps), max(saves)


def growth_figures(box: Box) -> dict[str, float]:
    """In one sitting, from the usual length to ten times that, or to the result if that comes sooner."""
    growths, usual_saves, long_saves = [], [], []
    for game in box.games:
        with Board(runtime=Measuring32Bits, games=ALL) as board:
            plays.start(board, game)
            plays.play_on(board, USUAL_MOVES - LAST_MOVES)
            usual_heap, usual_save = _largest_heap_and_save_bytes(board, game)
            plays.play_on(board, LONG_MOVES - USUAL_MOVES - LAST_MOVES)
            long_heap, long_save = _largest_heap_and_save_bytes(board, game)
        growths.append(long_heap - usual_heap)
        usual_saves.append(usual_save)
        long_saves.append(long_save)
    return {
        "long_game_heap_growth_bytes": max(growths),
        "usual_game_save_bytes": max(usual_saves),
        "long_game_save_bytes": max(long_saves),
    }
