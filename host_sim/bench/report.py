"""Gathers the figures, and prints them beside their targets."""

import functools
import json
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from boards.build.bundle import shipped_games
from boards.build.folders import ALL
from boards.errors import UserError
from host_sim.bench import charged, heap, interpreter, long_plays, pins, plays
from host_sim.bench.boards import NewBoard, baseline_board, charged_board
from host_sim.bench.breakdown import print_breakdown
from host_sim.bench.plays import Box
from host_sim.live.demo import DEMO
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import run
from host_sim.virtual.board import Board
from host_sim.virtual.on_micropython import (
    HOW_TO_GET,
    HOW_TO_GET_32_BITS,
    find_micropython,
    find_micropython32,
)

AT_MOST = {
    "alarm_error_ms": 5,
    "press_to_sound_ms": 10,
    "press_to_picture_ms": 35,
    "lost_taps": 0,
    "i2c_bytes_per_s": 300,
    "idle_step_alloc_bytes": 0,
    "heap_bytes": 150_000,
    "heap_with_rare_events_bytes": 150_000,
    "heap_after_every_game_bytes": 150_000,
    "long_game_heap_growth_bytes": 4000,
    "long_game_save_bytes": 2304,
    "idle_step_chip_ms": 1,
    "redraw_chip_ms": 25,
    "alarm_error_with_cpu_ms": 10,
    "alarm_error_chip_ms": 10,
    "press_to_sound_chip_ms": 15,
    "press_to_picture_chip_ms": 60,
    "press_to_picture_before_cue_chip_ms": 125,
    "save_chip_ms": 30,
    "press_during_save_chip_ms": 180,
    "boot_chip_ms": 1100,
    "open_chip_ms": 150,
    "script_back_chip_ms": 100,
    "script_boot_chip_ms": 1200,
    "sheet_edit_chip_ms": 150,
}
# Each may be this many times another figure.
_LIKE = {
    "boot_with_20_games_chip_ms": (1.1, "boot_chip_ms"),
    "heap_with_20_games_bytes": (1.25, "heap_bytes"),
}
AT_LEAST = {"replay_speedup": 200, "earlier_plays": plays.EARLIER_PLAYS}
_BASIS = (
    "Nothing here comes from a physical board. Times at the pins are modelled, and *_chip_ms among them "
    "charge a chip's work. idle_step, redraw, send, clock_draw and collect are estimates: "
    f"CPU time on the unix port times {interpreter.CHIP_SLOWDOWN}. "
    "The heap is that of a 32-bit x86 MicroPython."
)

Figures = dict[str, Any]


def at_the_pins(new_board: NewBoard) -> Figures:
    sound_ms, picture_ms = pins.press_latencies_ms(new_board)
    return {
        "alarm_error_ms": pins.alarm_error_ms(new_board),
        "press_to_sound_ms": sound_ms,
        "press_to_picture_ms": picture_ms,
        "lost_taps": pins.lost_taps(new_board),
        "i2c_bytes_per_s": pins.i2c_bytes_per_s(new_board),
    }


def _replay_figures(box: Box) -> Figures:
    start = time.perf_counter()
    with Board() as board:
        run(board, read_scenario(DEMO))
        return {"replay_speedup": board.now_us / 1e6 / (time.perf_counter() - start)}


def _cpu_figures(box: Box) -> Figures:
    times = interpreter.chip_times_ms()
    with_cpu = functools.partial(
        charged_board, times["idle_step_chip_ms"], times["clock_draw_chip_ms"], times["collect_chip_ms"]
    )
    return times | {
        "alarm_error_with_cpu_ms": pins.alarm_error_ms(with_cpu),
        "alarm_error_with_cpu_at_rest_ms": pins.alarm_error_ms(with_cpu, during_redraws=False),
    }


class Group(NamedTuple):
    """Figures that are measured together."""

    keys: str  # with spaces between them
    measure: Callable[[Box], Figures]
    can_run: Callable[[], object] = lambda: True


