import pytest

from boards.profile import built_in_names
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import run
from tests.helpers import SCENARIOS

EVERY_SCENARIO = sorted(SCENARIOS.rglob("*.play"))


@pytest.mark.parametrize("path", EVERY_SCENARIO, ids=lambda path: path.stem)
def test_scenario(new_board, path):
    run(new_board(), read_scenario(path))


@pytest.mark.parametrize("path", EVERY_SCENARIO, ids=lambda path: path.stem)
def test_the_compiled_bundle_does_the_same_on_micropython(new_board, micropython, path):
    source, compiled = new_board(), new_board(runtime="micropython")
    for line in read_scenario(path):
        for board in (source, compiled):
            run(board, [line])
        assert compiled.picture() == source.picture(), line.place
        assert compiled.status() == source.status(), line.place
    assert compiled.buzzer.tones == source.buzzer.tones
    assert compiled.flash.files() == source.flash.files()


@pytest.mark.parametrize("profile", built_in_names())
@pytest.mark.parametrize("name", ["bad-hardware", "idle-and-sleep", "forty-seconds-precisely"])
def test_every_board_plays_alike(new_board, runtime, profile, name):
    run(new_board(profile, runtime), read_scenario(next(SCENARIOS.rglob(f"{name}.play"))))
