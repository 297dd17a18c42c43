"""Figures from inside real MicroPython: heap, allocations and CPU time. See virtual/guest."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from boards.build.bundle import shipped_games
from boards.build.folders import ALL, GameList
from host_sim.bench.charged import ONWARDS
from host_sim.bench.long_plays import WITH_A_SHEET, flashes_near_the_end
from host_sim.bench.pins import TURN
from host_sim.bench.twenty_games import copies_of_pilule
from host_sim.live.demo import DEMO
from host_sim.scenario.reader import parse
from host_sim.scenario.runner import play, run
from host_sim.virtual import GUEST
from host_sim.virtual.board import Board
from host_sim.virtual.chip import START_UP_US
from host_sim.virtual.flash import Flash
from host_sim.virtual.on_micropython import WithRoomyHeap

CHIP_SLOWDOWN = 125  # against the unix port, by reported pystone figures
TRIES = 8
# Both games from setup to result, six teams, the timer, the settings, French, and a correction.
EVERYTHING = (
    DEMO.read_text("utf-8")
    + "hold back\nchoose timer\nchoose 300\npress go\nhold back\n"
    + "choose settings\nchoose language\nchoose fr\nchoose self_test\nhold back\n"
    + "choose pilule\nchoose new\nchoose 13\nchoose 1\npress go\nhold go\nchoose 7\nhold back\n"
    + "choose gribouille\nchoose new\npress plus 7\npress go\nchoose -8\nchoose 3\nchoose 3\nhold go\n"
    + "press go 2\nhold back\n"
    + "press go\nchoose correct\nhold go\npress go\nhold go\npress go\npress plus\nwait 5s\n"
)
# A panel returns, and the games are erased.
WITH_RARE_EVENTS = (
    EVERYTHING
    + "fault display on\nwait 2s\nfault display off\nwait 2s\n"
    + "hold back\nchoose settings\nchoose erase\nchoose yes\nwait 2s\n"
)


EVENING_THROWS = 100


def _chip_ms(unix_ns: float) -> float:
    return unix_ns * CHIP_SLOWDOWN / 1e6


def _add_stopwatch(board: Board) -> None:
    source = (GUEST / "stopwatch.py").read_text("utf-8") + "stopwatch = Stopwatch()\n"
    board.evaluate(f"exec({source!r}, globals())")


@contextmanager
def _running_turn() -> Iterator[Board]:
    with Board(runtime="micropython") as board:
        play(board, TURN + "press go")
        _add_stopwatch(board)
        board.evaluate("stopwatch.watch_steps(app)")
        yield board


def heap_bytes(scenario: str = EVERYTHING, games: GameList = ALL, flash: Flash | None = None) -> int:
    with Board(runtime=WithRoomyHeap, powered=False, games=games, flash=flash) as board:
        board.switch_on()
        board.run_until(START_UP_US + 1)
        board.evaluate("meter.watch_heap()")
        board.wait(500)
        play(board, scenario)
        return int(board.evaluate("meter.peak_heap_bytes"))


def a_visit_to(game: str) -> str:
    """A scenario that takes any game into its play, and through a correction."""
    steps = "".join(f"{step}\n" for step in ONWARDS)
    return (
        f"hold back\nchoose {game}\nhold go\n{steps}hold back\npress go\n"
        "press plus\npress go\nhold go\nwait 3s\n"
    )


def heap_in_any_game_bytes() -> int:
    """EVERYTHING, and from a boot of its own each game, and the sheet of each long play."""
    visits = map(heap_bytes, [EVERYTHING, *map(a_visit_to, shipped_games())])
    return max(*visits, *map(heap_on_a_full_sheet_bytes, WITH_A_SHEET))


def heap_on_a_full_sheet_bytes(game: str) -> int:
    (flash,) = flashes_near_the_end(game, 1)
    return heap_bytes(
        "hold back\npress go\nchoose sheet\npress go\npress minus\nhold go\nwait 2s", flash=flash
    )


def every_game_in_turn() -> str:
    """The largest are the scripts, so they come last."""
    return "".join(map(a_visit_to, ["timer", "settings", *shipped_games()]))


def heap_after_every_game_bytes() -> int:
    """With no boot in between, MicroPython keeps the names of them all."""
    return heap_bytes(every_game_in_turn())


def heap_with_copies_bytes() -> int:
    with copies_of_pilule() as (folders, flash):
        turn = "choose continue\npress go\npress plus\nwait 44s\npress go\nhold back\n"
        scenario = "".join(f"choose {folder.name}\n{turn}" for folder in folders)
        return heap_bytes(scenario + "choose timer\nhold back\nchoose settings\n", folders, flash)


def idle_step_alloc_bytes() -> float:
    with _running_turn() as board:
        board.wait(5000)
        steps, _, allocated = board.evaluate("stopwatch.take_totals()")["idle"]
        return float(allocated / steps)


def _idle_step_ns(board: Board) -> float:
    board.wait(250)
    steps, spent_us, _ = board.evaluate("stopwatch.take_totals()")["idle"]
    return float(1000 * spent_us / steps)


def _one_try_ns() -> tuple[dict[str, float], list[int]]:
    """The times of a running turn's work, and of drawing the screen after each step of EVERYTHING."""
    draws_ns: list[int] = []
    with _running_turn() as board:
        board.wait(5000)
        totals = board.evaluate("stopwatch.take_totals()")
        work_ns = {
            "idle": min(_idle_step_ns(board) for _ in range(20)),
            "send": 1000 * (totals["i2c_write"][1] + totals["compare"][1]) / totals["draw"][0],
            "fakes": board.evaluate("stopwatch.idle_fakes_ns()"),
            "clock": board.evaluate("stopwatch.draw_ns(app)"),
            "collect": board.evaluate("stopwatch.collect_ns()"),
        }
    with Board(runtime="micropython") as board:
        _add_stopwatch(board)
        run(
            board,
            parse(EVERYTHING, "bench"),
            lambda _: draws_ns.append(board.evaluate("stopwatch.draw_ns(app)")),
        )
    return work_ns, draws_ns


