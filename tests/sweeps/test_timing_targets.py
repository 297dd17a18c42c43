"""The benchmark's figures that are the same on every run, against their targets."""

import pytest

from host_sim.bench.plays import Box
from host_sim.bench.report import AT_MOST, measure


@pytest.mark.parametrize(
    "keys",
    [
        ("alarm_error_ms", "press_to_sound_ms", "press_to_picture_ms", "lost_taps", "i2c_bytes_per_s"),
        ("alarm_error_chip_ms",),
        ("press_to_sound_chip_ms", "press_to_picture_chip_ms", "press_to_picture_before_cue_chip_ms"),
    ],
    ids=lambda keys: keys[0],
)
def test_the_figures_meet_their_targets(keys):
    figures = dict(measure(Box(), keys))
    assert {key: value for key, value in figures.items() if value > AT_MOST[key]} == {}


def test_back_is_quick_after_a_boot_into_a_long_play():
    """A save has only two of the journal's marks."""
    figures = dict(measure(Box(["teams"], is_new=True), ["script_back_chip_ms"]))
    assert figures["script_back_chip_ms"] <= AT_MOST["script_back_chip_ms"]


def test_the_slowest_boot_and_the_fullest_heap_meet_their_targets(micropython32):
    figures = dict(measure(Box(["gribouille", "race"]), ["boot_chip_ms", "open_chip_ms", "heap_bytes"]))
    assert {key: value for key, value in figures.items() if value > AT_MOST[key]} == {}


def test_the_heap_meets_its_target_after_every_game(micropython32):
    key = "heap_after_every_game_bytes"
    assert dict(measure(Box(), [key]))[key] <= AT_MOST[key]
