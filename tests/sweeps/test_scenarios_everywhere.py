"""The scenarios at chip speed, on every board and on MicroPython, and the manual's screens."""

import pytest
from PIL import Image

from boards.profiles.profile import built_in_names
from host_sim import manual
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import games_for, run
from tests.every_scenario import LONG, SHORT, board_for, name_of, play_on_both_runtimes
from tests.helpers import ROOT, SCENARIOS


def pixels(image):
    return image.convert("RGB").tobytes()


def play_at_chip_speed(new_board, runtime, path):
    lines = read_scenario(path)
    run(new_board(board_for(path), runtime, chip_speed=True, games=games_for(lines)), lines)


# The details are timed to the millisecond on a board whose Python is free.
@pytest.mark.sample(6)
@pytest.mark.parametrize("path", [path for path in SHORT if path.parent.name != "details"], ids=name_of)
def test_scenario_at_chip_speed(new_board, runtime, path):
    play_at_chip_speed(new_board, runtime, path)


@pytest.mark.parametrize("path", LONG, ids=name_of)
def test_a_long_scenario_at_chip_speed(new_board, runtime, path):
    play_at_chip_speed(new_board, runtime, path)


@pytest.mark.sample(4)
@pytest.mark.parametrize("profile", built_in_names())
@pytest.mark.parametrize("name", ["bad-hardware", "idle-and-sleep", "forty-seconds-precisely"])
def test_every_board_plays_alike(new_board, runtime, profile, name):
    lines = read_scenario(next(SCENARIOS.rglob(f"{name}.play")))
    run(new_board(profile, runtime, games=games_for(lines)), lines)


@pytest.mark.sample(12)
@pytest.mark.parametrize("path", SHORT, ids=name_of)
def test_the_compiled_bundle_does_the_same_on_micropython(new_board, micropython, path):
    play_on_both_runtimes(new_board, path)


@pytest.mark.parametrize("path", LONG, ids=name_of)
def test_a_long_scenario_does_the_same_on_micropython(new_board, micropython, path):
    play_on_both_runtimes(new_board, path)


@pytest.mark.sample(2)
@pytest.mark.parametrize("path", manual.scenarios(ROOT / "docs"), ids=name_of)
def test_no_screen_of_the_manual_is_stale(runtime, path):
    """After a change that is meant, run `make docs` and look."""
    drawn = manual.screens(ROOT / "docs", [path], runtime)
    assert [file.name for file, picture in drawn if pixels(Image.open(file)) != pixels(picture)] == []