def chip_times_ms() -> dict[str, float]:
    """Estimates. Each time is the least of several tries, because a busy computer only ever adds."""
    works, draws = zip(*(_one_try_ns() for _ in range(TRIES)), strict=True)
    least_ns = {name: min(work[name] for work in works) for name in works[0]}
    slowest_screen_ns = max(min(tries) for tries in zip(*draws, strict=True))
    return {
        "idle_step_chip_ms": _chip_ms(least_ns["idle"] - least_ns["fakes"]),
        "redraw_chip_ms": _chip_ms(slowest_screen_ns),
        "send_chip_ms": _chip_ms(least_ns["send"]),
        "clock_draw_chip_ms": _chip_ms(least_ns["clock"]),
        "collect_chip_ms": _chip_ms(least_ns["collect"]),
    }


def long_games() -> dict[int, dict[str, float]]:
    """After 30 turns of Docteur Pilule and after 300: the heap, the save's size, and a turn's CPU time."""
    turn = "press go\nhold go\nchoose 0\n"
    figures: dict[int, dict[str, float]] = {}
    with ExitStack() as stack:
        boards = {turns: stack.enter_context(Board(runtime="micropython")) for turns in (30, 300)}
        for turns, board in boards.items():
            play(board, TURN + turn * turns + "wait 2s")
            figures[turns] = {
                "heap_bytes": board.evaluate("meter.heap_bytes()"),
                "save_bytes": len(board.flash.files()["saves/pilule.sav"]),
                "turn_chip_ms": math.inf,
            }
            _add_stopwatch(board)
            board.evaluate("stopwatch.watch_steps(app)")
        # In alternation, so that a busy moment hits both.
        for turns, board in [*boards.items()] * 2 * TRIES:
            play(board, turn)
            totals = board.evaluate("stopwatch.take_totals()")
            busy_ms = _chip_ms(1000 * sum(us for kind, (_, us, _) in totals.items() if kind != "idle"))
            figures[turns]["turn_chip_ms"] = min(figures[turns]["turn_chip_ms"], busy_ms)
    return figures


def endless_script() -> dict[int, dict[str, float]]:
    """The largest heap and save over the last throws of an evening of dice, and of ten evenings."""
    figures: dict[int, dict[str, float]] = {}
    with Board(runtime=WithRoomyHeap, games=ALL) as board:
        play(board, "choose dice\nchoose 6\nchoose 6")
        for throws in (EVENING_THROWS, 10 * EVENING_THROWS):
            play(board, f"press go {throws - 10 - int(board.status()['throw'])}")
            heaps, saves = [], []
            for _ in range(10):  # old steps are dropped several at a time
                play(board, "press go\nwait 2s")
                heaps.append(board.evaluate("meter.heap_bytes()"))
                saves.append(len(board.flash.files()["saves/dice.sav"]))
            figures[throws] = {"heap_bytes": max(heaps), "save_bytes": max(saves)}
    return figures
