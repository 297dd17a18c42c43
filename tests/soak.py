"""`make soak`: random steps on real MicroPython. The rules' invariants must hold, and the heap stay flat."""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor

from boards.build.bundle import shipped_games
from host_sim import Board, play
from host_sim.virtual.board import FAULTS
from host_sim.virtual.on_micropython import (
    HOW_TO_GET,
    HOW_TO_GET_32_BITS,
    WithRoomyHeap,
    find_micropython,
    find_micropython32,
)
from tests.mashing import calm_down, check_invariants, random_errand, random_step

GAMES = list(shipped_games())
# The box restarts only once it has saved.
ALLOW_A_RESTART = [fault for fault in FAULTS if fault != "flash-full"]
STEPS_PER_VISIT = 500  # to one game
STEPS_PER_ERRAND = 100
# A full undo history and the other language come to less; a leak of a byte a step would be 300 times more.
ALLOWED_GROWTH_BYTES = 3000


def go_into(board, name):
    calm_down(board)
    play(board, f"hold back\nwait 4s\nhold back\nchoose {name}\nhold go")


def load_everything(board):
    """MicroPython never frees a name, so the heap can be flat only once all the code has been loaded."""
    go_into(board, "timer")
    play(board, "hold back\nchoose settings\nchoose self_test\nhold back")
    play(board, "choose settings\nchoose erase\nchoose yes")
    for game in GAMES:
        go_into(board, game)
    go_into(board, "scores")
    play(board, "hold go\nhold back\npress go\nchoose sheet\nhold back\npress go\nchoose new\nchoose 8")
    play(board, "hold go\nhold back\npress go\nchoose recent")


def resting_heap_bytes(board):
    """Always with the same activity in memory."""
    go_into(board, "timer")
    play(board, "hold back\nwait 2s")
    return board.evaluate("meter.heap_bytes()")


def play_a_stretch(board, chance, game, steps, screens, **abuse):
    go_into(board, game)
    for step in range(steps):
        if step % STEPS_PER_VISIT == STEPS_PER_VISIT - 1:
            go_into(board, chance.choice(GAMES))
        elif step % STEPS_PER_ERRAND == STEPS_PER_ERRAND - 1:
            random_errand(board, chance)
        random_step(board, chance, **abuse)
        screens.add(check_invariants(board)["screen"])


def soak_on_a_chips_heap(steps, seed):
    """The box may empty this heap by restarting. Half of the stretches cut the power too."""
    chance, screens, each = random.Random(seed), set(), steps // len(GAMES)
    with Board(runtime="micropython32", games="all") as board:
        for number, game in enumerate(GAMES, 1):
            power_cuts = number <= len(GAMES) // 2
            play_a_stretch(board, chance, game, each, screens, power_cuts=power_cuts, faults=ALLOW_A_RESTART)
            print(f"A chip's heap: {number * each} steps, {len(screens)} screens seen", flush=True)


def soak_for_leaks(steps, seed):
    """Returns the heap's growth. A restart would hide a leak, so the heap is larger and the power stays."""
    chance, screens, each, heaps = random.Random(f"leaks {seed}"), set(), steps // len(GAMES), []
    with Board(runtime=WithRoomyHeap, games="all") as board:
        load_everything(board)
        for number, game in enumerate(GAMES, 1):
            play_a_stretch(board, chance, game, each, screens, power_cuts=False)
            heaps.append(resting_heap_bytes(board))
            print(f"Leaks: {number * each} steps, {len(screens)} screens seen, heap {heaps[-1]}", flush=True)
    return max(heaps) - heaps[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if not find_micropython():
        sys.exit(HOW_TO_GET)
    if not find_micropython32():
        sys.exit(HOW_TO_GET_32_BITS)
    with ProcessPoolExecutor(1) as pool:
        other_half = pool.submit(soak_on_a_chips_heap, arguments.steps // 2, arguments.seed)
        growth = soak_for_leaks(arguments.steps // 2, arguments.seed)
        other_half.result()
    print(f"The heap grew by at most {growth} bytes; {ALLOWED_GROWTH_BYTES} are allowed.")
    sys.exit(growth > ALLOWED_GROWTH_BYTES)
