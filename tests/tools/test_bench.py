"""The benchmark's instruments, and what must hold of the memory. Times are held in tests/sweeps/."""

import json

import pytest

from boards.build.bundle import shipped_games
from host_sim import Board, play
from host_sim.bench import heap, interpreter, pins, plays
from host_sim.bench.boards import baseline_board, module_of
from host_sim.bench.plays import Box
from host_sim.bench.report import verdict
from host_sim.cli import main


def test_only_the_keys_that_are_asked_for_are_measured(capsys):
    assert main(["bench", "--json", "--new-box", "--games", "dice", "open", "replay_speedup"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures.keys() == {"open_chip_ms", "replay_speedup", "baseline", "note"}
    assert 20 < figures["open_chip_ms"] < 1000


@pytest.mark.parametrize(("arguments", "offered"), [(["haep"], "heap_bytes"), (["--games", "dic"], "dice")])
def test_an_unknown_key_or_game_is_refused_with_those_that_there_are(capsys, arguments, offered):
    assert main(["bench", *arguments]) != 0
    assert offered in capsys.readouterr().err


@pytest.mark.parametrize(
    ("figures", "is_missed"),
    [
        ({"boot_chip_ms": 1100}, False),
        ({"boot_chip_ms": 1101}, True),
        ({"earlier_plays": 19}, True),
        ({"boot_with_20_games_chip_ms": 1101, "boot_chip_ms": 1000}, True),
        ({"heap_bytes": None}, False),
    ],
)
def test_a_missed_target_is_marked(figures, is_missed):
    assert ("MISSED" in verdict(next(iter(figures)), figures)) == is_missed


@pytest.mark.parametrize("game", shipped_games())
def test_the_benchmark_gets_somewhere_in_every_shipped_game(new_board, game):
    board, seen = new_board(games="all"), set()
    plays.start(board, game)
    for _ in range(8):
        plays.move(board)
        seen.add(board.status_line())
    assert len(seen) >= 5 and board.crashes == 0


@pytest.mark.slow
def test_the_baseline_shows_the_same_pictures_with_far_more_traffic():
    with baseline_board() as baseline, Board() as board:
        assert baseline.picture() == board.picture()
    assert pins.i2c_bytes_per_s(baseline_board) > 3 * pins.i2c_bytes_per_s(Board)


def test_an_idle_step_allocates_nothing(micropython):
    assert interpreter.idle_step_alloc_bytes() == 0


def test_the_heap_that_stands_for_a_chips_has_its_size_and_its_separate_areas(
    new_board, micropython32, firmware_copy
):
    (firmware_copy / "main.py").write_text(
        "import gc\ngc.collect()\nprint(gc.mem_free())\nprint(len(bytes(55_000)))\nbytes(57_000)\n"
    )
    free, largest, *_, failure = new_board(
        runtime="micropython32", firmware=firmware_copy
    ).console.splitlines()
    assert int(free) == pytest.approx(192_512, abs=1500)
    assert largest == "55000" and failure.startswith("MemoryError")


def test_all_the_games_in_one_sitting_fit_the_heap_of_a_chip(new_board, micropython32):
    """The deck comes last, with a full sheet, when the names of all the others are in the heap."""
    flash = Box(is_new=True).flashes_near_the_end("deck", 3 * plays.USUAL_MOVES)[-1]
    board = new_board(runtime="micropython32", games="all", flash=flash)
    play(board, heap.TIMER_AND_SETTINGS)
    for game in shipped_games():
        if game != "deck":
            heap.visit(board, game)
    heap.use_the_menu(board, "deck")
    assert board.console == ""


@pytest.mark.slow
def test_the_loop_collects_before_the_allocator_has_to(new_board):
    board = new_board(chip_speed=True)
    link, by_the_allocator = module_of(board, "link"), []
    collect = link.collect

    def noting():
        by_the_allocator.append(link.allocated >= link.FREE_HEAP_BYTES)
        collect()

    play(board, pins.TURN + "press go\nhold go\nwait 2s")
    link.collect = noting
    play(board, "press plus\npress minus\n" * 20)
    assert len(by_the_allocator) > 3 and not any(by_the_allocator)
