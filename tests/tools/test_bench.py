"""The figures that are the same on every run. Wall-clock figures stay in the benchmark."""

import re

import pytest

from boards.build.bundle import shipped_games
from host_sim import Board, play
from host_sim.bench import charged, interpreter, long_plays, pins
from host_sim.bench.boards import baseline_board, charged_board, module_of
from host_sim.bench.report import LIKE, at_the_pins, targets
from tests.helpers import ROOT, replace_in


def documented(key):
    page = (ROOT / "docs" / "performance.md").read_text("utf-8").partition("## At chip speed")[2]
    return float(re.search(rf"^\| `{key}` \| ([\d.,]+) ", page, re.MULTILINE)[1].replace(",", ""))


# docs/performance.md says why, and by how much. The tests hold the figures that were reached.
MISSED = {
    "boot_chip_ms",
    "script_boot_chip_ms",
    "press_during_save_chip_ms",
    "heap_bytes",
    "heap_with_rare_events_bytes",
    "heap_after_every_game_bytes",
}


def check(figures, **tolerance):
    at_most = targets(dict.fromkeys(LIKE.values()) | figures)
    for key, value in figures.items():
        assert (value > at_most[key]) == (key in MISSED), key
        assert value == pytest.approx(documented(key), **tolerance), key


@pytest.mark.slow
def test_the_figures_at_the_pins_meet_their_targets_and_are_those_documented():
    check(at_the_pins(Board), rel=0.03, abs=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("group", charged.GROUPS, ids=lambda group: group.__name__)
def test_the_figures_at_chip_speed_meet_their_targets_and_are_those_documented(group):
    check(group(), rel=0.03, abs=0.5)


@pytest.mark.slow
def test_the_baseline_shows_the_same_pictures_and_misses_the_targets():
    with baseline_board() as baseline, Board() as board:
        assert baseline.picture() == board.picture()
    assert pins.i2c_bytes_per_s(baseline_board) > 1044
    assert pins.press_latencies_ms(baseline_board)[0] > 20


@pytest.mark.slow
def test_lost_taps_would_notice_a_firmware_that_only_polls(firmware_copy):
    replace_in(
        firmware_copy / "tabletimer/hardware/buttons.py", "irq(self.note_edge,", "irq(lambda pin: None,"
    )
    assert pins.lost_taps(lambda: Board(firmware=firmware_copy)) > 0


@pytest.mark.slow
def test_the_alarm_is_on_time_on_a_chip_that_takes_12_ms_to_draw():
    assert pins.alarm_error_ms(lambda: charged_board(0.5, 12, 10), during_redraws=False) <= 5


def test_an_idle_step_allocates_nothing(micropython):
    assert interpreter.idle_step_alloc_bytes() == 0


def test_the_heap_is_as_documented_and_twenty_games_add_little(micropython):
    figures = {
        "heap_bytes": interpreter.heap_in_any_game_bytes(),
        "heap_with_rare_events_bytes": interpreter.heap_bytes(interpreter.WITH_RARE_EVENTS),
        "heap_after_every_game_bytes": interpreter.heap_after_every_game_bytes(),
        "heap_with_20_games_bytes": interpreter.heap_with_copies_bytes(),
    }
    check(figures, rel=0.02)


def test_all_the_games_in_one_sitting_fit_the_heap_of_a_chip(new_board, micropython):
    board = new_board(runtime="micropython", games="all")
    play(board, interpreter.every_game_in_turn())
    assert "Restarting" not in board.console


@pytest.mark.parametrize("script", ["deck", "bomb"])
@pytest.mark.parametrize("after_the_others", [False, True])
def test_a_script_on_its_full_sheet_fits_the_heap_of_a_chip(new_board, micropython, script, after_the_others):
    (flash,) = long_plays.flashes_near_the_end(script, 1)
    board = new_board(runtime="micropython", games="all", flash=flash)
    others = [game for game in shipped_games() if game != script and after_the_others]
    play(board, "".join(map(interpreter.a_visit_to, others)) + "hold back")
    for _ in range(1 + after_the_others):  # their names may fill the heap, and the box then restarts once
        play(board, f"hold back\nwait 1s\nchoose {script}\nwait 1s\nchoose sheet\nwait 1s")
        play(board, "press go\npress minus\npress go\nwait 2s")
    play(board, "expect screen=sheet")
    assert board.console.count("Restarting") <= after_the_others


def test_ten_evenings_of_an_endless_script_take_no_more_memory_than_one(micropython):
    one, ten = interpreter.endless_script().values()
    assert ten["heap_bytes"] - one["heap_bytes"] < 500
    assert ten["save_bytes"] <= one["save_bytes"]


def collections_by_the_allocator(board):
    link, by_itself = module_of(board, "link"), []
    collect = link.collect

    def noting():
        by_itself.append(link.allocated >= link.FREE_HEAP_BYTES)
        collect()

    play(board, pins.TURN + "press go\nhold go\nwait 2s")
    link.collect = noting
    play(board, "press plus\npress minus\n" * 20)
    return sum(by_itself)


@pytest.mark.slow
def test_the_loop_collects_before_the_allocator_has_to(new_board, firmware_copy):
    replace_in(firmware_copy / "tabletimer/system/garbage.py", "const(8)  # at the next", "const(10**6)  #")
    assert collections_by_the_allocator(new_board(chip_speed=True)) == 0
    assert collections_by_the_allocator(new_board(chip_speed=True, firmware=firmware_copy)) > 3


def test_300_turns_take_no_more_memory_than_30_and_a_full_history(micropython):
    short, long = interpreter.long_games().values()
    assert long["heap_bytes"] - short["heap_bytes"] < 1000
    assert long["save_bytes"] - short["save_bytes"] < 40
