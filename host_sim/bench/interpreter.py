"""Figures from inside real MicroPython: allocations and CPU time. See virtual/guest."""

from collections.abc import Iterator
from contextlib import contextmanager

from host_sim.bench.heap import TIMER_AND_SETTINGS
from host_sim.bench.pins import TURN
from host_sim.live.demo import DEMO
from host_sim.scenario.reader import parse
from host_sim.scenario.runner import play, run
from host_sim.virtual import GUEST
from host_sim.virtual.board import Board

CHIP_SLOWDOWN = 125  # against the unix port, by reported pystone figures
TRIES = 8
# Both doctor games from setup to result, the timer, the settings, French, six teams, and a correction.
_SCREENS = (
    DEMO.read_text("utf-8")
    + TIMER_AND_SETTINGS
    + "start pilule players=13 first=1\npress go\nhold go\nchoose 7\nhold back\n"
    + "choose gribouille\nchoose new\npress plus 7\npress go\nchoose -8\nchoose 3\nchoose 3\nhold go\n"
    + "press go 2\nhold back\n"
    + "press go\nchoose correct\nhold go\npress go\nhold go\npress go\npress plus\nwait 5s\n"
)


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


def idle_step_alloc_bytes() -> float:
    with _running_turn() as board:
        board.wait(5000)
        steps, _, allocated = board.evaluate("stopwatch.take_totals()")["idle"]
        return float(allocated / steps)


def _idle_step_ns(board: Board) -> float:
    board.wait(250)
    steps, spent_us, _ = board.evaluate("stopwatch.take_totals()")["idle"]
    return float(1000 * spent_us / steps)


def _redraw_ns(board: Board) -> int:
    while board.evaluate("app.shell.changed"):  # the first picture may load its code
        board.wait(1)
    return int(board.evaluate("stopwatch.draw_ns(app)"))


def _one_try_ns() -> tuple[dict[str, float], list[int]]:
    """The times of a running turn's work, and of drawing the screen after each step of _SCREENS."""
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
        run(board, parse(_SCREENS, "bench"), lambda _: draws_ns.append(_redraw_ns(board)))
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
