"""Gathers the figures, and prints them beside their targets."""

import functools
import json
import time
from typing import Any

from host_sim.bench import charged, interpreter, pins
from host_sim.bench.boards import NewBoard, baseline_board, charged_board
from host_sim.live.demo import DEMO
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import run
from host_sim.virtual.board import Board
from host_sim.virtual.on_micropython import HOW_TO_GET, find_micropython

AT_MOST = {
    "alarm_error_ms": 5,
    "press_to_sound_ms": 10,
    "press_to_picture_ms": 35,
    "lost_taps": 0,
    "i2c_bytes_per_s": 300,
    "idle_step_alloc_bytes": 0,
    "heap_bytes": 150_000,
    "heap_with_rare_events_bytes": 150_000,
    "heap_after_every_game_bytes": 185_000,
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
# Each may be this many times the plain figure.
LIKE = {"boot_with_20_games_chip_ms": "boot_chip_ms", "heap_with_20_games_bytes": "heap_bytes"}
_TIMES = {"boot_with_20_games_chip_ms": 1.1, "heap_with_20_games_bytes": 1.25}
AT_LEAST = {"replay_speedup": 200}
_BASIS = (
    "Nothing here comes from a physical board. Times at the pins are modelled, and *_chip_ms among them "
    "charge a chip's work. idle_step, redraw, send, clock_draw, collect and turn are estimates: "
    f"CPU time on the unix port times {interpreter.CHIP_SLOWDOWN}."
)


def at_the_pins(new_board: NewBoard) -> dict[str, float]:
    sound_ms, picture_ms = pins.press_latencies_ms(new_board)
    return {
        "alarm_error_ms": pins.alarm_error_ms(new_board),
        "press_to_sound_ms": sound_ms,
        "press_to_picture_ms": picture_ms,
        "lost_taps": pins.lost_taps(new_board),
        "i2c_bytes_per_s": pins.i2c_bytes_per_s(new_board),
    }


def replay_speedup() -> float:
    start = time.perf_counter()
    with Board() as board:
        run(board, read_scenario(DEMO))
        return board.now_us / 1e6 / (time.perf_counter() - start)


def on_micropython() -> dict[str, Any]:
    times = interpreter.chip_times_ms()
    with_cpu = functools.partial(
        charged_board, times["idle_step_chip_ms"], times["clock_draw_chip_ms"], times["collect_chip_ms"]
    )
    return {
        "idle_step_alloc_bytes": interpreter.idle_step_alloc_bytes(),
        "heap_bytes": interpreter.heap_in_any_game_bytes(),
        "heap_after_every_game_bytes": interpreter.heap_after_every_game_bytes(),
        "heap_with_rare_events_bytes": interpreter.heap_bytes(interpreter.WITH_RARE_EVENTS),
        "heap_with_20_games_bytes": interpreter.heap_with_copies_bytes(),
        **times,
        "alarm_error_with_cpu_ms": pins.alarm_error_ms(with_cpu),
        "alarm_error_with_cpu_at_rest_ms": pins.alarm_error_ms(with_cpu, during_redraws=False),
        **{f"after_{turns}_turns": game for turns, game in interpreter.long_games().items()},
        **{f"after_{throws}_throws": dice for throws, dice in interpreter.endless_script().items()},
    }


def measure() -> dict[str, Any]:
    figures: dict[str, Any] = (
        dict.fromkeys([*AT_MOST, *LIKE]) | at_the_pins(Board) | {"replay_speedup": replay_speedup()}
    )
    for group in charged.GROUPS:
        figures |= group()
    if find_micropython():
        figures |= on_micropython()
    return _rounded(figures | {"baseline": at_the_pins(baseline_board)})


def print_report(as_json: bool) -> None:
    figures = measure()
    note = _BASIS if find_micropython() else f"{_BASIS} For the missing figures, {HOW_TO_GET}."
    if as_json:
        print(json.dumps(figures | {"note": note}, indent=2))
        return
    baseline = figures.pop("baseline")
    print(f"{'':38}{'measured':>10}{'full show()':>13}   target")
    for key, value in figures.items():
        if isinstance(value, dict):
            print(f"{key:38}" + ", ".join(f"{name} {figure}" for name, figure in value.items()))
        else:
            shown = "-" if value is None else value
            print(
                (
                    f"{key:38}{shown:>10}{baseline.get(key, ''):>13}   "
                    f"{_verdict(key, value, targets(figures))}"
                ).rstrip()
            )
    print(note)


def targets(figures: dict[str, Any]) -> dict[str, int]:
    """The most that each figure may be."""
    return AT_MOST | {
        key: int(_TIMES[key] * (figures[plain] or AT_MOST[plain])) for key, plain in LIKE.items()
    }


def _verdict(key: str, value: float | None, at_most: dict[str, int]) -> str:
    if key in at_most:
        return f"<= {at_most[key]}" + ("  MISSED" if value is not None and value > at_most[key] else "")
    if key in AT_LEAST:
        return f">= {AT_LEAST[key]}" + ("  MISSED" if value is not None and value < AT_LEAST[key] else "")
    return ""


def _rounded(figures: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _rounded(value) if isinstance(value, dict) else value and round(value, 2)
        for key, value in figures.items()
    }
