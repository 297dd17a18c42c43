import pytest

from boards.profiles.profile import built_in_names
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import games_for, run
from tests.helpers import SCENARIOS

EVERY_SCENARIO = sorted(SCENARIOS.rglob("*.play"))
# The details are timed to the millisecond on a board whose Python is free.
AT_CHIP_SPEED = [path for path in EVERY_SCENARIO if path.parent.name != "details"]
LONG_MS = 5 * 60_000  # of virtual time, which takes about a second


def board_for(path):
    return "lolin-d32" if path.parent.name == "battery" else "esp32-devkit"


def marked_if_long(path):
    is_long = sum(line.step.least_ms() for line in read_scenario(path)) > LONG_MS
    return pytest.param(path, marks=[pytest.mark.slow] if is_long else [], id=path.stem)


@pytest.mark.parametrize("path", list(map(marked_if_long, EVERY_SCENARIO)))
def test_scenario(new_board, path):
    lines = read_scenario(path)
    run(new_board(board_for(path), games=games_for(lines)), lines)


@pytest.mark.slow
@pytest.mark.parametrize("path", AT_CHIP_SPEED, ids=lambda path: path.stem)
def test_scenario_at_chip_speed(new_board, runtime, path):
    lines = read_scenario(path)
    run(new_board(board_for(path), runtime, chip_speed=True, games=games_for(lines)), lines)


@pytest.mark.parametrize("path", EVERY_SCENARIO, ids=lambda path: path.stem)
def test_the_compiled_bundle_does_the_same_on_micropython(new_board, micropython, path):
    lines = read_scenario(path)
    source = new_board(board_for(path), games=games_for(lines))
    compiled = new_board(board_for(path), "micropython", games=games_for(lines))
    for line in lines:
        for board in (source, compiled):
            run(board, [line])
        assert compiled.picture() == source.picture(), line.place
        assert compiled.status() == source.status(), line.place
    assert compiled.buzzer.tones == source.buzzer.tones
    assert compiled.flash.files() == source.flash.files()


@pytest.mark.slow
@pytest.mark.parametrize("profile", built_in_names())
@pytest.mark.parametrize("name", ["bad-hardware", "idle-and-sleep", "forty-seconds-precisely"])
def test_every_board_plays_alike(new_board, runtime, profile, name):
    lines = read_scenario(next(SCENARIOS.rglob(f"{name}.play")))
    run(new_board(profile, runtime, games=games_for(lines)), lines)