_GROUPS = (
    Group(
        "alarm_error_ms press_to_sound_ms press_to_picture_ms lost_taps i2c_bytes_per_s",
        lambda box: at_the_pins(Board),
    ),
    Group("alarm_error_chip_ms", charged.alarm_figures),
    Group(
        "press_to_sound_chip_ms press_to_picture_chip_ms press_to_picture_before_cue_chip_ms",
        charged.press_figures,
    ),
    Group("earlier_plays", plays.list_figures),
    Group(
        "save_chip_ms press_during_save_chip_ms save_with_a_clock_chip_ms longest_write_chip_ms",
        charged.saving_figures,
    ),
    Group("boot_chip_ms open_chip_ms", charged.loading_figures),
    Group("boot_with_20_games_chip_ms", charged.twenty_games_figures),
    Group("script_back_chip_ms script_boot_chip_ms", long_plays.script_figures),
    Group("usual_script_back_chip_ms usual_script_boot_chip_ms", long_plays.usual_script_figures),
    Group("sheet_edit_chip_ms", long_plays.sheet_figures),
    Group("long_game_write_chip_ms", long_plays.write_figures),
    Group("heap_bytes", heap.one_game_figures, find_micropython32),
    Group("heap_with_rare_events_bytes", heap.rare_event_figures, find_micropython32),
    Group("heap_after_every_game_bytes", heap.every_game_figures, find_micropython32),
    Group("heap_with_20_games_bytes", heap.twenty_games_figures, find_micropython32),
    Group(
        "long_game_heap_growth_bytes usual_game_save_bytes long_game_save_bytes",
        long_plays.growth_figures,
        find_micropython32,
    ),
    Group(
        "idle_step_alloc_bytes",
        lambda box: {"idle_step_alloc_bytes": interpreter.idle_step_alloc_bytes()},
        find_micropython,
    ),
    Group(
        "idle_step_chip_ms redraw_chip_ms send_chip_ms clock_draw_chip_ms collect_chip_ms "
        "alarm_error_with_cpu_ms alarm_error_with_cpu_at_rest_ms",
        _cpu_figures,
        find_micropython,
    ),
    Group("replay_speedup", _replay_figures),
)
KEYS = [key for group in _GROUPS for key in group.keys.split()]


def _chosen_keys(beginnings: Sequence[str]) -> list[str]:
    for beginning in beginnings:
        if not any(key.startswith(beginning) for key in KEYS):
            raise UserError(f"no figure's key begins with {beginning!r}; there are {', '.join(KEYS)}")
    return [key for key in KEYS if key.startswith(tuple(beginnings) or "")]


def measure(box: Box, keys: Sequence[str]) -> Iterator[tuple[str, float | None]]:
    """Each figure as soon as it is known. One that can't be measured here is None."""
    for group in _GROUPS:
        wanted = [key for key in group.keys.split() if key in keys]
        figures = group.measure(box) if wanted and group.can_run() else {}
        for key in wanted:
            yield key, round(figures[key], 2) if key in figures else None


def _box(games: str, is_new: bool) -> Box:
    shipped = list(shipped_games())
    names = shipped if games == ALL else [name.strip() for name in games.split(",")]
    for name in names:
        if name not in shipped:
            raise UserError(f"no shipped game is called {name!r}; there are {', '.join(shipped)}")
    return Box(names, is_new)


def print_breakdowns(games: str, new_box: bool) -> None:
    box = _box(games, new_box)
    for game in box.games:
        print(f"\n{game}")
        print_breakdown(game, box, with_heap=bool(find_micropython32()))
    print(f"\n{_note()}")


def print_report(beginnings: Sequence[str], games: str, new_box: bool, as_json: bool) -> None:
    measured = measure(_box(games, new_box), _chosen_keys(beginnings))
    baseline = {} if beginnings else at_the_pins(baseline_board)
    baseline = {key: round(value, 2) for key, value in baseline.items()}
    if as_json:
        print(json.dumps(dict(measured) | {"baseline": baseline, "note": _note()}, indent=2))
        return
    print(f"{'':38}{'measured':>10}{'full show()':>13}   target")
    figures: Figures = {}
    for key, value in measured:
        figures[key] = value
        shown = "-" if value is None else value
        print(
            f"{key:38}{shown:>10}{baseline.get(key, ''):>13}   {verdict(key, figures)}".rstrip(), flush=True
        )
    print(_note())


def _note() -> str:
    ways = ((find_micropython(), HOW_TO_GET), (find_micropython32(), HOW_TO_GET_32_BITS))
    return _BASIS + "".join(f" For missing figures, {way}." for found, way in ways if not found)


def verdict(key: str, figures: Figures) -> str:
    """The target, and whether it is missed."""
    value = figures[key]
    if key in AT_LEAST:
        return f">= {AT_LEAST[key]}" + ("  MISSED" if value is not None and value < AT_LEAST[key] else "")
    if key in _LIKE:
        times, other = _LIKE[key]
        at_most = int(times * (figures.get(other) or AT_MOST[other]))
    elif key in AT_MOST:
        at_most = AT_MOST[key]
    else:
        return ""
    return f"<= {at_most}" + ("  MISSED" if value is not None and value > at_most else "")
