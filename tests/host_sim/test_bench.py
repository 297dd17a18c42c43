"""The figures that are the same on every run. Wall-clock figures stay in the benchmark."""

import re

import pytest

from host_sim import Board
from host_sim.bench import interpreter, pins
from host_sim.bench.boards import baseline_board, charged_board
from host_sim.bench.report import AT_MOST, at_the_pins
from tests.helpers import ROOT, append_to


def documented(key):
    page = (ROOT / "docs" / "performance.md").read_text("utf-8")
    return float(re.search(rf"^\| `{key}` \| ([\d.,]+) ", page, re.MULTILINE)[1].replace(",", ""))


def test_the_figures_at_the_pins_meet_their_targets_and_are_those_documented():
    for key, value in at_the_pins(Board).items():
        assert value <= AT_MOST[key], key
        assert value == pytest.approx(documented(key), rel=0.03, abs=0.1), key


def test_the_baseline_shows_the_same_pictures_and_misses_the_targets():
    with baseline_board() as baseline, Board() as board:
        assert baseline.picture() == board.picture()
    assert pins.i2c_bytes_per_s(baseline_board) > 1044
    assert pins.press_latencies_ms(baseline_board)[0] > 20


def test_lost_taps_would_notice_a_firmware_that_only_polls(firmware_copy):
    append_to(
        firmware_copy / "tabletimer/hardware/buttons.py", "\nButton._on_fall = lambda self, pin: None\n"
    )
    assert pins.lost_taps(lambda: Board(firmware=firmware_copy)) > 0


def test_the_alarm_is_on_time_on_a_chip_that_takes_12_ms_to_draw():
    assert pins.alarm_error_ms(lambda: charged_board(0.5, 12, 10), during_redraws=False) <= 5


def test_an_idle_step_allocates_nothing(micropython):
    assert interpreter.idle_step_alloc_bytes() == 0


def test_the_heap_stays_in_its_budget(micropython):
    assert 50_000 < interpreter.heap_bytes() <= AT_MOST["heap_bytes"]


def test_erasing_and_a_returning_panel_peak_no_higher_than_documented(micropython):
    peak = interpreter.heap_bytes(interpreter.WITH_RARE_EVENTS)
    assert peak <= documented("heap_with_rare_events_bytes") * 1.03


def test_300_turns_take_no_more_memory_than_30_and_a_full_history(micropython):
    short, long = interpreter.long_games().values()
    assert long["heap_bytes"] - short["heap_bytes"] < 1000
    assert long["save_bytes"] - short["save_bytes"] < 40
