"""The files in tests/scenarios/, and the ways to play one."""

from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import games_for, run
from tests.helpers import SCENARIOS

EVERY_SCENARIO = sorted(SCENARIOS.rglob("*.play"))
LONG_MS = 3 * 60_000  # of virtual time, which takes MicroPython about a second
LONG = [
    path for path in EVERY_SCENARIO if sum(line.step.least_ms() for line in read_scenario(path)) > LONG_MS
]
SHORT = [path for path in EVERY_SCENARIO if path not in LONG]


def name_of(path):
    return path.stem


def board_for(path):
    return "lolin-d32" if path.parent.name == "battery" else "esp32-devkit"


def play_on_both_runtimes(new_board, path):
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
