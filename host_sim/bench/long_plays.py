"""Figures of plays that are as long as they get, at chip speed and with the rules' own work charged."""

from collections.abc import Iterator

from host_sim.bench.pins import RELEASE_MS
from host_sim.bench.rules_work import ChargingRules
from host_sim.scenario.runner import play
from host_sim.virtual.board import Board
from host_sim.virtual.flash import Flash

_TIMER = "press go\nhold go\n"
# The largest setup, the steps that then repeat, and how many steps fill what BACK can reach.
LONG_PLAYS = {
    "deck": ("choose 6\nchoose 80\nchoose 30\npress go\n", (_TIMER, "choose 1\n"), 68),
    "bomb": ("choose 8\nchoose short\nchoose 20\n", ("press go\nwait 34s\n", "choose 8\n"), 39),
    "levels": ("choose 60\nchoose endless\n", (_TIMER,), 68),
    "dice": ("choose 100\nchoose 6\n", ("press go\n",), 68),
    "pilule": ("choose 13\nchoose 1\n", (_TIMER, "choose 1\n"), 130),
    "teams": ("choose 6\nchoose 30\nchoose endless\nchoose none\n", (_TIMER, "choose 1\n"), 110),
    "scores": ("choose 8\nhold go\n", ("choose 120\n",), 110),
    "gribouille": ("hold go\n", ("press go 2\nhold go\n" + _TIMER + "choose 1\n",), 3),
}
SCRIPTS = ("deck", "bomb", "levels", "dice")
WITH_A_SHEET = ("deck", "bomb", "pilule", "teams", "scores", "gribouille")
_LAST_STEPS = 10  # a script runs again from its last mark, and the marks are up to so far apart


def flashes_near_the_end(game: str, last_steps: int) -> Iterator[Flash]:
    setup, steps, count = LONG_PLAYS[game]
    with Board(games="all") as board:
        play(board, f"choose {game}\n{setup}")
        for index in range(count):
            play(board, steps[index % len(steps)])
            if index >= count - last_steps:
                board.wait(2000)
                yield Flash(board.flash.blocks)


def _charged_board(flash: Flash) -> Board:
    return Board(runtime=ChargingRules, chip_speed=True, games="all", flash=flash)


def _to_picture_ms(board: Board, button: str) -> float:
    board.wait(1000)
    since_us = board.now_us
    board.set_button(button, True)
    board.wait(40)
    if button == "back":
        since_us = board.now_us + RELEASE_MS * 1000
    board.set_button(button, False)
    board.wait(900)
    assert board.oled.changed_us > since_us, "the press changed nothing"
    return (board.oled.changed_us - since_us) / 1000


def boot_and_back_ms(script: str) -> tuple[float, float]:
    boots_ms, backs_ms = [], []
    for flash in flashes_near_the_end(script, _LAST_STEPS):
        with _charged_board(flash) as board:
            assert board.status()["screen"].startswith(script + ".")
            boots_ms.append(board.oled.changed_us / 1000)
            backs_ms.append(_to_picture_ms(board, "back"))
    return max(boots_ms), max(backs_ms)


def sheet_edit_ms(game: str) -> float:
    """The slowest GO, of those that open the oldest entry and confirm a change to it."""
    (flash,) = flashes_near_the_end(game, 1)
    with _charged_board(flash) as board:
        play(board, "hold back\npress go\nchoose sheet")
        while board.status()["choice"] != "1":
            play(board, "hold minus 3s")
        times_ms = [_to_picture_ms(board, "go")]
        play(board, "expect screen=sheet.edit\npress minus")
        while board.status()["screen"] == "sheet.edit":
            times_ms.append(_to_picture_ms(board, "go"))
    return max(times_ms)


def script_figures() -> dict[str, float]:
    boots_ms, backs_ms = zip(*map(boot_and_back_ms, SCRIPTS), strict=True)
    return {"script_back_chip_ms": max(backs_ms), "script_boot_chip_ms": max(boots_ms)}


def sheet_figures() -> dict[str, float]:
    return {"sheet_edit_chip_ms": max(map(sheet_edit_ms, WITH_A_SHEET))}
